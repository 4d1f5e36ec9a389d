"""Seasons: each calendar month of dailies in a server."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.language import _
from bot.services.calendar import ONE_DAY, WEEK, month_key, month_start, next_month
from bot.services.context import Context
from bot.services.league.daily_days import current_day
from bot.services.league.leaderboards import Page, Span, page_within, read_page
from bot.services.league.medals import Medal, MedalProgress, count_medals, progress_in
from bot.services.league.points import counted_days, day_points
from bot.services.membership import POST_TRUST
from bot.storage import challenges, daily_results, posts, role_holders, seasons, servers, totals
from bot.storage.db.database import Session
from bot.storage.posts import Post, PostKind
from bot.storage.standings import Standing
from bot.storage.totals import ALL_GAMES, GLOBAL, LeaderboardKey, Ranking

LEADING_PLACES = 3
# With more, the calendar would push the top of the table off a phone's screen.
PAGE_SIZE = 5


class Season(NamedTuple):
    """A page of a server's table for one month."""

    month: date
    """Its first day."""
    page: Page
    rival: Standing | None
    """While the season is on: the nearest player above the asker, or below one who leads."""
    champions: list[Standing]
    """Empty until the table is frozen."""
    final: bool
    months: list[date]
    """Every season that the server can browse, earliest first."""


class OwnMonth(NamedTuple):
    """One player's days of a month."""

    month: date
    today: date
    points: dict[date, int]
    counted: set[date]
    won: set[date]
    medals: MedalProgress
    """No server's ruling changes it."""

    @property
    def total(self) -> int:
        return sum(self.points[day] for day in self.counted)

    @property
    def days_left(self) -> int:
        """Today is one of them."""
        return max((next_month(self.month) - self.today).days, 0)


class Seasons:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def months(self, guild_id: int | None, player_id: int = 0) -> list[date]:
        """The first day of each season that can be browsed, earliest first.

        They are the server's, or outside a server those in which the player played. The current
        month is always among them.
        """
        async with self.context.database.reading() as db:
            if guild_id:
                return await self._months(db, guild_id)
            days = await daily_results.days_played(db, player_id)
            today = await current_day(db, self.context)
        return sorted({day.replace(day=1) for day in (today, *map(date.fromisoformat, days))})

    async def season(
        self, player_id: int, guild_id: int, month: date | None = None, number: int = 0
    ) -> Season:
        """A page of the season that starts on `month`, or of the current one.

        A past month in which nobody played has an empty table. Refuses a month still to come.
        """

        async def read(db: Session) -> Season:
            months = await self._months(db, guild_id)
            first = month or months[-1]
            if first > months[-1]:
                raise Refusal(_("This server has no season for that month"))
            months = sorted({*months, first})
            key, span = month_key(first), Span.around("month", first)
            if await seasons.is_frozen(db, guild_id, key):
                page = await _frozen_page(db, player_id, guild_id, key, number)
                champions = await seasons.champions(db, guild_id, key)
                return Season(first, page, None, champions, True, months)
            by = Ranking.POINTS
            page = await read_page(db, player_id, guild_id, span, None, number, by, PAGE_SIZE)
            rival = page.own and await _rival(db, _board(guild_id, first), page.own)
            return Season(first, page, rival, [], False, months)

        return await self.context.table(guild_id, read, _named_in)

    async def table(self, guild_id: int, month: date, rows: int) -> list[Standing]:
        """The first `rows` of a season's table, whether it is frozen or not."""
        async with self.context.database.snapshot() as db:
            if month_key(month) in await seasons.months(db, guild_id):
                return await seasons.page(db, guild_id, month_key(month), rows, 0)
            return await totals.page(db, _board(guild_id, month), rows, 0, Ranking.POINTS)

    async def leaders(self, guild_id: int, day: date) -> list[Standing]:
        """The first three places of the season that holds `day`, up to twice as many players."""

        async def read() -> list[Standing]:
            table = await self.table(guild_id, day, 2 * LEADING_PLACES)
            return [standing for standing in table if standing.place <= LEADING_PLACES]

        return await self.context.membership.checked(guild_id, read, list, POST_TRUST)

    async def medals(self, guild_id: int, month: date) -> Counter[Medal]:
        """How many players of an ended season earned each medal, by their points in its table."""
        return count_medals(await self.context.read(seasons.points, guild_id, month_key(month)))

    async def own_month(
        self, player_id: int, guild_id: int | None, month: date | None = None
    ) -> OwnMonth:
        """The player's points for each day of a month, less what the server has voided.

        For an ended season that is what was void at its end, so that they add up to its table.
        """
        async with self.context.database.snapshot() as db:
            today = await current_day(db, self.context)
            span = Span.around("month", month or today)
            if guild_id and await seasons.is_frozen(db, guild_id, month_key(month or today)):
                voided = await seasons.voided(db, guild_id, player_id)
            else:
                voided = await daily_results.voided(db, [player_id], span.first, span.last)
            found = await daily_results.of_player(db, player_id, span.first, span.last)
        results = [result for result in found if (guild_id, result.game_id) not in voided]
        points = day_points(results)
        return OwnMonth(
            date.fromisoformat(span.first),
            today,
            {date.fromisoformat(day): amount for day, amount in points.items()},
            set(map(date.fromisoformat, counted_days(points, "month"))),
            {date.fromisoformat(result.day) for result in results if result.won},
            progress_in(date.fromisoformat(span.first), found),
        )

    async def ended_month(self, guild_id: int, day: str | None) -> date | None:
        """The first day of the day's season, if no ruling can change that season any more."""
        if not day:
            return None
        month = date.fromisoformat(day).replace(day=1)
        async with self.context.database.reading() as db:
            return month if await seasons.is_frozen(db, guild_id, month_key(month)) else None

    async def close_ended(self) -> None:
        """Freeze each month whose dailies are all settled, once in each server.

        A server's table and its announcement are stored together, so this is safe to interrupt,
        to repeat, and to run in several processes.
        """
        database = self.context.database
        while month := await self._next_to_close():
            period = Span.around("month", month).key
            async with database.reading() as db:
                guild_ids = await totals.servers_with(db, period)
            # A transaction each, so that presses are served in between.
            for guild_id in guild_ids:
                async with database.transaction() as db:
                    await self._freeze(db, guild_id, month)
                    await totals.remove_period(db, guild_id, period)
            async with database.transaction() as db:
                await totals.remove_period(db, GLOBAL, period)
                await seasons.close(db, month_key(month))

    async def _next_to_close(self) -> date | None:
        async with self.context.database.reading() as db:
            month = await _first_open_month(db)
            if month is None or await current_day(db, self.context) < next_month(month):
                return None
            span = Span.around("month", month)
            dailies = await challenges.dailies_between(db, span.first, span.last)
        return month if all(daily.settled for daily in dailies) else None

    async def _freeze(self, db: Session, guild_id: int, month: date) -> None:
        key, now = month_key(month), self.context.now()
        # An upgrade makes tables of earlier months too, but nobody played those for a title.
        contested = await seasons.was_for_points(db, key)
        if await seasons.freeze(db, key, _board(guild_id, month), not contested) and contested:
            await appoint_champions(db, guild_id)
            if channel_id := (await servers.get(db, guild_id)).channel_id:
                await posts.add(
                    db, Post(PostKind.SEASON, key, guild_id, channel_id, now, now + WEEK)
                )

    async def _months(self, db: Session, guild_id: int) -> list[date]:
        current = (await current_day(db, self.context)).replace(day=1)
        months = {current, *map(month_start, await seasons.months(db, guild_id))}
        # The month that has just ended is not frozen until its last hour of grace is over.
        previous = (current - ONE_DAY).replace(day=1)
        if await totals.page(db, _board(guild_id, previous), 1, 0, Ranking.POINTS):
            months.add(previous)
        return sorted(months)


async def appoint_champions(db: Session, guild_id: int) -> bool:
    """Have the champion's role move to the last season's winners. False if there are none."""
    champion_ids = await seasons.latest_champions(db, guild_id)
    role_id = (await servers.get(db, guild_id)).champion_role_id
    await role_holders.appoint(db, guild_id, role_id, champion_ids)
    return bool(champion_ids)


def _named_in(season: Season) -> list[Standing]:
    """Those who must still be members. A final table keeps whoever has left since."""
    return [] if season.final else [*season.page.standings, *filter(None, [season.rival])]


async def _first_open_month(db: Session) -> date | None:
    closed = await seasons.last_closed(db)
    day = await challenges.first_day(db, closed and Span.around("month", month_start(closed)).last)
    return date.fromisoformat(day).replace(day=1) if day else None


def _board(guild_id: int, day: date) -> LeaderboardKey:
    return LeaderboardKey(guild_id, Span.around("month", day).key, ALL_GAMES)


async def _rival(db: Session, board: LeaderboardKey, own: Standing) -> Standing | None:
    near = await totals.page(db, board, 2, max(own.place - 2, 0), Ranking.POINTS)
    return next((each for each in near if each.player_id != own.player_id), None)


async def _frozen_page(db: Session, player_id: int, guild_id: int, month: str, number: int) -> Page:
    number, pages = page_within(number, await seasons.size(db, guild_id, month), PAGE_SIZE)
    rows = await seasons.page(db, guild_id, month, PAGE_SIZE, number * PAGE_SIZE)
    return Page(rows, await seasons.standing_of(db, guild_id, month, player_id), number, pages)
