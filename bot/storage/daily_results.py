"""Finished dailies with their points, and the table of one daily."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.db.database import Row, Session, insertion, one_of
from bot.storage.standings import Standing

PUZZLE = "puzzle"
FIRST_DAY, LAST_DAY = "0000-01-01", "9999-12-31"
# Wins of equal points rank by fewer moves. Losses do not, or giving up early would pay.
_ORDER = "points DESC, won * moves"
_SCORE = "player_id, points, won AS wins, home, moves, slips"
_NOT_VOIDED = """NOT EXISTS (
    SELECT 1 FROM voids WHERE game_id = daily_results.game_id AND guild_id = :guild)"""
# CROSS JOIN makes SQLite start from the server's few members, not the day's many results.
_IN_SERVER = f"""members CROSS JOIN daily_results
    WHERE guild_id = :guild AND hidden = 0 AND daily_results.player_id = members.player_id
      AND day = :day AND game = :game AND {_NOT_VOIDED}"""
_DAYS = "day BETWEEN :first AND :last"
# Games that are under way have no result yet, but a move in one already counts as playing.
_DAYS_UNDER_WAY = """SELECT day FROM challenges CROSS JOIN games
    WHERE settled = 0 AND day IS NOT NULL AND challenge_id = challenges.id
      AND player_id = :player AND (moves > 0 OR slips > 0)"""


class DailyResult(NamedTuple):
    player_id: int
    day: str
    game: str
    """`alternations`, `interchange` or `puzzle`."""
    game_id: int
    points: int
    won: int
    """1 or 0."""
    home: int
    moves: int
    slips: int


class Finisher(NamedTuple):
    player_id: int
    name: str
    won: int
    trail: str


def game_key(rules: str, puzzle: bool) -> str:
    """What a daily is called in commands and tables."""
    return PUZZLE if puzzle else rules.partition("/")[0]


async def add(db: Session, results: Sequence[DailyResult]) -> None:
    query = insertion("daily_results", DailyResult._fields)
    await db.execute_many(query, [result._asdict() for result in results])


async def of_player(
    db: Session, player_id: int, first: str = FIRST_DAY, last: str = LAST_DAY
) -> list[DailyResult]:
    return (await of_players(db, [player_id], first, last))[player_id]


async def of_players(
    db: Session, player_ids: Sequence[int], first: str, last: str
) -> dict[int, list[DailyResult]]:
    """Each player's results between two days."""
    players, values = one_of("player_id", player_ids)
    columns = ", ".join(DailyResult._fields)
    query = f"SELECT {columns} FROM daily_results WHERE {players} AND {_DAYS}"
    results: dict[int, list[DailyResult]] = {player_id: [] for player_id in player_ids}
    for row in await db.rows(query, first=first, last=last, **values):
        results[row["player_id"]].append(DailyResult._make(row.values()))
    return results


async def points_by_day(
    db: Session, player_ids: Sequence[int], first: str, last: str, game: str, guild_id: int | None
) -> list[Row]:
    """A row for each player and day, without the results that the server has voided.

    `puzzle` holds the puzzle's points, `deal` those of the better deal, and `own` those of `game`.
    Each is 0 if it was not played.
    """
    players, values = one_of("player_id", player_ids)
    counted = f"AND {_NOT_VOIDED}" if guild_id else ""
    query = f"""SELECT player_id, day,
            max(CASE WHEN game = '{PUZZLE}' THEN points ELSE 0 END) AS puzzle,
            max(CASE WHEN game = '{PUZZLE}' THEN 0 ELSE points END) AS deal,
            max(CASE WHEN game = :game THEN points ELSE 0 END) AS own
        FROM daily_results WHERE {players} AND {_DAYS} {counted} GROUP BY player_id, day"""
    return await db.rows(query, first=first, last=last, game=game, guild=guild_id, **values)


async def voided(
    db: Session, player_ids: Sequence[int], first: str, last: str
) -> set[tuple[int, int]]:
    """The server and the game of each voided result of the players between two days."""
    players, values = one_of("player_id", player_ids)
    query = f"""SELECT voids.* FROM daily_results JOIN voids USING (game_id)
        WHERE {players} AND {_DAYS}"""
    rows = await db.rows(query, first=first, last=last, **values)
    return {(row["guild_id"], row["game_id"]) for row in rows}


async def mark_servers_played(db: Session, guild_ids: Sequence[int], day: str) -> None:
    """Count the day in the streak of each server."""
    query = f"{insertion('server_days', ('guild_id', 'day'))} ON CONFLICT DO NOTHING"
    await db.execute_many(query, [{"guild_id": each, "day": day} for each in guild_ids])


async def days_played(db: Session, player_id: int) -> list[str]:
    """The days on which the player made a move in a daily."""
    query = f"SELECT day FROM daily_results WHERE player_id = :player UNION {_DAYS_UNDER_WAY}"
    return await db.column(query, player=player_id)


async def has_played(db: Session, player_id: int, day: str, earliest: str, since: int) -> bool:
    """Whether the player has moved in a daily of `day`, or after `since` in an earlier one."""
    query = """SELECT 1 FROM challenges CROSS JOIN games
        WHERE day BETWEEN :earliest AND :day AND challenge_id = challenges.id
          AND player_id = :player AND (moves > 0 OR slips > 0)
          AND (day = :day OR played_at >= :since)"""
    return bool(await db.value(query, player=player_id, day=day, earliest=earliest, since=since))


async def table(db: Session, guild_id: int, day: str, game: str) -> list[Standing]:
    """A server's whole table of one daily."""
    query = f"""SELECT {_SCORE}, name, username FROM (SELECT daily_results.* FROM {_IN_SERVER})
        AS listed JOIN players ON id = player_id ORDER BY {_ORDER}, player_id"""
    rows = await db.rows(query, guild=guild_id, day=day, game=game)
    return [_standing(game, row) for row in _placed(rows)]


async def scores(db: Session, guild_id: int, day: str, game: str) -> list[Row]:
    """A server's table of one daily, without names. It reads every member, so call it once."""
    query = f"""SELECT {_SCORE} FROM (SELECT daily_results.* FROM {_IN_SERVER}) AS listed
        ORDER BY {_ORDER}, player_id"""
    return _placed(await db.rows(query, guild=guild_id, day=day, game=game))


async def named(db: Session, game: str, rows: list[Row]) -> list[Standing]:
    """A few rows of `scores`, with their players' names."""
    if not rows:
        return []
    players, values = one_of("player_id", [row["player_id"] for row in rows])
    names = "SELECT id AS player_id, name, username FROM players"
    found = await db.rows(f"SELECT * FROM ({names}) AS names WHERE {players}", **values)
    by_player = {each["player_id"]: each for each in found}
    return [_standing(game, row | by_player[row["player_id"]]) for row in rows]


async def best(db: Session, guild_id: int, day: str, game: str) -> DailyResult | None:
    """The server's first result of one daily. Of tied results, the one that was begun first."""
    query = f"SELECT daily_results.* FROM {_IN_SERVER} ORDER BY {_ORDER}, game_id LIMIT 1"
    return await db.first(DailyResult, query, guild=guild_id, day=day, game=game)


async def puzzle_leader(db: Session, guild_id: int, day: str) -> Finisher | None:
    first = await best(db, guild_id, day, PUZZLE)
    query = """SELECT player_id, name, status = 'won' AS won, trail
        FROM games JOIN players ON players.id = player_id WHERE games.id = :game"""
    return await db.first(Finisher, query, game=first.game_id) if first else None


async def place_among_all(db: Session, result: DailyResult) -> tuple[int, int]:
    """The result's place among everyone's results of that daily, and their number."""
    (row,) = await db.rows(
        """SELECT count(*) AS played, count(*) FILTER (
               WHERE points > :points OR points = :points AND won = 1 AND moves < :moves) AS ahead
           FROM daily_results WHERE day = :day AND game = :game""",
        **result._asdict(),
    )
    return row["ahead"] + 1, row["played"]


async def claim_share(db: Session, game_id: int, channel_id: int) -> bool:
    """False if the game has been shared in this channel already."""
    return await db.insert("shares", game_id=game_id, channel_id=channel_id)


async def is_shared(db: Session, game_id: int, channel_id: int) -> bool:
    query = "SELECT 1 FROM shares WHERE game_id = :game AND channel_id = :channel"
    return bool(await db.value(query, game=game_id, channel=channel_id))


async def release_share(db: Session, game_id: int, channel_id: int) -> None:
    query = "DELETE FROM shares WHERE game_id = :game AND channel_id = :channel"
    await db.execute(query, game=game_id, channel=channel_id)


def _placed(rows: list[Row]) -> list[Row]:
    """Give each row of an ordered table its place. Rows that `_ORDER` can't part share one."""
    places: dict[tuple[int, int], int] = {}
    for nth, row in enumerate(rows, 1):
        row["place"] = places.setdefault((row["points"], row["wins"] * row["moves"]), nth)
    return rows


def _standing(game: str, row: Row) -> Standing:
    puzzle = game == PUZZLE
    return Standing(**row, puzzle=puzzle, solved=row["wins"] if puzzle else 0)
