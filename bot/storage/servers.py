"""Servers: their post channel, their players, and what their admins ruled out."""

from dataclasses import dataclass

from bot.storage.database import Session, assignments, from_row


@dataclass(frozen=True)
class Server:
    guild_id: int
    channel_id: int | None = None
    queued_day: str = ""
    problem: str | None = None
    problem_at: int | None = None
    language: str = ""
    """A key of `LANGUAGES`; empty to follow the server's Discord language."""
    zone: str = ""
    """A time zone's name; empty for the bot's own."""
    private_boards: bool = False


async def get(db: Session, guild_id: int) -> Server:
    row = await db.row("SELECT * FROM servers WHERE guild_id = :guild", guild=guild_id)
    return from_row(Server, row) if row else Server(guild_id)


async def update(db: Session, guild_id: int, **changes: object) -> None:
    await db.insert("servers", guild_id=guild_id)
    query = f"UPDATE servers SET {assignments(changes)} WHERE guild_id = :guild"
    await db.execute(query, guild=guild_id, **changes)


async def claim_day(db: Session, day: str) -> list[Server]:
    """The servers with a channel whose post for `day` nobody has queued yet."""
    rows = await db.rows(
        "UPDATE servers SET queued_day = :day WHERE channel_id IS NOT NULL AND queued_day < :day "
        "RETURNING *",
        day=day,
    )
    return [from_row(Server, row) for row in rows]


async def join(db: Session, guild_id: int, player_id: int) -> bool:
    return await db.insert("members", guild_id=guild_id, player_id=player_id)


async def set_hidden(db: Session, guild_id: int, player_id: int, hidden: bool) -> None:
    await db.execute(
        "UPDATE members SET hidden = :hidden WHERE guild_id = :guild AND player_id = :player",
        hidden=hidden,
        guild=guild_id,
        player=player_id,
    )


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


async def mark_day_played(db: Session, guild_id: int, day: str) -> None:
    await db.insert("server_days", guild_id=guild_id, day=day)


async def days_played(db: Session, guild_id: int) -> list[str]:
    return await db.column("SELECT day FROM server_days WHERE guild_id = :guild", guild=guild_id)
