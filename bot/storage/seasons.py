"""The frozen tables of ended seasons. A month is written like `2027-03`."""

from bot.storage.db.database import Session
from bot.storage.standings import Standing
from bot.storage.totals import LeaderboardKey

EVERY_SERVER = 0
_SEASON = "guild_id = :guild AND month = :month"
_CHAMPION = "place = 1 AND points > 0"


async def freeze(db: Session, month: str, board: LeaderboardKey, checked: bool = True) -> bool:
    """Keep a server's leaderboard as its season's table. False if it has one already.

    Unless it is `checked`, a player can still be struck from it.
    """
    if not await db.insert("seasons", guild_id=board.scope, month=month, checked=checked):
        return False
    await db.execute(
        """INSERT INTO season_voids (game_id, guild_id)
           SELECT game_id, guild_id FROM voids JOIN daily_results USING (game_id)
           WHERE guild_id = :guild AND substr(day, 1, 7) = :month""",
        guild=board.scope,
        month=month,
    )
    await db.execute(
        """INSERT INTO season_places (player_id, guild_id, month, place, points, wins, days)
           SELECT player_id, scope, :month, rank() OVER (ORDER BY points DESC), points, wins, days
           FROM totals WHERE scope = :scope AND period = :period AND game = :game""",
        month=month,
        **board._asdict(),
    )
    return True


async def servers_unchecked(db: Session) -> list[int]:
    return await db.column("SELECT DISTINCT guild_id FROM seasons WHERE checked = 0")


async def unchecked(db: Session, guild_id: int) -> list[str]:
    """The server's seasons from which a player can still be struck, earliest first."""
    query = "SELECT month FROM seasons WHERE guild_id = :guild AND checked = 0 ORDER BY month"
    return await db.column(query, guild=guild_id)


async def mark_checked(db: Session, guild_id: int, up_to: str) -> None:
    query = "UPDATE seasons SET checked = 1 WHERE guild_id = :guild AND month <= :month"
    await db.execute(query, guild=guild_id, month=up_to)


async def strike(db: Session, guild_id: int, player_id: int) -> bool:
    """Take a player out of the server's unchecked seasons. False if they were in none."""
    struck = False
    for month in await unchecked(db, guild_id):
        season = {"guild": guild_id, "month": month}
        query = f"DELETE FROM season_places WHERE {_SEASON} AND player_id = :player RETURNING place"
        for place in await db.column(query, player=player_id, **season):
            query = f"UPDATE season_places SET place = place - 1 WHERE {_SEASON} AND place > :place"
            await db.execute(query, place=place, **season)
            struck = True
    return struck


async def voided(db: Session, guild_id: int, player_id: int) -> set[tuple[int, int]]:
    """The server and the game of each result that the server's frozen seasons leave out."""
    query = """SELECT game_id FROM daily_results JOIN season_voids USING (game_id)
        WHERE player_id = :player AND guild_id = :guild"""
    return {(guild_id, each) for each in await db.column(query, player=player_id, guild=guild_id)}


async def was_for_points(db: Session, month: str) -> bool:
    """False for a month played wholly under release 1.0.0. Points came with the daily puzzle."""
    query = "SELECT 1 FROM challenges WHERE day BETWEEN :first AND :last AND puzzle = 1 LIMIT 1"
    return bool(await db.value(query, first=f"{month}-01", last=f"{month}-31"))


async def is_frozen(db: Session, guild_id: int, month: str) -> bool:
    return month <= await last_closed(db) or month in await months(db, guild_id)


async def close(db: Session, month: str) -> None:
    """Record that the month is frozen in every server."""
    await db.insert("seasons", guild_id=EVERY_SERVER, month=month)


async def last_closed(db: Session) -> str:
    """The latest month that is frozen in every server; empty if there is none."""
    query = f"SELECT max(month) FROM seasons WHERE guild_id = {EVERY_SERVER}"
    return await db.value(query) or ""


async def months(db: Session, guild_id: int) -> list[str]:
    """The server's frozen seasons, earliest first."""
    query = "SELECT month FROM seasons WHERE guild_id = :guild ORDER BY month"
    return await db.column(query, guild=guild_id)


async def size(db: Session, guild_id: int, month: str) -> int:
    query = f"SELECT count(*) FROM season_places WHERE {_SEASON}"
    return int(await db.value(query, guild=guild_id, month=month))


async def points(db: Session, guild_id: int, month: str) -> list[int]:
    query = f"SELECT points FROM season_places WHERE {_SEASON}"
    return await db.column(query, guild=guild_id, month=month)


async def page(db: Session, guild_id: int, month: str, limit: int, offset: int) -> list[Standing]:
    condition = f"""player_id IN (SELECT player_id FROM season_places WHERE {_SEASON}
                                  ORDER BY place, player_id LIMIT :limit OFFSET :offset)"""
    return await _where(db, condition, guild=guild_id, month=month, limit=limit, offset=offset)


async def standing_of(db: Session, guild_id: int, month: str, player_id: int) -> Standing | None:
    found = await _where(db, "player_id = :player", guild=guild_id, month=month, player=player_id)
    return next(iter(found), None)


async def champions(db: Session, guild_id: int, month: str) -> list[Standing]:
    """Everyone who shares first place."""
    return await _where(db, _CHAMPION, guild=guild_id, month=month)


async def latest_champions(db: Session, guild_id: int) -> list[int]:
    """The winners of the server's last frozen season, if it was for points."""
    frozen = await months(db, guild_id)
    if not (frozen and await was_for_points(db, frozen[-1])):
        return []
    return [each.player_id for each in await champions(db, guild_id, frozen[-1])]


async def won_by(db: Session, player_id: int) -> list[tuple[int, str]]:
    """The server and the month of each season that the player won, latest first."""
    query = f"SELECT * FROM season_places WHERE player_id = :player AND {_CHAMPION}"
    rows = await db.rows(f"{query} ORDER BY month DESC", player=player_id)
    return [(row["guild_id"], row["month"]) for row in rows]


async def _where(db: Session, condition: str, **values: object) -> list[Standing]:
    rows = await db.rows(
        f"""SELECT place, player_id, name, username, points, wins, days
            FROM season_places JOIN players ON id = player_id
            WHERE {_SEASON} AND {condition} ORDER BY place, player_id""",
        **values,
    )
    return [Standing(home=0, moves=0, **row) for row in rows]
