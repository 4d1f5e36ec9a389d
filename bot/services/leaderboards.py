"""Leaderboards. Only dailies count: anyone can arrange more duels or competitions."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from bot.services.calendar import ONE_DAY
from bot.services.context import Context
from bot.services.game import Outcome
from bot.storage import players, results, servers, totals
from bot.storage.database import Session
from bot.storage.standings import Standing
from bot.storage.totals import ALL_GAMES, GLOBAL, LeaderboardKey, Total

PAGE_SIZE = 10
PERIODS = ("today", "week", "month", "all")


class Page(NamedTuple):
    standings: list[Standing]
    own: Standing | None
    number: int
    """From 0."""
    pages: int


class Leaderboards:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def page(
        self, player_id: int, guild_id: int | None, period: str, game: str | None, number: int
    ) -> Page:
        """A page of a server's board, or with no server of the global one."""
        key = _period_key(period, _first_days(self.context.today())[period])
        board = LeaderboardKey(guild_id or GLOBAL, key, game or ALL_GAMES)
        async with self.context.database.snapshot() as db:
            pages = max(1, -(-await totals.size(db, board) // PAGE_SIZE))
            number = min(max(number, 0), pages - 1)
            standings = await totals.page(db, board, PAGE_SIZE, number * PAGE_SIZE)
            return Page(standings, await totals.standing_of(db, board, player_id), number, pages)


async def refresh_totals(db: Session, player_id: int, today: date) -> None:
    """Rebuild a player's rows on every current board. The caller holds the player's lock.

    Rebuilding, and not adding, means that no result can be counted twice.
    """
    scopes = [
        guild for guild, listed in (await servers.memberships(db, player_id)).items() if listed
    ]
    if (await players.get(db, player_id)).global_boards:
        scopes.append(GLOBAL)
    voids = await servers.voids(db, player_id)
    periods = [(_period_key(name, first), first) for name, first in _first_days(today).items()]
    boards: dict[LeaderboardKey, Total] = defaultdict(Total)
    for result in await results.ranked(db, player_id):
        only_opened = result.status == Outcome.EXPIRED and not result.moves
        if result.day is None or result.status == Outcome.PLAYING or only_opened:
            continue
        counted_on = (
            LeaderboardKey(scope, period, game)
            for scope in scopes
            if (scope, result.game_id) not in voids
            for period, first_day in periods
            if result.day >= first_day
            for game in (result.rules.partition("/")[0], ALL_GAMES)
        )
        for board in counted_on:
            total = boards[board]
            total.home += result.home
            total.moves += result.moves
            total.wins += result.status == Outcome.WON
    await totals.replace(db, player_id, boards)


def _first_days(today: date) -> dict[str, str]:
    monday = today - today.weekday() * ONE_DAY
    return dict(zip(PERIODS, (str(today), str(monday), str(today.replace(day=1)), ""), strict=True))


def _period_key(period: str, first_day: str) -> str:
    return f"{period} {first_day}".strip()
