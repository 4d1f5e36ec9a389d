"""Which day's dailies are on, and the making of the coming days.

Days follow each other without a gap or an overlap, even when `DAILY_TIMEZONE` changes: a day that
has begun never gets shorter, and the next one opens when it closes.
"""

from datetime import date

from bot.analysis.difficulty import Difficulty
from bot.engine.rules import rules_for
from bot.services.calendar import HOUR, ONE_DAY
from bot.services.context import Context
from bot.storage import challenges, uptime
from bot.storage.challenges import Challenge, Kind
from bot.storage.db.database import Session

DAILY_GAMES = ("alternations", "interchange")
GRACE_SECONDS = HOUR
DAYS_AHEAD = 2
# An outage that takes this much of a day excuses the day from streaks.
EXCUSING_OUTAGE = 6 * HOUR
# A move to a zone further east shortens a day, though never below SHORTEST_DAY.
# A day shorter than FULL_DAY is excused from streaks.
SHORTEST_DAY, FULL_DAY = 12 * HOUR, 22 * HOUR
# The most by which two time zones' dates can differ.
ZONES_APART = 2 * ONE_DAY
_EASY, _MEDIUM, _HARD = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD
_BY_WEEKDAY = (_EASY, _EASY, _MEDIUM, _MEDIUM, _MEDIUM, _HARD, _HARD)


async def current_day(db: Session, context: Context) -> date:
    """The day whose dailies can be started now.

    It is the date in the bot's zone, except just after that zone has changed, and when the clock
    has been set back into a day that is settled.
    """
    now, day = context.now(), context.today()
    closed = set()
    for daily in await challenges.dailies_between(
        db, str(day - ZONES_APART), str(day + ZONES_APART)
    ):
        if daily.settled or daily.closes_at <= now:
            closed.add(day_of(daily))
        elif daily.opens_at <= now:
            return day_of(daily)
    while day in closed:
        day += ONE_DAY
    return day


def day_of(daily: Challenge) -> date:
    """The day that a daily belongs to. Raises `ValueError` for any other challenge."""
    return date.fromisoformat(daily.day or "")


async def ensure_day(db: Session, context: Context, day: date) -> list[Challenge]:
    """The day's dailies, made if they are missing, and timed for the bot's present zone."""
    stored = await challenges.dailies(db, str(day))
    if any(daily.settled or daily.closes_at <= context.now() for daily in stored):
        return stored
    times = await _times(db, context, day, stored)
    moved = [each for each in stored if any(getattr(each, name) != times[name] for name in times)]
    for daily in moved:
        await challenges.update(db, daily.id, **times)
    made = {(daily.rules, daily.puzzle) for daily in stored}
    missing = [kind for kind in _kinds(day) if kind not in made]
    for rules, puzzle in missing:
        first = date.fromisoformat(await challenges.first_day(db) or str(day))
        daily = Challenge(
            id=context.new_id(),
            kind=Kind.DAILY,
            title=f"Daily #{(day - first).days + 1}",
            rules=rules,
            difficulty=_BY_WEEKDAY[day.weekday()],
            opens_at=times["opens_at"],
            closes_at=times["closes_at"],
            ends_at=times["ends_at"],
            day=str(day),
            puzzle=puzzle,
            number=(day - first).days + 1,
        )
        await challenges.add(db, daily)
    return await challenges.dailies(db, str(day)) if moved or missing else stored


async def keep_up(db: Session, context: Context) -> None:
    """Make the coming dailies, and excuse from streaks the days that were cut short."""
    today, now = await current_day(db, context), context.now()
    await _excuse_outage(db, context, await uptime.beat(db, now))
    for ahead in range(DAYS_AHEAD + 1):
        daily, *_ = await ensure_day(db, context, today + ahead * ONE_DAY)
        if not ahead and daily.closes_at - daily.opens_at < FULL_DAY:
            await uptime.add_outage_day(db, str(today))


def _kinds(day: date) -> list[tuple[str, bool]]:
    """The rules of each daily of the day, and whether it is a puzzle."""
    keys = [rules_for(game).key for game in DAILY_GAMES]
    puzzle_rules = keys[day.toordinal() % len(keys)]
    return [(puzzle_rules, True), *((key, False) for key in keys)]


async def _times(
    db: Session, context: Context, day: date, stored: list[Challenge]
) -> dict[str, int]:
    midnight = context.calendar.end(day)
    if stored and stored[0].opens_at <= context.now():
        opens_at, closes_at = stored[0].opens_at, max(stored[0].closes_at, midnight)
    else:
        before = await challenges.dailies(db, str(day - ONE_DAY))
        opens_at = before[0].closes_at if before else context.calendar.start(day)
        closes_at = max(opens_at + SHORTEST_DAY, midnight)
    return {"opens_at": opens_at, "closes_at": closes_at, "ends_at": closes_at + GRACE_SECONDS}


async def _excuse_outage(db: Session, context: Context, last_seen: int) -> None:
    calendar, now = context.calendar, context.now()
    day = calendar.day(last_seen)
    while day <= context.today():
        if min(now, calendar.end(day)) - max(last_seen, calendar.start(day)) >= EXCUSING_OUTAGE:
            await uptime.add_outage_day(db, str(day))
        day += ONE_DAY
