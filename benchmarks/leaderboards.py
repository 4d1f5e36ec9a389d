"""Pages of every table, `/stats` and a move, on a database of a million daily results."""

import argparse
import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable
from datetime import date
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.leaderboard_data import GAMES, NOW, add_dailies, add_player, add_results
from bot.chat.drawing import drawn
from bot.cli.wiring import built_services, spare_collector
from bot.config import Settings
from bot.engine.moves import DRAW
from bot.present.day_table import DayTable
from bot.present.season import Season
from bot.present.stats import OwnStats
from bot.present.tables import Leaderboard
from bot.present.targets import Page, Reader
from bot.render.looks import Look
from bot.services.calendar import month_key
from bot.services.context import Visitor
from bot.services.hub import Services
from bot.services.league.leaderboards import PERIODS, Span
from bot.services.playing.games import Request
from bot.storage import seasons
from bot.storage.daily_results import PUZZLE
from bot.storage.totals import ALL_GAMES, LeaderboardKey, Ranking

DAYS = 365
KEENEST, LARGEST = 1, 1
BATCH = 1000


async def fill(services: Services, results: int, players: int, servers: int) -> None:
    """Server sizes fall off as 1/rank, everyone is on the global board, and one plays every day."""
    context, rng = services.context, Random(1)
    dailies = await add_dailies(context, DAYS, rng)
    sizes = list(accumulate(1 / rank for rank in range(1, servers + 1)))
    each, extra = divmod(results - len(dailies), players - 1)
    for first in tqdm(range(1, players + 1, BATCH), "filling", disable=None):
        async with context.database.transaction() as db:
            for player in range(first, min(first + BATCH, players + 1)):
                joined = rng.choice((1, 1, 2))
                guild_ids = rng.choices(range(1, servers + 1), cum_weights=sizes, k=joined)
                await add_player(db, player, guild_ids)
                recent = dailies[: rng.choice((30, 60, len(dailies)))]
                played = rng.sample(recent, each + (player <= extra + 1))
                await add_results(
                    db, context, player, dailies if player == KEENEST else played, rng
                )
    # The largest server's January is given February's table, so that it has a full frozen season.
    async with context.database.transaction() as db:
        board = LeaderboardKey(LARGEST, Span.around("month", context.today()).key, ALL_GAMES)
        await seasons.freeze(db, "2027-01", board)


class Timing(NamedTuple):
    """In milliseconds. CPU time includes SQLite's threads, and suffers less from a busy machine."""

    elapsed: float
    cpu: float


async def milliseconds(work: Callable[[], Awaitable[object]], times: int) -> list[Timing]:
    spans = []
    for _ in range(times):
        began, cpu = time.perf_counter(), time.process_time()
        await work()
        spans.append(Timing((time.perf_counter() - began) * 1e3, (time.process_time() - cpu) * 1e3))
    return spans


def show(name: str, spans: list[Timing]) -> None:
    figures = (
        f"{clock}: median {statistics.median(times):5.1f}, worst {max(times):5.1f} ms"
        for clock, times in zip(Timing._fields, zip(*spans, strict=True), strict=True)
    )
    print(f"{name:40}", *figures, sep="   ")


async def time_pages(services: Services, players: int) -> None:
    """The first, the 501st and the last page of each table, for a random asker."""
    rng, numbers = Random(2), (0, 500, players)

    async def read(page: Page, asker: int, guild: int | None = LARGEST) -> None:
        drawn(await page.screen(Reader(services, Visitor(asker, "Player", guild))))

    async def board(guild: int | None, by: Ranking, period: str, game: str, number: int) -> None:
        page = Leaderboard(by=by, period=period, game=game, number=number)
        await read(page, rng.randint(1, players), guild)

    async def day(game: str, number: int) -> None:
        page = DayTable(day=services.context.today(), game=game, number=number)
        await read(page, rng.randint(1, players))

    async def season(month: date, number: int) -> None:
        await read(Season(month=month_key(month), number=number), rng.choice(members))

    async def measure(name: str, work: Callable[..., Awaitable[None]], *options: Iterable) -> None:
        spans = []
        for choice in product(*options, numbers):
            spans += await milliseconds(partial(work, *choice), 3)
        show(name, spans)

    async with services.context.database.reading() as db:
        members = await db.column(f"SELECT player_id FROM members WHERE guild_id = {LARGEST}")
    print(f"{len(members):,} players in the largest server")
    for (name, guild), by in product((("largest server", LARGEST), ("global", None)), Ranking):
        games = ["", *(game for game in GAMES if game != PUZZLE or by is Ranking.POINTS)]
        await measure(f"{name}, by {by}", partial(board, guild, by), PERIODS, games)
    await measure("largest server, a day's table", day, GAMES)
    await measure("largest server, seasons", season, await services.seasons.months(LARGEST))


async def time_stats(services: Services) -> None:
    async def stats() -> None:
        picture = (await OwnStats().screen(Reader(services, Visitor(KEENEST, "Player")))).picture
        assert picture is not None
        picture.draw(Look())

    await stats()
    show(f"/stats with its picture, {DAYS * len(GAMES):,} results", await milliseconds(stats, 30))


async def time_moves(full: Services, empty: Services) -> None:
    """Turn about, so that both meet the same noise."""
    spans: dict[str, list[Timing]] = {"full": [], "empty": []}
    for services in (full, empty):
        await services.games.start(Visitor(KEENEST, "Player"), Request("unlimited", seed="a"))
    for _, (name, services) in product(range(50), (("full", full), ("empty", empty))):

        async def draw(services: Services = services) -> None:
            game = await services.games.current(KEENEST)
            await services.play.move(await services.players.get(KEENEST), game, DRAW)

        spans[name] += await milliseconds(draw, 1)
    for name, measured in spans.items():
        show(f"a move, {name} database", measured)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--servers", type=int, default=2_000)
    parser.add_argument("--keep", type=Path, help="a file for the full database, to use again")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        path = options.keep or Path(folder, "full.db")
        filled = path.exists()
        async with (
            built_services(Settings(database_url=f"sqlite:///{path}"), lambda: NOW) as full,
            built_services(
                Settings(database_url=f"sqlite:///{folder}/empty.db"), lambda: NOW
            ) as empty,
        ):
            if not filled:
                await fill(full, options.results, options.players, options.servers)
            async with full.context.database.reading() as db:
                print(f"{await db.value('SELECT count(challenge_id) FROM games'):,} results")
            spare_collector()
            await time_pages(full, options.players)
            await time_stats(full)
            await time_moves(full, empty)


if __name__ == "__main__":
    asyncio.run(main())
