"""Stored reviews, and the queries behind looking back at a game."""

from dataclasses import asdict, dataclass

from bot.storage.db.database import Session
from bot.storage.deals import SAME_CARDS


@dataclass(frozen=True)
class ReviewRow:
    game_id: int
    version: int
    at_move: int | None
    verdict: str
    line: str
    lost_from: int | None


async def get(db: Session, game_id: int, version: int) -> ReviewRow | None:
    query = "SELECT * FROM reviews WHERE game_id = :game AND version = :version"
    return await db.first(ReviewRow, query, game=game_id, version=version)


async def save(db: Session, review: ReviewRow) -> None:
    await db.execute("DELETE FROM reviews WHERE game_id = :game", game=review.game_id)
    await db.insert("reviews", **asdict(review))


async def is_played_unaided(db: Session, player_id: int, deal_code: str) -> bool:
    """Whether the player has these cards in an unfinished casual game that is clean, or a run's."""
    query = f"""SELECT 1 FROM games WHERE player_id = :player AND status = 'playing'
        AND challenge_id IS NULL AND (assisted = 0 OR run_id IS NOT NULL) AND {SAME_CARDS}"""
    return bool(await db.value(query, player=player_id, code=deal_code))
