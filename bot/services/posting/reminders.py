"""Reminders: a direct message at a player's own hour, on each day that they have not played."""

from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.errors import Refusal, quoted
from bot.language import _
from bot.services.calendar import HOUR, ONE_DAY, Calendar, Streak
from bot.services.context import Context, Visitor
from bot.services.league.dailies import streak_on
from bot.services.league.daily_days import current_day
from bot.services.posting.hours import JUST_OPENED_SECONDS
from bot.services.posting.schedule import hour_between, zone_of
from bot.storage import challenges, daily_results, posts, reminders, servers
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.posts import DIRECT, Post, PostKind
from bot.storage.reminders import Reminder

# After an outage a later message could wake its reader, so it is dropped.
LATEST_SECONDS = 2 * HOUR
# Keeps the transaction short. The others are queued by the next upkeep.
BATCH = 200


class Unplayed(NamedTuple):
    """What a reminder says."""

    dailies: list[Challenge]
    streak: Streak
    just_opened: bool = False


class _Span(NamedTuple):
    day: date
    opens_at: int
    closes_at: int


class Reminders:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def get(self, player_id: int) -> Reminder | None:
        """The player's reminder, if it is on."""
        return await self.context.read(reminders.get, player_id)

    async def turns_at(self) -> int:
        """When today's dailies close, and the next ones open."""
        return (await self.context.read(_daily_spans, self.context))[0].closes_at

    async def start(
        self, visitor: Visitor, hour: int | None, zone: ZoneInfo | None, locale: str
    ) -> Reminder:
        """Turn the visitor's reminder on, or change it.

        What is None stays as it was. A new reminder takes the present hour, and the zone of the
        visitor's server or else the bot's. Raises `Refusal` unless the hour is from 0 to 23.
        """
        if hour not in (None, *range(24)):
            raise Refusal(_("{text} is not a time of day", text=quoted(str(hour))))
        now = self.context.now()
        async with self.context.acting_for(visitor) as db:
            old = await reminders.get(db, visitor.id)
            server = await servers.get(db, visitor.guild_id or 0)
            zone = zone or (ZoneInfo(old.zone) if old else zone_of(server, self.context.calendar))
            if hour is None:
                hour = old.hour if old else datetime.fromtimestamp(now, zone).hour
            next_at = _next_chance(hour, zone, await _daily_spans(db, self.context), now)
            queued_day = old.queued_day if old else ""
            reminder = Reminder(visitor.id, hour, zone.key, locale, next_at, queued_day)
            await reminders.put(db, reminder)
        return reminder

    async def stop(self, player_id: int) -> None:
        """Forget the player's reminder, if there is one. A queued message is then not sent."""
        async with self.context.locking(player_id) as db:
            await reminders.remove(db, player_id)

    async def unplayed(self, player_id: int, day: date) -> Unplayed | None:
        """What to remind the player of. None if they have played, or have stopped it."""
        async with self.context.database.reading() as db:
            wanted = await reminders.get(db, player_id)
            if not wanted or await _has_played(db, wanted, day, self.context.now()):
                return None
            dailies = await challenges.dailies(db, str(day))
            if not dailies:
                return None
            just_opened = self.context.now() - dailies[0].opens_at < JUST_OPENED_SECONDS
            return Unplayed(dailies, await streak_on(db, player_id, day), just_opened)

    async def keep_up(self, db: Session) -> None:
        """Queue the reminders whose hour has come: at most one for each player and daily."""
        now = self.context.now()
        due = await reminders.due(db, now, BATCH)
        if not due:
            return
        spans = await _daily_spans(db, self.context)
        for player_id in sorted(due):
            await db.lock(player_id)
            if reminder := await reminders.get(db, player_id):
                await reminders.put(db, await _advanced(db, reminder, spans, now))


async def _has_played(db: Session, reminder: Reminder, day: date, moment: int) -> bool:
    """Whether they have played `day`'s dailies, or any on their own calendar's day of `moment`."""
    own = Calendar(ZoneInfo(reminder.zone))
    midnight, earliest = own.start(own.day(moment)), str(day - 2 * ONE_DAY)
    return await daily_results.has_played(db, reminder.player_id, str(day), earliest, midnight)


async def _daily_spans(db: Session, context: Context) -> list[_Span]:
    """When today's dailies are open, and then tomorrow's."""
    calendar, today, spans = context.calendar, await current_day(db, context), []
    for day in (today, today + ONE_DAY):
        if made := await challenges.dailies(db, str(day)):
            spans.append(_Span(day, made[0].opens_at, made[0].closes_at))
        else:
            spans.append(_Span(day, calendar.start(day), calendar.end(day)))
    return spans


def _chances(hour: int, zone: ZoneInfo, *spans: _Span) -> list[int]:
    return [at for span in spans for at in hour_between(hour, zone, span.opens_at, span.closes_at)]


def _next_chance(hour: int, zone: ZoneInfo, spans: list[_Span], now: int) -> int:
    return next(each for each in _chances(hour, zone, *spans) if each > now)


async def _advanced(db: Session, reminder: Reminder, spans: list[_Span], now: int) -> Reminder:
    """Queue the reminder's message if one is owed, and return the reminder as it then stands."""
    zone, today, player_id = ZoneInfo(reminder.zone), spans[0], reminder.player_id
    # Not `next_at` itself, which after a long outage is the hour of an earlier day.
    earliest, day = max(reminder.next_at, now - LATEST_SECONDS + 1), str(today.day)
    due = [each for each in _chances(reminder.hour, zone, today) if earliest <= each <= now]
    owed = due and reminder.queued_day != day
    if owed and not await _has_played(db, reminder, today.day, due[0]):
        until = min(due[0] + LATEST_SECONDS, today.closes_at)
        post = Post(PostKind.REMINDER, day, DIRECT, 0, now, until, player_id=player_id)
        await posts.add(db, replace(post, language=reminder.locale))
        reminder = replace(reminder, queued_day=day)
    return replace(reminder, next_at=_next_chance(reminder.hour, zone, spans, now))
