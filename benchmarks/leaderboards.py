"""Leaderboard pages, `/stats` and a move, on a database of a million daily results."""

import argparse
import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tqdm import tqdm

from bot.chat.screens.stats import stats_screen
from bot.chat.screens.tables import leaderboard_screen
from bot.cli.wiring import built_services, spare_collector
from bot.config import Settings
from bot.engine.decks import shuffled_deck
from bot.engine.moves import DRAW
from bot.engine.rules import rules_for
from bot.render.looks import Look
from bot.services import dealing
from bot.services.calendar import DAY
from bot.services.context import Visitor
from bot.services.dailies import DAILY_GAMES
from bot.services.games import Request
from bot.services.hub import Services
from bot.services.leaderboards import PERIODS, refresh_totals
from bot.services.stats import stats_of
from bot.storage import challenges
from bot.storage.database import insertion

DAYS = 365
# Sunday 28 February 2027, so that the week's and the month's boards are at their fullest.
NOW = 1_803_816_000
KEENEST, LARGEST = 1, 1
BATCH = 1000
# As long as the stored moves and checkpoint of a whole game.
FILLER = {"turns": "d " * 300, "checkpoint": "0" * 350}


async def add_dailies(services: Services, rng: Random) -> list[tuple[int, str]]:
    """A year of dailies, latest first: each one's id and deal."""
    context, dailies = services.context, []
    async with context.database.transaction() as db:
        for back, game in product(range(DAYS), DAILY_GAMES):
            rules, day = rules_for(game), context.calendar.day(NOW - back * DAY)
            opens, ends = context.calendar.start(day), context.calendar.end(day)
            daily = challenges.Challenge(
                context.new_id(),
                "daily",
                "Daily",
                rules.key,
                "easy",
                opens,
                ends,
                ends,
                day=str(day),
            )
            await challenges.add(db, daily)
            deal = await dealing.plain_deal(db, context, rules, shuffled_deck(rng))
            dailies.append((daily.id, deal.code))
    return dailies


async def fill(services: Services, results: int, players: int, servers: int) -> None:
    """Server sizes fall off as 1/rank, everyone is on the global board, and one plays every day."""
    context, rng = services.context, Random(1)
    dailies = await add_dailies(services, rng)
    sizes = list(accumulate(1 / rank for rank in range(1, servers + 1)))
    each, extra = divmod(results - len(dailies), players - 1)
    for first in tqdm(range(1, players + 1, BATCH), "filling", disable=None):
        async with context.database.transaction() as db:
            for player in range(first, min(first + BATCH, players + 1)):
                await db.insert("players", id=player, name=f"Player {player}", global_boards=1)
                for guild in rng.choices(
                    range(1, servers + 1), cum_weights=sizes, k=rng.choice((1, 1, 2))
                ):
                    await db.insert("members", guild_id=guild, player_id=player)
                recent = dailies[: rng.choice((30, 60, len(dailies)))]
                played = (
                    dailies
                    if player == KEENEST
                    else rng.sample(recent, each + (player <= extra + 1))
                )
                rows = [_result(context.new_id(), player, daily, rng) for daily in played]
                await db.execute_many(insertion("games", list(rows[0])), rows)
                await refresh_totals(db, player, context.today())


def _result(game_id: int, player: int, daily: tuple[int, str], rng: Random) -> dict[str, object]:
    home = min(104, rng.randrange(150))
    return {
        "id": game_id,
        "player_id": player,
        "challenge_id": daily[0],
        "deal_code": daily[1],
        "status": "won" if home == 104 else "lost",
        "home": home,
        "moves": 60 + home + rng.randrange(60),
        **dict.fromkeys(("round", "private", "version"), 1),
        **dict.fromkeys(("started_at", "assisted"), 0),
        **FILLER,
    }


async def milliseconds(work: Callable[[], Awaitable[object]], times: int) -> list[float]:
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        await work()
        spans.append((time.perf_counter() - began) * 1000)
    return spans


def show(name: str, spans: list[float]) -> None:
    print(f"{name:44} median {statistics.median(spans):6.2f} ms   worst {max(spans):6.2f} ms")


async def time_reading(services: Services, players: int) -> None:
    rng = Random(2)

    async def page(scope: str, guild: int | None, period: str, game: str, number: int) -> None:
        asker = rng.randint(1, players)
        found = await services.leaderboards.page(asker, guild, period, game, number)
        leaderboard_screen(found, period, game, scope, listed=True)

    for scope, guild in (("server", LARGEST), ("global", None)):
        spans = []
        for choice in product(PERIODS, ("", *DAILY_GAMES), (0, 500, players)):
            spans += await milliseconds(partial(page, scope, guild, *choice), 3)
        pages = (await services.leaderboards.page(KEENEST, guild, "all", None, 0)).pages
        show(f"{scope} pages ({pages:,} all-time pages)", spans)

    async def stats() -> None:
        picture = stats_screen("Player", await stats_of(services.context, KEENEST)).picture
        assert picture is not None
        picture.draw(Look())

    await stats()
    show(f"/stats with its picture, {DAYS * 2} results", await milliseconds(stats, 30))


async def time_moves(full: Services, empty: Services) -> None:
    """Turn about, so that both meet the same noise."""
    spans: dict[str, list[float]] = {"full": [], "empty": []}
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
            await time_reading(full, options.players)
            await time_moves(full, empty)


if __name__ == "__main__":
    asyncio.run(main())
