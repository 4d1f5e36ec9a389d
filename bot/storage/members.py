"""Since when a server's players count in its seasons, and whether they are still there."""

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


async def unchecked(db: Session, guild_id: int, player_ids: Sequence[int], day: str) -> list[int]:
    """Those of these members whom Discord has not been asked about on `day`."""
    if not player_ids:
        return []
    of_players, values = one_of("player_id", player_ids)
    query = f"""SELECT player_id FROM members
        WHERE guild_id = :guild AND {of_players} AND checked_day <> :day ORDER BY player_id"""
    return await db.column(query, guild=guild_id, day=day, **values)


async def mark_checked(db: Session, guild_id: int, player_id: int, day: str) -> None:
    query = f"UPDATE members SET checked_day = :day WHERE {_MEMBER}"
    await db.execute(query, guild=guild_id, player=player_id, day=day)


async def remove_unless_hidden(db: Session, guild_id: int, player_id: int) -> None:
    """An admin's hiding of a player outlasts their leaving."""
    query = f"DELETE FROM members WHERE {_MEMBER} AND hidden = 0"
    await db.execute(query, guild=guild_id, player=player_id)
