"""Puzzles by their ratings."""

from collections.abc import Sequence
from itertools import product

from bot.storage.db.database import Session
from bot.storage.deals import NEW_TO_PLAYER, UNREAD, Deal


async def get(db: Session, code: str) -> Deal:
    (puzzle,) = await db.all(Deal, "SELECT * FROM deals WHERE code = :code", code=code)
    return puzzle


async def save(db: Session, puzzles: Sequence[Deal]) -> None:
    await db.execute_many(
        "UPDATE deals SET rating = :rating, deviation = :deviation, volatility = :volatility, "
        "plays = :plays WHERE code = :code",
        [vars(each) for each in puzzles],
    )


async def nearest(
    db: Session,
    player_id: int,
    rules: str,
    grades: Sequence[str],
    rating: float,
    idea: str,
    now: int,
) -> list[Deal]:
    """For each grade, the played and the unplayed puzzles next above and below `rating`.

    The player can't have read how any of them is solved. An empty `idea` stands for any.
    """
    names = {f"grade_{nth}": str(grade) for nth, grade in enumerate(grades)}
    sides = (">= :rating ORDER BY rating", "< :rating ORDER BY rating DESC")
    # Each part is a short walk along one index.
    parts = [
        f"""SELECT * FROM (
                SELECT * FROM deals
                WHERE puzzle = 1 AND {plays} AND rules = :rules AND difficulty = :{grade}
                  AND :idea IN ('', idea) AND {UNREAD} AND rating {side} LIMIT 1
            ) AS nearest"""
        for grade, plays, side in product(names, ("plays > 0", "plays = 0"), sides)
    ]
    values = {"player": player_id, "rules": rules, "rating": rating, "idea": idea, "now": now}
    return await db.all(Deal, " UNION ALL ".join(parts), **values, **names)


async def starter_new_to(
    db: Session, player_id: int, rules: str, grade: str, idea: str, now: int
) -> str | None:
    """The code of the easiest such starter puzzle that the player has not met."""
    code: str | None = await db.value(
        f"""SELECT code FROM deals WHERE pooled = 0 AND rules = :rules AND difficulty = :grade
              AND puzzle = 1 AND starter = 1 AND :idea IN ('', idea) AND {NEW_TO_PLAYER}
            ORDER BY rating, code LIMIT 1""",
        player=player_id,
        rules=rules,
        grade=grade,
        idea=idea,
        now=now,
    )
    return code


async def to_measure(db: Session, limit: int) -> list[Deal]:
    """Unplayed ones first, since their rating can still be set."""
    query = "SELECT * FROM deals WHERE puzzle = 1 AND measured = 0 ORDER BY plays LIMIT :limit"
    return await db.all(Deal, query, limit=limit)


async def set_measured(db: Session, code: str, first_rating: float, idea: str) -> None:
    """A rating that people's results have moved is kept."""
    await db.execute(
        "UPDATE deals SET measured = 1, idea = :idea, "
        "rating = CASE WHEN plays = 0 THEN :rating ELSE rating END WHERE code = :code",
        code=code,
        rating=first_rating,
        idea=idea,
    )
