"""When the bot was last up, and the days that break no streak, such as those of an outage."""

from bot.storage.db.database import Session


async def last_seen(db: Session) -> int:
    return int(await db.value("SELECT seen_at FROM heartbeat") or 0)


async def beat(db: Session, now: int) -> int:
    """Record that the bot is up, and return when it last was."""
    last = await last_seen(db)
    await db.execute(
        "INSERT INTO heartbeat (id, seen_at) VALUES (1, :now) "
        "ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at",
        now=now,
    )
    return last or now


async def add_outage_day(db: Session, day: str) -> None:
    await db.insert("outage_days", day=day)


async def outage_days(db: Session) -> list[str]:
    return await db.column("SELECT day FROM outage_days")


async def remove_outage_days_from(db: Session, day: str) -> None:
    await db.execute("DELETE FROM outage_days WHERE day >= :day", day=day)
