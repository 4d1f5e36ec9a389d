"""How a player's puzzles went."""

from bot.storage.challenges import STILL_ON
from bot.storage.db.database import Session

_PUZZLES = "games JOIN deals ON code = deal_code WHERE player_id = :player AND puzzle = 1"
_NOT_SECRET = f"NOT EXISTS (SELECT 1 FROM challenges WHERE id = challenge_id AND {STILL_ON})"
# A run allows no help, which a second game of its puzzle would be. The + keeps SQLite on the
# index by deal: on the one by id, it would read all of the player's later games for each.
_MISSED = f"""{_NOT_SECRET} AND (run_id IS NULL OR status <> 'playing')
    AND (slips > 0 OR helped = 1 OR status = 'resigned' OR status = 'expired' AND moves > 0)
    AND NOT EXISTS (
        SELECT 1 FROM games AS later
        WHERE later.player_id = games.player_id AND later.deal_code = games.deal_code
          AND +later.id > games.id AND later.status = 'won' AND later.slips + later.helped = 0)"""


async def misses(db: Session, player_id: int, now: int) -> list[str]:
    """The codes of puzzles that were failed, slipped in or helped, and not solved cleanly since.

    Oldest first. One that is still secret is left out.
    """
    query = f"SELECT code FROM {_PUZZLES} AND {_MISSED} GROUP BY code ORDER BY min(games.id)"
    return await db.column(query, player=player_id, now=now)


async def slips_by_idea(db: Session, player_id: int, now: int) -> list[tuple[str, int]]:
    """Most first. A puzzle that is still secret is left out, since its idea is a hint."""
    rows = await db.rows(
        f"""SELECT idea, sum(slips) AS total
            FROM {_PUZZLES} AND slips > 0 AND idea <> '' AND {_NOT_SECRET}
            GROUP BY idea ORDER BY total DESC, max(games.id) DESC""",
        player=player_id,
        now=now,
    )
    return [(row["idea"], row["total"]) for row in rows]
