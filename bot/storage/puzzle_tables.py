"""The tables of puzzle ratings and of best runs."""

from enum import StrEnum

from bot.storage.db.database import Row, Session
from bot.storage.totals import GLOBAL

FEWEST_RESULTS = 5
"""A player needs this many rated results to be on a table of ratings."""


class PuzzleRanking(StrEnum):
    RATING = "rating"
    RUNS = "runs"


_WORTH = {
    PuzzleRanking.RATING: f"""SELECT player_id, CAST(round(rating) AS INTEGER) AS worth
        FROM ratings WHERE results >= {FEWEST_RESULTS}""",
    PuzzleRanking.RUNS: "SELECT player_id, solved AS worth FROM best_runs",
}
# The two parts have no player in common, so nothing has to be sorted to join them.
_IN_SERVER = """SELECT player_id AS listed_id FROM members WHERE guild_id = :scope AND hidden = 0
    UNION ALL SELECT player_id FROM puzzle_servers AS practised WHERE guild_id = :scope
    AND NOT EXISTS (SELECT 1 FROM members
                    WHERE guild_id = :scope AND members.player_id = practised.player_id)"""
_OPTED_IN = "SELECT id AS listed_id FROM players WHERE global_boards = 1"
_SHOWN = "player_id, name, username, worth"


async def join(db: Session, guild_id: int, player_id: int) -> None:
    """Note that the player has begun a casual game or a lesson in the server."""
    await db.insert("puzzle_servers", guild_id=guild_id, player_id=player_id)


async def set_best_run(db: Session, player_id: int, solved: int) -> None:
    await db.execute(
        "INSERT INTO best_runs (player_id, solved) VALUES (:player, :solved) "
        "ON CONFLICT (player_id) DO UPDATE SET solved = excluded.solved",
        player=player_id,
        solved=solved,
    )


async def page(db: Session, scope: int, by: PuzzleRanking, limit: int, offset: int) -> list[Row]:
    order = "ORDER BY worth DESC, player_id"
    return await db.rows(
        f"""SELECT {_SHOWN} FROM (
                SELECT player_id, worth FROM {_listed(scope, by)} {order}
                LIMIT :limit OFFSET :offset
            ) AS page JOIN players ON id = player_id {order}""",
        scope=scope,
        limit=limit,
        offset=offset,
    )


async def row_of(db: Session, scope: int, by: PuzzleRanking, player_id: int) -> Row | None:
    query = (
        f"SELECT {_SHOWN} FROM {_listed(scope, by)} JOIN players ON id = player_id WHERE id = :id"
    )
    return await db.row(query, scope=scope, id=player_id)


async def counts(db: Session, scope: int, by: PuzzleRanking) -> dict[int, int]:
    """How many of the table's players have each rating, or each length of run."""
    query = f"SELECT worth, count(*) AS players FROM {_listed(scope, by)} GROUP BY worth"
    return {row["worth"]: row["players"] for row in await db.rows(query, scope=scope)}


def _listed(scope: int, by: PuzzleRanking) -> str:
    listed = _OPTED_IN if scope == GLOBAL else _IN_SERVER
    return f"({listed}) AS listed JOIN ({_WORTH[by]}) AS everyone ON player_id = listed_id"
