"""Servers: their settings, their players, and what their admins ruled out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from bot.storage.db.database import Session, assignments, one_of

_MEMBER = "guild_id = :guild AND player_id = :player"


@dataclass(frozen=True)
class Server:
    guild_id: int
    channel_id: int | None = None
    queued_day: str = ""
    language: str = ""
    """A key of `LANGUAGES`; empty to follow the server's Discord language."""
    zone: str = ""
    """A time zone's name; empty for the bot's own."""
    private_boards: bool = False
    post_hour: int | None = None
    """The daily post's hour in `zone`; None for as early in the day as it can be."""
    ping_role_id: int | None = None
    champion_role_id: int | None = None
    members_race: bool = True
    """Whether any member may make a race, and not only those who manage the server."""
    welcomed_at: int | None = None
    """When the bot was added, the last time that it queued a welcome."""


# The table has further columns, which only earlier releases used.
_COLUMNS = ", ".join(field.name for field in fields(Server))


async def get(db: Session, guild_id: int) -> Server:
    query = f"SELECT {_COLUMNS} FROM servers WHERE guild_id = :guild"
    return await db.first(Server, query, guild=guild_id) or Server(guild_id)


async def update(db: Session, guild_id: int, **changes: object) -> None:
    await db.insert("servers", guild_id=guild_id)
    query = f"UPDATE servers SET {assignments(changes)} WHERE guild_id = :guild"
    await db.execute(query, guild=guild_id, **changes)


async def claim_day(db: Session, day: str) -> list[Server]:
    """The servers with a channel whose post for `day` nobody has queued yet."""
    return await _claim(db, "queued_day < :day", day=day)


async def claim_day_again(db: Session, day: str, latest_possible: str) -> list[Server]:
    """As `claim_day`, for servers whose last post is dated too late, which a wrong clock does."""
    return await _claim(db, "queued_day > :latest", day=day, latest=latest_possible)


async def joined_after(
    db: Session, player_ids: Sequence[int], month: str
) -> dict[tuple[int, int], str]:
    """By player and server, the first month of each membership that began after `month`."""
    of_players, values = one_of("player_id", player_ids)
    query = f"SELECT * FROM members WHERE {of_players} AND first_month > :month"
    rows = await db.rows(query, month=month, **values)
    return {(row["player_id"], row["guild_id"]): row["first_month"] for row in rows}


async def remove_member(db: Session, guild_id: int, player_id: int) -> None:
    """Part the player, and their browsers, from the server. An admin's hiding of them stays."""
    for query in (
        f"DELETE FROM members WHERE {_MEMBER} AND hidden = 0",
        f"DELETE FROM puzzle_servers WHERE {_MEMBER}",
        f"UPDATE sign_ins SET guild_id = NULL WHERE {_MEMBER}",
    ):
        await db.execute(query, guild=guild_id, player=player_id)


async def unannounced_competitions(db: Session, guild_id: int) -> list[int]:
    """The server's competitions that are on or to come, or whose final post is surely not out."""
    return await db.column(
        """SELECT id FROM challenges WHERE guild_id = :guild AND kind = 'competition'
           AND (settled = 0 OR CAST(id AS TEXT) IN (
               SELECT subject FROM posts
               WHERE guild_id = :guild AND kind = 'final' AND tried_at IS NULL)) ORDER BY id""",
        guild=guild_id,
    )


async def withdraw_entrant(db: Session, challenge_id: int, player_id: int) -> None:
    """Take an entrant out, and close the gap in a frozen table. Their games stay."""
    entrants = "challenge_id = :challenge"
    query = f"DELETE FROM entrants WHERE {entrants} AND player_id = :player RETURNING place"
    if place := await db.value(query, challenge=challenge_id, player=player_id):
        for query in (
            f"""UPDATE entrants SET tied = 0 WHERE {entrants} AND place = :place
                AND (SELECT count(*) FROM entrants WHERE {entrants} AND place = :place) = 1""",
            f"UPDATE entrants SET place = place - 1 WHERE {entrants} AND place > :place",
        ):
            await db.execute(query, challenge=challenge_id, place=place)


async def _claim(db: Session, which: str, **values: str) -> list[Server]:
    query = f"UPDATE servers SET queued_day = :day WHERE channel_id IS NOT NULL AND {which}"
    return await db.all(Server, f"{query} RETURNING {_COLUMNS}", **values)


async def join(db: Session, guild_id: int, player_id: int, month: str = "") -> bool:
    """Note that the player has played in the server. False if that was known.

    They count in no season before `month`.
    """
    query = (
        "INSERT INTO members (guild_id, player_id, first_month) VALUES (:guild, :player, :month) "
        "ON CONFLICT (guild_id, player_id) DO UPDATE SET joined = 1, first_month = :month "
        "WHERE members.joined = 0"
    )
    return await db.execute(query, guild=guild_id, player=player_id, month=month) > 0


async def set_hidden(db: Session, guild_id: int, player_id: int, hidden: bool) -> None:
    """Hiding holds for a player who has yet to play here. Undoing it does not make them join."""
    member = {"guild_id": guild_id, "player_id": player_id}
    same = "guild_id = :guild_id AND player_id = :player_id"
    if hidden:
        await db.insert("members", **member, joined=False)
    else:
        await db.execute(f"DELETE FROM members WHERE {same} AND joined = 0", **member)
    await db.execute(f"UPDATE members SET hidden = :hidden WHERE {same}", hidden=hidden, **member)


async def has_joined(db: Session, guild_id: int, player_id: int) -> bool:
    query = "SELECT joined FROM members WHERE guild_id = :guild AND player_id = :player"
    return bool(await db.value(query, guild=guild_id, player=player_id))


async def hidden_names(db: Session, guild_id: int) -> list[str]:
    return await db.column(
        "SELECT name FROM members JOIN players ON id = player_id "
        "WHERE guild_id = :guild AND hidden = 1 ORDER BY name",
        guild=guild_id,
    )


async def memberships(db: Session, player_id: int) -> dict[int, bool]:
    """For each of the player's servers, whether its boards list them."""
    query = "SELECT guild_id, hidden FROM members WHERE player_id = :player"
    return {row["guild_id"]: not row["hidden"] for row in await db.rows(query, player=player_id)}


async def set_void(db: Session, guild_id: int, game_id: int, void: bool) -> None:
    if void:
        await db.insert("voids", game_id=game_id, guild_id=guild_id)
    else:
        query = "DELETE FROM voids WHERE game_id = :game AND guild_id = :guild"
        await db.execute(query, game=game_id, guild=guild_id)


async def voids(db: Session, player_id: int) -> set[tuple[int, int]]:
    """The server and the game of each voided result of a player."""
    rows = await db.rows(
        "SELECT guild_id, game_id FROM games JOIN voids ON id = game_id WHERE player_id = :player",
        player=player_id,
    )
    return {(row["guild_id"], row["game_id"]) for row in rows}


async def days_played(db: Session, guild_id: int) -> list[str]:
    return await db.column("SELECT day FROM server_days WHERE guild_id = :guild", guild=guild_id)
