"""The daily reminders that players have asked for."""

from dataclasses import asdict, dataclass

from bot.storage.db.database import Session, assignments, insertion


@dataclass(frozen=True)
class Reminder:
    player_id: int
    hour: int
    zone: str
    locale: str
    """The player's Discord language when they asked. Discord tells it only in an interaction."""
    next_at: int
    queued_day: str = ""
    """The last day for which a message was queued."""


async def get(db: Session, player_id: int) -> Reminder | None:
    return await db.first(
        Reminder, "SELECT * FROM reminders WHERE player_id = :player", player=player_id
    )


async def put(db: Session, reminder: Reminder) -> None:
    values = asdict(reminder)
    upsert = f"ON CONFLICT (player_id) DO UPDATE SET {assignments(values)}"
    await db.execute(f"{insertion('reminders', list(values))} {upsert}", **values)


async def remove(db: Session, player_id: int) -> None:
    await db.execute("DELETE FROM reminders WHERE player_id = :player", player=player_id)


async def due(db: Session, now: int, limit: int) -> list[int]:
    query = "SELECT player_id FROM reminders WHERE next_at <= :now LIMIT :limit"
    return await db.column(query, now=now, limit=limit)


async def bring_forward(db: Session, now: int, future: int) -> None:
    query = "UPDATE reminders SET next_at = :now WHERE next_at > :future"
    await db.execute(query, now=now, future=future)
