"""Stored reviews, and the queries behind looking back at a game."""

from dataclasses import asdict, dataclass

from bot.storage.challenges import STILL_ON
from bot.storage.db.database import Session, from_row

# One deck is stored once for each set of rules that it has been dealt under.
_SAME_CARDS = """deal_code IN (SELECT code FROM deals WHERE fingerprint = (
    SELECT fingerprint FROM deals WHERE code = :code))"""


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
    row = await db.row(query, game=game_id, version=version)
    return from_row(ReviewRow, row) if row else None


async def save(db: Session, review: ReviewRow) -> None:
    await db.execute("DELETE FROM reviews WHERE game_id = :game", game=review.game_id)
    await db.insert("reviews", **asdict(review))


async def secret_until(db: Session, deal_code: str, now: int) -> int | None:
    """The end of the last challenge that is still on and has these cards."""
    query = f"""SELECT max(ends_at) FROM challenges JOIN rounds ON challenge_id = id
        WHERE {STILL_ON} AND {_SAME_CARDS}"""
    until: int | None = await db.value(query, code=deal_code, now=now)
    return until


async def is_played_unaided(db: Session, player_id: int, deal_code: str) -> bool:
    """Whether the player has these cards in an unfinished casual game that is clean, or a run's."""
    query = f"""SELECT 1 FROM games WHERE player_id = :player AND status = 'playing'
        AND challenge_id IS NULL AND (assisted = 0 OR run_id IS NOT NULL) AND {_SAME_CARDS}"""
    return bool(await db.value(query, player=player_id, code=deal_code))
