"""Since when a server's players count in its seasons, and what goes when they leave it."""

from collections.abc import Sequence

from bot.storage.db.database import Session, one_of

_MEMBER = "guild_id = :guild AND player_id = :player"


async def joined_after(
    db: Session, player_ids: Sequence[int], month: str
) -> dict[tuple[int, int], str]:
    """By player and server, the first month of each membership that began after `month`."""
    of_players, values = one_of("player_id", player_ids)
    query = f"SELECT * FROM members WHERE {of_players} AND first_month > :month"
    rows = await db.rows(query, month=month, **values)
    return {(row["player_id"], row["guild_id"]): row["first_month"] for row in rows}


async def remove(db: Session, guild_id: int, player_id: int) -> None:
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


async def withdraw(db: Session, challenge_id: int, player_id: int) -> None:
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
