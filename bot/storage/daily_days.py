"""The stored days of dailies."""

from bot.storage.challenges import Challenge
from bot.storage.db.database import Session, from_row

_UNUSED_AFTER = """SELECT id FROM challenges WHERE day > :day AND settled = 0
    AND NOT EXISTS (SELECT 1 FROM games WHERE challenge_id = challenges.id)
    AND NOT EXISTS (SELECT 1 FROM spent_attempts WHERE challenge_id = challenges.id)"""


async def between(db: Session, first: str, last: str) -> list[Challenge]:
    """The dailies of these days and of those between, earliest first."""
    query = "SELECT * FROM challenges WHERE day BETWEEN :first AND :last ORDER BY day"
    return [from_row(Challenge, row) for row in await db.rows(query, first=first, last=last)]


async def first_after(db: Session, day: str) -> str | None:
    found: str | None = await db.value("SELECT min(day) FROM challenges WHERE day > :day", day=day)
    return found


async def remove_unused_after(db: Session, day: str) -> None:
    """Remove the later dailies that nobody has opened, and return their deals to the pool."""
    for challenge_id in await db.column(_UNUSED_AFTER, day=day):
        own_rounds = "FROM rounds WHERE challenge_id = :id"
        for query in (
            f"UPDATE deals SET pooled = 1 WHERE code IN (SELECT deal_code {own_rounds})",
            f"DELETE {own_rounds}",
            "DELETE FROM challenges WHERE id = :id",
        ):
            await db.execute(query, id=challenge_id)
