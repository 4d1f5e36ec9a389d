"""Deals: those in the pool, and those handed out."""

from dataclasses import asdict, dataclass

from bot.storage.challenges import STILL_ON
from bot.storage.db.database import Session

_OF_A_KIND = "rules = :rules AND difficulty = :difficulty AND puzzle = :puzzle"
_OWN = "WHERE player_id = :player AND deal_code = code"
NEW_TO_PLAYER = f"""NOT EXISTS (SELECT 1 FROM games {_OWN})
    AND NOT EXISTS (SELECT 1 FROM solutions_seen {_OWN})
    AND NOT EXISTS (SELECT 1 FROM rounds JOIN challenges ON id = challenge_id
                    WHERE deal_code = code AND {STILL_ON})"""
"""For queries of deals: `:player` has not met the deal, and it is not secret at `:now`."""
_WEEK = 7 * 86_400
UNREAD = f"""starter + retired = 0 AND NOT EXISTS (SELECT 1 FROM rounds WHERE deal_code = code)
    AND NOT EXISTS (SELECT 1 FROM solutions_seen {_OWN})
    AND NOT EXISTS (
        SELECT 1 FROM games WHERE deal_code = code AND (
            player_id = :player OR (private = 0 OR status = 'playing')
            AND coalesce(played_at, started_at) + {_WEEK} > :now))"""
"""As `NEW_TO_PLAYER`, and the player had no way to read the solution either.

A challenge's moves are shown in records and replays. Discord does not say who can see a public
board, so one keeps its puzzle from everyone for a week.
"""
# One deck is stored once for each set of rules that it has been dealt under.
SAME_CARDS = """deal_code IN (SELECT code FROM deals WHERE fingerprint = (
    SELECT fingerprint FROM deals WHERE code = :code))"""


@dataclass(frozen=True)
class Deal:
    code: str
    rules: str
    difficulty: str
    pooled: bool
    fingerprint: str
    deck: str
    solution: str
    puzzle: bool = False
    """Whether `deck` holds a puzzle's open position, and not 104 cards."""
    par: int = 0
    """The moves of `solution`; for a puzzle, those made by hand. 0 if there is no solution."""
    starter: bool = False
    """Whether it was shipped with the bot, so that anyone can read its solution."""
    rating: float = 0
    deviation: float = 0
    volatility: float = 0
    plays: int = 0
    """How many rated results have corrected a puzzle's rating."""
    measured: bool = False
    """Whether a puzzle has been searched for its first rating and its main idea."""
    idea: str = ""
    retired: bool = False
    """Whether a player who knew it has deleted their data, and so could meet it again."""


async def add(db: Session, deal: Deal) -> bool:
    return await db.insert("deals", **asdict(deal))


async def by_code(db: Session, code: str) -> Deal | None:
    return await db.first(Deal, "SELECT * FROM deals WHERE code = :code AND pooled = 0", code=code)


async def with_fingerprint(db: Session, fingerprint: str) -> list[Deal]:
    """The deals of one deck, under any rules."""
    return await db.all(Deal, "SELECT * FROM deals WHERE fingerprint = :mark", mark=fingerprint)


async def take_from_pool(
    db: Session, rules: str, difficulty: str, puzzle: bool = False
) -> Deal | None:
    while code := await db.value(
        f"SELECT code FROM deals WHERE pooled = 1 AND {_OF_A_KIND} LIMIT 1",
        rules=rules,
        difficulty=difficulty,
        puzzle=puzzle,
    ):
        # Another process may have taken it meanwhile; then the next one will do.
        if deal := await take(db, code):
            return deal
    return None


async def take(db: Session, code: str) -> Deal | None:
    """Take this deal out of the pool. None if it is not there."""
    query = "UPDATE deals SET pooled = 0 WHERE code = :code AND pooled = 1 RETURNING *"
    return await db.first(Deal, query, code=code)


async def public_and_new_to(
    db: Session,
    player_id: int,
    rules: str,
    difficulty: str,
    puzzle: bool,
    now: int,
    rated: bool = False,
) -> Deal | None:
    """A deal that is out of the pool, is not secret, and that the player has not met."""
    return await db.first(
        Deal,
        f"SELECT * FROM deals WHERE pooled = 0 AND {_OF_A_KIND} "
        f"AND {UNREAD if rated else NEW_TO_PLAYER} LIMIT 1",
        player=player_id,
        rules=rules,
        difficulty=difficulty,
        puzzle=puzzle,
        now=now,
    )


async def pool_depths(db: Session, puzzle: bool = False) -> dict[tuple[str, str], int]:
    rows = await db.rows(
        "SELECT rules, difficulty, count(*) AS depth FROM deals "
        "WHERE pooled = 1 AND puzzle = :puzzle GROUP BY rules, difficulty",
        puzzle=puzzle,
    )
    return {(row["rules"], row["difficulty"]): row["depth"] for row in rows}


async def mark_solution_seen(db: Session, player_id: int, code: str) -> None:
    await db.insert("solutions_seen", player_id=player_id, deal_code=code)


async def known_to(db: Session, player_id: int, code: str) -> bool:
    """Whether the player has played this deal before, or has seen its solution."""
    own = "WHERE player_id = :player AND deal_code = :code"
    query = f"SELECT 1 FROM games {own} UNION ALL SELECT 1 FROM solutions_seen {own}"
    return bool(await db.value(query, player=player_id, code=code))


async def retire_puzzles_known_to(db: Session, player_id: int) -> None:
    await db.execute(
        """UPDATE deals SET retired = 1 WHERE puzzle = 1 AND code IN (
               SELECT deal_code FROM games WHERE player_id = :player
               UNION SELECT deal_code FROM solutions_seen WHERE player_id = :player)""",
        player=player_id,
    )


async def secret_until(db: Session, deal_code: str, now: int) -> int | None:
    """The end of the last challenge that is still on and has these cards."""
    query = f"""SELECT max(ends_at) FROM challenges JOIN rounds ON challenge_id = id
        WHERE {STILL_ON} AND {SAME_CARDS}"""
    until: int | None = await db.value(query, code=deal_code, now=now)
    return until
