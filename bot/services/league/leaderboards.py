"""Leaderboards. Only dailies count, since anyone can arrange more duels or competitions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from bot.services.calendar import ONE_DAY, month_key, next_month
from bot.services.context import Context
from bot.services.errors import check_choices
from bot.services.league.daily_days import ZONES_APART, current_day, day_of
from bot.services.league.points import day_points, made_a_move, period_points, points_of
from bot.services.playing.game import Outcome
from bot.storage import daily_results, games, players, seasons, servers, totals
from bot.storage.challenges import Challenge
from bot.storage.daily_results import FIRST_DAY, LAST_DAY, PUZZLE, DailyResult, game_key
from bot.storage.db.database import Row, Session
from bot.storage.games import GameRow
from bot.storage.standings import Standing
from bot.storage.totals import ALL_GAMES, GLOBAL, Boards, LeaderboardKey, Ranking, Total

PAGE_SIZE = 10
PERIODS = ("today", "week", "month", "all")


class Absence(Enum):
    """Why a player is not in a table."""

    NOT_PLAYED = auto()
    NOT_OPTED_IN = auto()
    NOT_JOINED = auto()
    HIDDEN = auto()
    VOIDED = auto()


class Page(NamedTuple):
    standings: list[Standing]
    own: Standing | None
    number: int
    """From 0."""
    pages: int
    absence: Absence | None = None
    """Set when `own` is None."""


class Span(NamedTuple):
    """One day, week or month, or all time. Both days are part of it."""

    period: str
    first: str
    last: str

    @classmethod
    def around(cls, period: str, day: date) -> "Span":
        monday = _monday_of(day)
        first, last = {
            "today": (day, day),
            "week": (monday, monday + 6 * ONE_DAY),
            "month": (day.replace(day=1), next_month(day) - ONE_DAY),
            "all": (FIRST_DAY, LAST_DAY),
        }[period]
        return cls(period, str(first), str(last))

    @property
    def key(self) -> str:
        """How the period is stored."""
        return self.period if self.period == "all" else f"{self.period} {self.first}"


async def leaderboard_page(
    context: Context,
    player_id: int,
    guild_id: int | None,
    period: str,
    game: str | None,
    number: int,
    by: Ranking = Ranking.POINTS,
) -> Page:
    """A page of a server's board, or with no server of the global one.

    `game` is a daily's game or `puzzle`; None adds them up. A page past either end gives the
    nearest one.
    """
    check_choices({"period": PERIODS, "by": [*Ranking]}, period=period, by=by)

    async def read(db: Session) -> Page:
        span = Span.around(period, await current_day(db, context))
        return await read_page(db, player_id, guild_id or GLOBAL, span, game, number, by)

    return await context.table(guild_id, read, lambda page: page.standings)


async def read_page(
    db: Session,
    player_id: int,
    scope: int,
    span: Span,
    game: str | None,
    number: int,
    by: Ranking,
    size: int = PAGE_SIZE,
) -> Page:
    """As `leaderboard_page`, in the caller's session and with `size` rows a page."""
    board = LeaderboardKey(scope, span.key, game or ALL_GAMES)
    number, pages = page_within(number, await totals.size(db, board, by), size)
    standings = await totals.page(db, board, size, number * size, by)
    own = await totals.standing_of(db, board, player_id, by)
    absence = None if own else await absence_of(db, player_id, scope, span, game)
    return Page(standings, own, number, pages, absence)


def page_within(number: int, rows: int, size: int = PAGE_SIZE) -> tuple[int, int]:
    """The page nearest to `number` in a table of so many rows, and how many pages it has."""
    pages = max(1, -(-rows // size))
    return min(max(number, 0), pages - 1), pages


async def absence_of(
    db: Session, player_id: int, scope: int, span: Span, game: str | None
) -> Absence:
    """Why a player, who is known not to be in a table, is missing from it."""
    if scope == GLOBAL:
        opted_in = (await players.get(db, player_id)).global_boards
        return Absence.NOT_PLAYED if opted_in else Absence.NOT_OPTED_IN
    listed = (await servers.memberships(db, player_id)).get(scope)
    if listed is False:
        return Absence.HIDDEN
    results = _of_game(await daily_results.of_player(db, player_id, span.first, span.last), game)
    if results and not listed:
        return Absence.NOT_JOINED
    voided = await daily_results.voided(db, [player_id], span.first, span.last)
    any_void = any((scope, result.game_id) in voided for result in results)
    return Absence.VOIDED if any_void else Absence.NOT_PLAYED


def result_of(row: GameRow, day: str) -> DailyResult:
    """A finished daily of `day` as its tables count it."""
    game, won = game_key(row.rules, row.puzzle), int(row.status == Outcome.WON)
    figures = points_of(row), won, row.home, row.moves, row.slips
    return DailyResult(row.player_id, day, game, row.id, *figures)


async def record_results(db: Session, daily: Challenge, player_ids: Sequence[int]) -> None:
    """Count these players' finished games of a daily. The caller holds their locks.

    A game with no move, or one that is counted already, changes nothing. The work does not depend
    on how long a player has played: only the week and the month of the daily are read.
    """
    day = day_of(daily)
    added = await _store_results(db, daily, player_ids)
    if not added:
        return
    scopes = await totals.scopes_of(db, list(added))
    today, week = Span.around("today", day), Span.around("week", day)
    await totals.remove_before(db, list(added), today.key, week.key)
    gains = await _gains(db, daily, added, scopes)
    await totals.increase(db, await _since_joining(db, gains, month_key(day)))
    guild_ids = {scope for each in scopes.values() for scope in each} - {GLOBAL}
    await daily_results.mark_servers_played(db, sorted(guild_ids), str(day))


async def refresh_totals(db: Session, player_id: int, today: date) -> None:
    """Rebuild a player's rows after a change in where their results count.

    The caller holds the player's lock. Frozen seasons stay as they are.
    """
    results = await daily_results.of_player(db, player_id)
    voided, closed = await servers.voids(db, player_id), await seasons.last_closed(db)
    days = {date.fromisoformat(result.day) for result in results}
    earliest = today - ZONES_APART
    spans = {Span.around("all", today)}
    spans |= {Span.around("month", day) for day in days if month_key(day) > closed}
    spans |= {Span.around("week", day) for day in days if day >= _monday_of(earliest)}
    spans |= {Span.around("today", day) for day in days if day >= earliest}
    scopes = await totals.scopes_of(db, [player_id])
    boards: Boards = {}
    for alike, counted in _by_scopes(results, scopes[player_id], voided):
        for game in {ALL_GAMES, *(result.game for result in counted)}:
            boards |= _totals_in(alike, game, spans, _of_game(counted, game))
    kept = await _since_joining(db, {player_id: boards}, closed)
    await totals.replace(db, player_id, kept[player_id])


async def _since_joining(db: Session, rows: dict[int, Boards], earliest: str) -> dict[int, Boards]:
    """Each player's rows, less those of seasons that were over when they joined that server.

    No row is of a month before `earliest`.
    """
    late = await servers.joined_after(db, list(rows), earliest)

    def counts(player_id: int, board: LeaderboardKey) -> bool:
        period, _space, first_day = board.period.partition(" ")
        return period != "month" or first_day >= late.get((player_id, board.scope), "")

    return {
        player_id: {board: total for board, total in boards.items() if counts(player_id, board)}
        for player_id, boards in rows.items()
    }


async def _store_results(
    db: Session, daily: Challenge, player_ids: Sequence[int]
) -> dict[int, DailyResult]:
    """By player, the results that were not stored before."""
    finished = await games.uncounted(db, daily.id, player_ids)
    results = [result_of(row, daily.day or "") for row in finished if made_a_move(row)]
    await daily_results.add(db, results)
    return {result.player_id: result for result in results}


async def _gains(
    db: Session, daily: Challenge, added: dict[int, DailyResult], scopes: dict[int, list[int]]
) -> dict[int, Boards]:
    """By player, what the new result adds to each row that counts it."""
    spans = [Span.around(period, day_of(daily)) for period in PERIODS]
    today, week, month, _all_time = spans
    window = list(added), min(week.first, month.first), max(week.last, month.last)
    that_day = await daily_results.of_players(db, list(added), today.first, today.last)
    voided = await daily_results.voided(db, *window)
    game = game_key(daily.rules, daily.puzzle)
    usual = _by_board(await daily_results.points_by_day(db, *window, game, None), game)
    where_voided = {
        scope: _by_board(await daily_results.points_by_day(db, *window, game, scope), game)
        for scope in {scope for scope, _game_id in voided}
    }
    gains: dict[int, Boards] = {player_id: {} for player_id in added}
    for player_id, new in added.items():
        for alike, counted in _by_scopes(that_day[player_id], scopes[player_id], voided):
            if not alike or new not in counted:
                continue
            for board, by_day in where_voided.get(alike[0], usual)[player_id].items():
                for span, gain in _gain_in(spans, new, _of_game(counted, board), by_day):
                    gains[player_id] |= {LeaderboardKey(s, span.key, board): gain for s in alike}
    return gains


def _by_board(rows: list[Row], game: str) -> dict[int, dict[str, dict[str, int]]]:
    """Each day's points, by player and then by board: `game` alone, and all games together."""
    points: dict[int, dict[str, dict[str, int]]] = defaultdict(lambda: {game: {}, ALL_GAMES: {}})
    for row in rows:
        boards = points[row["player_id"]]
        boards[game][row["day"]] = row["own"]
        boards[ALL_GAMES][row["day"]] = row["puzzle"] + row["deal"]
    return points


def _gain_in(
    spans: list[Span], new: DailyResult, that_day: list[DailyResult], by_day: dict[str, int]
) -> Iterator[tuple[Span, Total]]:
    """What `new` adds to each span. `that_day` and the points `by_day` include it already."""
    before = _total([result for result in that_day if result != new], "today")
    gain = _total(that_day, "today") - before
    for span in spans:
        within = {day: points for day, points in by_day.items() if span.first <= day <= span.last}
        earlier = period_points(within | {new.day: before.points}, span.period)
        yield span, replace(gain, points=period_points(within, span.period) - earlier)


def _by_scopes(
    results: list[DailyResult], scopes: list[int], voided: set[tuple[int, int]]
) -> Iterator[tuple[list[int], list[DailyResult]]]:
    """Scopes with the results that count in them. Those that voided nothing come as one group."""
    voiding = {scope for scope, _game_id in voided}
    yield [scope for scope in scopes if scope not in voiding], results
    for scope in voiding.intersection(scopes):
        yield [scope], [result for result in results if (scope, result.game_id) not in voided]


def _monday_of(day: date) -> date:
    return day - day.weekday() * ONE_DAY


def _of_game(results: list[DailyResult], game: str | None) -> list[DailyResult]:
    return (
        [each for each in results if each.game == game] if game and game != ALL_GAMES else results
    )


def _totals_in(
    scopes: list[int], game: str, spans: Iterable[Span], results: list[DailyResult]
) -> Boards:
    """A row in each scope for each span that holds any of the results."""
    boards: Boards = {}
    for span in spans:
        if within := [result for result in results if span.first <= result.day <= span.last]:
            total = _total(within, span.period)
            boards |= {LeaderboardKey(scope, span.key, game): total for scope in scopes}
    return boards


def _total(results: list[DailyResult], period: str) -> Total:
    deals, points = [result for result in results if result.game != PUZZLE], day_points(results)
    return Total(
        home=sum(result.home for result in deals),
        moves=sum(result.moves for result in deals),
        wins=sum(result.won for result in results),
        points=period_points(points, period),
        days=len(points),
    )
