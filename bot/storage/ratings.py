"""Players' puzzle ratings, the results behind them, and the attempts that are still to be rated."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from bot.storage.db.database import Session, from_row, insertion, one_of

_ATTEMPTS = """SELECT game_id, games.player_id, deal_code, due_at, slips, assisted,
        status = 'won' AS solved, status = 'resigned' AS given_up
    FROM attempts_to_rate JOIN games ON games.id = game_id"""


@dataclass(frozen=True)
class PlayerRating:
    player_id: int
    rating: float
    deviation: float
    volatility: float
    results: int
    rated_at: int


@dataclass(frozen=True)
class RatedResult:
    game_id: int
    player_id: int
    number: int
    """Counts the player's results, from 1."""
    score: float
    rating_before: float
    rating: float
    deviation: float


@dataclass(frozen=True)
class Attempt:
    """A first attempt at a puzzle, as its game stands."""

    game_id: int
    player_id: int
    deal_code: str
    due_at: int | None
    solved: bool
    given_up: bool
    slips: int
    assisted: bool


async def of_players(db: Session, player_ids: Sequence[int]) -> dict[int, PlayerRating]:
    """By player. One with no rated result is left out."""
    condition, values = one_of("player_id", player_ids)
    rows = await db.rows(f"SELECT * FROM ratings WHERE {condition}", **values)
    return {row["player_id"]: from_row(PlayerRating, row) for row in rows}


async def save(
    db: Session, ratings: Sequence[PlayerRating], results: Sequence[RatedResult]
) -> None:
    names = [field.name for field in fields(PlayerRating)]
    changes = ", ".join(f"{name} = excluded.{name}" for name in names[1:])
    upsert = f"{insertion('ratings', names)} ON CONFLICT (player_id) DO UPDATE SET {changes}"
    await db.execute_many(upsert, [vars(each) for each in ratings])
    insert = insertion("rated_results", [field.name for field in fields(RatedResult)])
    await db.execute_many(insert, [vars(each) for each in results])


async def result_of(db: Session, game_id: int) -> tuple[RatedResult, bool] | None:
    """The game's result, and whether it is its player's latest."""
    row = await db.row(
        "SELECT rated_results.*, results FROM rated_results JOIN ratings USING (player_id) "
        "WHERE game_id = :game",
        game=game_id,
    )
    if row is None:
        return None
    is_latest = row.pop("results") == row["number"]
    return from_row(RatedResult, row), is_latest


async def latest_results(db: Session, player_id: int, limit: int) -> list[RatedResult]:
    """Oldest first."""
    rows = await db.rows(
        "SELECT * FROM rated_results WHERE player_id = :player ORDER BY number DESC LIMIT :limit",
        player=player_id,
        limit=limit,
    )
    return [from_row(RatedResult, row) for row in reversed(rows)]


async def add_attempt(db: Session, game_id: int, player_id: int) -> None:
    await db.insert("attempts_to_rate", game_id=game_id, player_id=player_id)


async def remove_attempts(db: Session, game_ids: Sequence[int]) -> None:
    condition, values = one_of("game_id", game_ids)
    await db.execute(f"DELETE FROM attempts_to_rate WHERE {condition}", **values)


async def make_challenge_due(db: Session, challenge_id: int, now: int) -> None:
    await db.execute(
        "UPDATE attempts_to_rate SET due_at = :now "
        "WHERE game_id IN (SELECT id FROM games WHERE challenge_id = :challenge)",
        challenge=challenge_id,
        now=now,
    )


async def due(db: Session, now: int, limit: int) -> list[Attempt]:
    """Anyone's attempts, in the order in which they fell due."""
    query = f"{_ATTEMPTS} WHERE due_at <= :now ORDER BY due_at, game_id LIMIT :limit"
    return await db.all(Attempt, query, now=now, limit=limit)


async def decided(db: Session, player_id: int, now: int) -> list[Attempt]:
    """The player's attempts that are due, helped or over, in that order.

    A duel's game waits for the duel's end, or a rival could read the result from the rating.
    """
    return await db.all(
        Attempt,
        f"""{_ATTEMPTS} WHERE attempts_to_rate.player_id = :player
              AND (due_at <= :now OR assisted = 1 OR status <> 'playing')
              AND NOT EXISTS (SELECT 1 FROM challenges
                              WHERE id = challenge_id AND kind = 'duel' AND settled = 0)
            ORDER BY due_at IS NULL, due_at, game_id""",
        player=player_id,
        now=now,
    )
