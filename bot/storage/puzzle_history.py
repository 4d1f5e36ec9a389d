"""How a player's puzzles went."""

from collections import Counter

from bot.storage.challenges import STILL_ON
from bot.storage.db.database import Session

_PUZZLES = "games JOIN deals ON code = deal_code WHERE player_id = :player AND puzzle = 1"
_NOT_SECRET = f"NOT EXISTS (SELECT 1 FROM challenges WHERE id = challenge_id AND {STILL_ON})"
# The + keeps SQLite on the index by deal: on the one by id, it would read all of the player's
# later games for each.
_MISSED = f"""{_NOT_SECRET} AND (challenge_id IS NOT NULL OR status <> 'playing')
    AND (slips > 0 OR helped = 1 OR status = 'resigned' OR status = 'expired' AND moves > 0)
    AND NOT EXISTS (
        SELECT 1 FROM games AS later
        WHERE later.player_id = games.player_id AND later.deal_code = games.deal_code
          AND +later.id > games.id AND later.status = 'won' AND later.slips + later.helped = 0)"""


async def misses(db: Session, player_id: int, now: int) -> list[str]:
    """The codes of puzzles that ended unsolved, or after a slip or help, and not cleanly since.

    The one that was missed longest ago comes first. One that is still secret is left out.
    """
    query = f"SELECT code FROM {_PUZZLES} AND {_MISSED} GROUP BY code ORDER BY max(games.id)"
    return await db.column(query, player=player_id, now=now)


async def slips_by_idea(db: Session, player_id: int, now: int) -> list[tuple[str, int]]:
    """Most first; of equals, the latest. A puzzle that is still secret is left out."""
    query = f"SELECT slip_ideas FROM {_PUZZLES} AND slips > 0 AND {_NOT_SECRET} ORDER BY id DESC"
    ideas = await db.column(query, player=player_id, now=now)
    return Counter(" ".join(ideas).split()).most_common()
