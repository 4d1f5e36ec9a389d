"""The dailies: one puzzle and one deal of each game a day, the same everywhere."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.engine.layouts import parse_start
from bot.engine.position import Position
from bot.engine.rules import rules_from_key
from bot.engine.view import View
from bot.language import _
from bot.services.calendar import ONE_DAY, Streak, month_key, streak_of
from bot.services.challenges.challenges import ChallengeKind, Challenges, is_spent, stored_challenge
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.league.daily_days import current_day, day_of, ensure_day
from bot.services.league.leaderboards import (
    PAGE_SIZE,
    Absence,
    Page,
    Span,
    absence_of,
    page_within,
    record_results,
    refresh_totals,
    result_of,
)
from bot.services.league.medals import MedalProgress, progress_in
from bot.services.league.points import made_a_move
from bot.services.membership import POST_TRUST, Named
from bot.services.playing.game import Game, Outcome
from bot.services.playing.games import check_owner, open_game
from bot.storage import challenges, daily_results, deals, games, servers, uptime
from bot.storage.challenges import Challenge
from bot.storage.daily_results import PUZZLE, DailyResult, Finisher, game_key
from bot.storage.db.database import Session
from bot.storage.games import GameRow
from bot.storage.standings import Standing

ARCHIVE_PAGE = 21
# The states of a player's attempt at a daily. `/daily` opens the highest.
_DELETED, _FINISHED, _NOT_BEGUN, _UNDER_WAY = range(4)

DayTables = list[tuple[Challenge, list[Standing]]]


class Recap(NamedTuple):
    """What a server's daily post says."""

    today: list[Challenge]
    """The puzzle comes first."""
    puzzle: list[Standing]
    deals: list[Standing]
    """The results of both."""
    first: Finisher | None
    """Who leads in today's puzzle."""
    yesterday: Challenge | None
    """The daily that most played, if anyone played."""
    winners: list[Standing]
    """Those who share first place in it."""
    streak: Streak

    def named(self) -> list[Named]:
        return [*filter(None, [self.first]), *self.winners[:1]]


class DayPage(NamedTuple):
    """A page of a server's table of one daily."""

    daily: Challenge
    page: Page
    played: int
    won: int
    dailies: list[Challenge]
    """Every daily of that day."""


class AlreadyShared(Refusal):
    pass


class Payoff(NamedTuple):
    """What a finished daily has earned."""

    points: int
    place: int | None
    """None for a game that has run out of time and is not counted yet."""
    players: int
    in_server: bool
    """Whether the place is in the server's table. Otherwise it is among all players."""
    streak: int
    """In days, up to the daily's own day."""
    medals: MedalProgress
    """Of the daily's month, with this result."""
    new_medal: bool
    """Whether the month would have a lesser medal without this result."""
    month_is_on: bool
    absence: Absence | None = None
    """Why the result is not in the table of the server where it is shown."""


class PastDaily(NamedTuple):
    challenge: Challenge
    deal_code: str
    played: GameRow | None
    """The asker's attempt."""


def game_of(daily: Challenge) -> str:
    """The value of the `game` option that names this daily."""
    return game_key(daily.rules, daily.puzzle)


class Dailies:
    def __init__(self, context: Context, challenges: Challenges) -> None:
        self.context = context
        self.challenges = challenges

    async def today(self) -> date:
        """The day whose dailies can be started now."""
        return await self.context.read(current_day, self.context)

    async def enter(self, visitor: Visitor, game: str | None, new_day: bool = False) -> Game:
        """The visitor's attempt at a daily. In a server, this puts them on its boards.

        `game` is a daily's game or `puzzle`. Without it, a game under way comes first, then a
        deal not begun, then the puzzle. Yesterday's game is resumed during its hour of grace,
        unless `new_day` is set. Raises `PoolEmpty` if the deal has yet to be made.
        """
        async with self.context.acting_for(visitor) as db:
            today = await current_day(db, self.context)
            choices = sorted(await ensure_day(db, self.context, today), key=lambda c: c.puzzle)
            if not new_day:
                choices = await self._in_grace(db, visitor.id, today) + choices
            choices = [each for each in choices if not game or game_of(each) == game]
            if not choices:
                raise Refusal(_("There is no such daily today"))
            urgency = [await self._urgency(db, each, visitor.id) for each in choices]
            challenge = choices[urgency.index(max(urgency))]
            attempt = await self.challenges.attempt(db, visitor.id, challenge)
            guild_id = visitor.guild_id
            if guild_id and await servers.join(db, guild_id, visitor.id, month_key(today)):
                await _bring_results(db, visitor.id, guild_id, today)
        return attempt

    async def remaining(self, player_id: int) -> list[Challenge]:
        """The dailies that the player can still begin or finish: yesterday's, then today's."""
        async with self.context.database.reading() as db:
            today = await current_day(db, self.context)
            return await self._in_grace(db, player_id, today) + [
                daily
                for daily in await challenges.dailies(db, str(today))
                if await self._urgency(db, daily, player_id) >= _NOT_BEGUN
            ]

    async def puzzle_unplayed(self, player_id: int) -> bool:
        """Whether the player has a daily puzzle to begin or to finish."""
        return any(daily.puzzle for daily in await self.remaining(player_id))

    async def payoff(self, guild_id: int | None, game: Game) -> Payoff | None:
        """Where a finished daily stands. None for any other game, and for one with no move."""
        daily, player_id = game.challenge, game.row.player_id
        if not (daily and daily.day and game.is_over and made_a_move(game.row)):
            return None
        result = result_of(game.row, daily.day)
        async with self.context.database.snapshot() as db:
            streak = (await streak_on(db, player_id, day_of(daily))).current
            own_figures = streak, *await self._medals_with(db, result)
            if game.row.status == Outcome.PLAYING:
                return Payoff(result.points, None, 0, False, *own_figures)
            table = await daily_results.scores(db, guild_id or 0, daily.day, result.game)
            if own := next((row for row in table if row["player_id"] == player_id), None):
                return Payoff(result.points, own["place"], len(table), True, *own_figures)
            place, played = await daily_results.place_among_all(db, result)
            span, absence = Span.around("today", day_of(daily)), None
            if guild_id:
                absence = await absence_of(db, player_id, guild_id, span, result.game)
            return Payoff(result.points, place, played, False, *own_figures, absence)

    async def shareable(self, visitor: Visitor, game: Game) -> Payoff:
        """Refuses someone else's game, and one that is not a finished daily."""
        await self.context.read(check_owner, visitor.id, game)
        if payoff := await self.payoff(visitor.guild_id, game):
            return payoff
        raise Refusal(_("Only a finished daily with at least one move can be shared"))

    async def share_channels(self, guild_id: int, asked_in: int | None) -> list[int]:
        """Where a browser's share may go, best first. `asked_in` is its link's channel."""
        daily_channel = (await self.context.read(servers.get, guild_id)).channel_id
        return list(dict.fromkeys(filter(None, (daily_channel, asked_in))))

    async def is_shared(self, game: Game, channel_id: int) -> bool:
        return await self.context.read(daily_results.is_shared, game.id, channel_id)

    @asynccontextmanager
    async def sharing(self, visitor: Visitor, game: Game, channel_id: int) -> AsyncIterator[Payoff]:
        """Reserve the one share that a result gets in a channel. It is freed if the block fails."""
        database, payoff = self.context.database, await self.shareable(visitor, game)
        async with database.transaction() as db:
            if not await daily_results.claim_share(db, game.id, channel_id):
                raise AlreadyShared(_("You have already shared this result in this channel"))
        try:
            yield payoff
        except Exception:
            async with database.transaction() as db:
                await daily_results.release_share(db, game.id, channel_id)
            raise

    async def tables(self, guild_id: int, day: date) -> DayTables:
        """A server's whole tables of one day."""
        async with self.context.database.reading() as db:
            return [
                (daily, await daily_results.table(db, guild_id, str(day), game_of(daily)))
                for daily in await challenges.dailies(db, str(day))
            ]

    async def page(
        self, player_id: int, guild_id: int, day: date, game: str | None, number: int
    ) -> DayPage:
        """A page of a server's table of one daily: `game`, or else the first that anyone played."""

        async def read(db: Session) -> DayPage:
            dailies = await challenges.dailies(db, str(day))
            if not dailies:
                raise Refusal(_("There was no daily on that day"))
            for shown in [each for each in dailies if game_of(each) == game] or dailies:
                if table := await daily_results.scores(db, guild_id, str(day), game_of(shown)):
                    break
            key, (nth, pages) = game_of(shown), page_within(number, len(table))
            rows = await daily_results.named(db, key, table[nth * PAGE_SIZE :][:PAGE_SIZE])
            mine = [row for row in table if row["player_id"] == player_id]
            own = next(iter(await daily_results.named(db, key, mine)), None)
            span = Span.around("today", day)
            absence = None if own else await absence_of(db, player_id, guild_id, span, key)
            won = sum(row["wins"] for row in table)
            return DayPage(shown, Page(rows, own, nth, pages, absence), len(table), won, dailies)

        return await self.context.table(guild_id, read, lambda day: day.page.standings)

    async def recap(self, guild_id: int, day: date) -> Recap:
        """What a server's post of `day` says as of now."""
        read = partial(self._recap, guild_id, day)
        return await self.context.membership.checked(guild_id, read, Recap.named, POST_TRUST)

    async def _recap(self, guild_id: int, day: date) -> Recap:
        tables = [each for each in await self.tables(guild_id, day - ONE_DAY) if each[1]]
        yesterday, table = max(tables, key=lambda each: len(each[1]), default=(None, []))
        today = await self.tables(guild_id, day)
        results = [result for _daily, table in today for result in table]
        async with self.context.database.reading() as db:
            played, excused = await servers.days_played(db, guild_id), await uptime.outage_days(db)
            return Recap(
                [daily for daily, _table in today],
                [each for each in results if each.puzzle],
                [each for each in results if not each.puzzle],
                await daily_results.puzzle_leader(db, guild_id, str(day)),
                yesterday,
                [each for each in table if each.place == 1],
                streak_of(played, excused, day),
            )

    async def opening(self, puzzle: Challenge) -> View | None:
        """How a daily puzzle starts, which is no secret once it is open: there is no clock.

        Raises `PoolEmpty` if it has yet to be made. None if its day went by without it.
        """
        codes = await self.context.read(challenges.deal_codes, puzzle.id)
        if not codes and self.context.now() < puzzle.closes_at:
            codes = [await self.context.write(dealing.deal_of_round, self.context, puzzle, 1)]
        if not (codes and puzzle.puzzle and puzzle.opens_at <= self.context.now()):
            return None
        deal = await self.context.read(deals.by_code, codes[0])
        assert deal is not None
        return Position.deal(rules_from_key(deal.rules), parse_start(deal.deck)).view

    async def watch_best_game(self, visitor: Visitor, day: date) -> Game:
        """The game of an ended day with the most points in the visitor's server.

        Watching it is as much help as the solution. Raises `Refusal` if there is none.
        """
        now = self.context.now()
        async with self.context.acting_for(visitor) as db:
            firsts = [
                await daily_results.best(db, visitor.guild_id or 0, str(day), game_of(daily))
                for daily in await challenges.dailies(db, str(day))
                if daily.has_ended(now)
            ]
            # A won deal makes a better replay than a puzzle does.
            ranked = sorted(
                filter(None, firsts), key=lambda r: (-r.won, r.game == PUZZLE, -r.points)
            )
            if not (row := ranked and await games.get(db, ranked[0].game_id)):
                raise Refusal(_("That day's table is empty now, so it has no best game"))
            await dealing.give_away(db, visitor.id, row.deal_code)
            return await open_game(db, row, now)

    async def archive(self, player_id: int, page: int) -> tuple[list[PastDaily], bool]:
        """A page of ended dailies, latest first, and whether there are older ones."""
        now, skipped = self.context.now(), max(page, 0) * ARCHIVE_PAGE
        async with self.context.database.reading() as db:
            found = await challenges.past_dailies(db, now, ARCHIVE_PAGE + 1, skipped)
            shown = [await self._past(db, each, player_id) for each in found[:ARCHIVE_PAGE]]
        return shown, len(found) > ARCHIVE_PAGE

    async def past(self, player_id: int, challenge_id: int) -> PastDaily:
        """An ended daily with its deal's code. Refuses one that is still secret."""
        async with self.context.database.reading() as db:
            challenge = await stored_challenge(db, challenge_id)
            if not challenge.has_ended(self.context.now()):
                raise Refusal(_("That daily has not ended yet"))
            if not (challenge.day and await challenges.deal_codes(db, challenge.id)):
                raise Refusal(_("There was no daily on that day"))
            return await self._past(db, challenge, player_id)

    async def _medals_with(
        self, db: Session, result: DailyResult
    ) -> tuple[MedalProgress, bool, bool]:
        """The medal's part of a `Payoff`. The result need not be stored yet."""
        month = date.fromisoformat(result.day).replace(day=1)
        span = Span.around("month", month)
        stored = await daily_results.of_player(db, result.player_id, span.first, span.last)
        others = [each for each in stored if each.game_id != result.game_id]
        progress = progress_in(month, [*others, result])
        is_on = str(await current_day(db, self.context)) <= span.last
        return progress, progress.medal != progress_in(month, others).medal, is_on

    async def _in_grace(self, db: Session, player_id: int, today: date) -> list[Challenge]:
        """Yesterday's dailies that the player has under way and may still finish."""
        return [
            daily
            for daily in await challenges.dailies(db, str(today - ONE_DAY))
            if not daily.has_ended(self.context.now())
            and await self._urgency(db, daily, player_id) == _UNDER_WAY
        ]

    @staticmethod
    async def _urgency(db: Session, challenge: Challenge, player_id: int) -> int:
        if played := await games.attempts(db, challenge.id, player_id):
            return _UNDER_WAY if played[0].status == Outcome.PLAYING else _FINISHED
        return _DELETED if await is_spent(db, challenge.id, 1, player_id) else _NOT_BEGUN

    @staticmethod
    async def _past(db: Session, challenge: Challenge, player_id: int) -> PastDaily:
        played = await games.attempts(db, challenge.id, player_id)
        (code,) = await challenges.deal_codes(db, challenge.id)
        return PastDaily(challenge, code, played[0] if played else None)


async def streak_on(db: Session, player_id: int, day: date) -> Streak:
    """The player's streak as it stood on `day`."""
    played = await daily_results.days_played(db, player_id)
    return streak_of(played, await uptime.outage_days(db), day)


class DailyKind(ChallengeKind):
    """Each game gets its points as it ends."""

    def why_shut(self, challenge: Challenge) -> str:
        return _("This daily has closed")

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> bool:
        await record_results(db, challenge, [player_id])
        return False

    async def count_expired(self, db: Session, challenge: Challenge, player_ids: list[int]) -> None:
        await record_results(db, challenge, player_ids)


async def _bring_results(db: Session, player_id: int, guild_id: int, today: date) -> None:
    """Count a new member's earlier results in the server, and today's towards its streak."""
    await refresh_totals(db, player_id, today)
    if await daily_results.of_player(db, player_id, str(today), str(today)):
        await daily_results.mark_servers_played(db, [guild_id], str(today))
