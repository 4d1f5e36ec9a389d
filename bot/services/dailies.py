"""The daily challenge: one deal of each game a day, the same everywhere."""

from datetime import date
from typing import NamedTuple

from bot.analysis.difficulty import Difficulty
from bot.engine.errors import Refusal
from bot.engine.rules import rules_for
from bot.services.calendar import HOUR, ONE_DAY, Streak, streak_of
from bot.services.challenges import Challenges, is_spent, stored_challenge
from bot.services.context import Context, Visitor
from bot.services.game import Game, Outcome
from bot.services.leaderboards import refresh_totals
from bot.storage import challenges, games, results, servers, standings, uptime
from bot.storage.challenges import Challenge, Kind
from bot.storage.database import Session
from bot.storage.games import GameRow
from bot.storage.standings import Standing

DAILY_GAMES = ("alternations", "interchange")
GRACE_SECONDS = HOUR
DAYS_AHEAD = 2
# An outage that takes this much of a day excuses the day from streaks.
EXCUSING_OUTAGE = 6 * HOUR
ARCHIVE_PAGE = 14
_BY_WEEKDAY = (*[Difficulty.EASY] * 2, *[Difficulty.MEDIUM] * 3, *[Difficulty.HARD] * 2)

DayTables = list[tuple[Challenge, list[Standing]]]


class Recap(NamedTuple):
    """What a server's daily post says."""

    today: list[Challenge]
    yesterday: DayTables
    streak: Streak


class PastDaily(NamedTuple):
    challenge: Challenge
    deal_code: str
    played: GameRow | None
    """The asker's attempt."""


class Dailies:
    def __init__(self, context: Context, challenges: Challenges) -> None:
        self.context = context
        self.challenges = challenges

    async def enter(self, visitor: Visitor, game: str | None) -> Game:
        """Today's attempt at `game`, or at whichever game the visitor has yet to finish."""
        today = self.context.today()
        async with self.context.acting_for(visitor) as db:
            choices = await self._ensure_day(db, today)
            if game:
                choices = [each for each in choices if each.rules == rules_for(game).key]
            urgency = [await self._urgency(db, each, visitor.id) for each in choices]
            challenge = choices[urgency.index(max(urgency))]
            attempt = await self.challenges.attempt(db, visitor.id, challenge)
            if visitor.guild_id and await servers.join(db, visitor.guild_id, visitor.id):
                await refresh_totals(db, visitor.id, today)
            for guild_id, listed in sorted((await servers.memberships(db, visitor.id)).items()):
                if listed:
                    await servers.mark_day_played(db, guild_id, str(today))
        return attempt

    async def streak(self, player_id: int) -> Streak:
        async with self.context.database.reading() as db:
            days = [result.day for result in await results.ranked(db, player_id) if result.day]
            return streak_of(days, await uptime.outage_days(db), self.context.today())

    async def tables(self, guild_id: int, day: date) -> DayTables:
        """A server's finished games of one day."""
        async with self.context.database.reading() as db:
            return [
                (challenge, await standings.daily_in_server(db, challenge.id, guild_id))
                for challenge in await challenges.dailies(db, str(day))
            ]

    async def recap(self, guild_id: int, day: date) -> Recap:
        yesterday = await self.tables(guild_id, day - ONE_DAY)
        async with self.context.database.reading() as db:
            played, excused = await servers.days_played(db, guild_id), await uptime.outage_days(db)
            today = await challenges.dailies(db, str(day))
        return Recap(today, yesterday, streak_of(played, excused, day))

    async def archive(self, player_id: int, page: int) -> tuple[list[PastDaily], bool]:
        """A page of ended dailies, latest first, and whether there are older ones."""
        now = self.context.now()
        async with self.context.database.reading() as db:
            found = await challenges.past_dailies(db, now, ARCHIVE_PAGE + 1, page * ARCHIVE_PAGE)
            shown = [await self._past(db, each, player_id) for each in found[:ARCHIVE_PAGE]]
        return shown, len(found) > ARCHIVE_PAGE

    async def past(self, player_id: int, challenge_id: int) -> PastDaily:
        async with self.context.database.reading() as db:
            challenge = await stored_challenge(db, challenge_id)
            if self.context.now() < challenge.ends_at:
                raise Refusal("That daily has not ended yet")
            return await self._past(db, challenge, player_id)

    async def keep_up(self, db: Session) -> None:
        """Make the coming dailies, and excuse the days that an outage spoiled."""
        calendar, now, today = self.context.calendar, self.context.now(), self.context.today()
        last_seen = await uptime.beat(db, now)
        day = calendar.day(last_seen)
        while day <= today:
            if min(now, calendar.end(day)) - max(last_seen, calendar.start(day)) >= EXCUSING_OUTAGE:
                await uptime.add_outage_day(db, str(day))
            day += ONE_DAY
        for ahead in range(DAYS_AHEAD + 1):
            await self._ensure_day(db, today + ahead * ONE_DAY)

    async def _ensure_day(self, db: Session, day: date) -> list[Challenge]:
        opens_at, closes_at = self.context.calendar.start(day), self.context.calendar.end(day)
        ends_at = closes_at + GRACE_SECONDS
        stored = await challenges.dailies(db, str(day))
        # The times differ after a change of DAILY_TIMEZONE. An ended deal is public, so it stays.
        moved = [
            each
            for each in stored
            if (each.opens_at, each.ends_at) != (opens_at, ends_at)
            and each.ends_at > self.context.now()
        ]
        if stored and not moved:
            return stored
        for each in moved:
            await challenges.update(
                db, each.id, opens_at=opens_at, closes_at=closes_at, ends_at=ends_at
            )
        first = date.fromisoformat(await challenges.first_day(db) or str(day))
        for game in DAILY_GAMES:
            daily = Challenge(
                id=self.context.new_id(),
                kind=Kind.DAILY,
                title=f"Daily #{(day - first).days + 1}",
                rules=rules_for(game).key,
                difficulty=_BY_WEEKDAY[day.weekday()],
                opens_at=opens_at,
                closes_at=closes_at,
                ends_at=ends_at,
                day=str(day),
            )
            await challenges.add(db, daily)
        return await challenges.dailies(db, str(day))

    @staticmethod
    async def _urgency(db: Session, challenge: Challenge, player_id: int) -> int:
        """A game under way comes before one not begun, and that before a used one."""
        if played := await games.attempts(db, challenge.id, player_id):
            return 3 if played[0].status == Outcome.PLAYING else 1
        return 0 if await is_spent(db, challenge.id, 1, player_id) else 2

    @staticmethod
    async def _past(db: Session, challenge: Challenge, player_id: int) -> PastDaily:
        played = await games.attempts(db, challenge.id, player_id)
        (code,) = await challenges.deal_codes(db, challenge.id)
        return PastDaily(challenge, code, played[0] if played else None)
