"""Which games a player has to look back at. Lessons are not among them."""

from bot.storage.challenges import STILL_ON
from bot.storage.db.database import Session

_OWN = "games WHERE player_id = :player AND kind <> 'lesson'"


async def count(db: Session, player_id: int) -> int:
    return int(await db.value(f"SELECT count(*) FROM {_OWN}", player=player_id))


async def newest(db: Session, player_id: int, limit: int, offset: int) -> list[int]:
    query = f"SELECT id FROM {_OWN} ORDER BY id DESC LIMIT :limit OFFSET :offset"
    return await db.column(query, player=player_id, limit=limit, offset=offset)


async def daily_to_review(db: Session, player_id: int, now: int) -> int | None:
    """A loss before a win, and a deal before a puzzle. A solved puzzle has nothing to show."""
    rows = await db.rows(
        f"""SELECT games.id, day, status = 'won' AS won, puzzle,
                   EXISTS (SELECT 1 FROM reviews WHERE game_id = games.id) AS seen
            FROM games JOIN challenges ON challenges.id = challenge_id
            WHERE player_id = :player AND day IS NOT NULL AND NOT {STILL_ON}
              AND moves + slips > 0
            ORDER BY games.id DESC LIMIT 8""",
        player=player_id,
        now=now,
    )
    last_day = [row for row in rows if row["day"] == rows[0]["day"]]
    worth = [row for row in last_day if not (row["won"] and row["puzzle"])]
    if not worth or any(row["seen"] for row in last_day):
        return None
    return int(min(worth, key=lambda row: (row["won"], row["puzzle"]))["id"])
