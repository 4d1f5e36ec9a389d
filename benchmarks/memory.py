"""The memory of the bot and all its workers: idle with a full pool, and through reviews.

Run as `python -m benchmarks.memory`, which needs Linux and the `test` extra. It exits 1 if a target
is missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Awaitable
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

import psutil

from benchmarks.load_players import Targets
from bot.analysis.difficulty import GRADES
from bot.config import Settings
from bot.engine.rules import ALL_RULES
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from bot.services.calendar import Calendar
from bot.services.context import Context
from bot.services.deals import dealing
from bot.storage.db.database import Database
from bot.storage.db.opening import opened
from harness.deals import quick_deal
from harness.rig import BotProcess, final, scratch_database, stock_pool

IDLE_TARGET, REVIEW_TARGET = 130, 210
SAMPLE_SECONDS = 0.1
# Shuffles of Alternations that the solver does not settle, so each review uses all that it may.
HARD_SEEDS = ("memory 1", "memory 2", "memory 3", "memory 4")


class Usage(NamedTuple):
    """Megabytes. `shared_out` is PSS, which splits a library among all that have it loaded."""

    shared_out: float
    alone: float
    processes: int

    def __str__(self) -> str:
        return (
            f"{self.shared_out:.0f} MB in {self.processes} processes "
            f"({self.alone:.0f} MB if no other program shared its libraries)"
        )


def usage(bot: BotProcess) -> Usage:
    own, others = bot.process.memory_full_info(), []
    for child in bot.process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            others.append(child.memory_full_info())
    shared_out = own.pss + sum(each.pss for each in others)
    alone = own.rss + sum(each.uss for each in others)
    return Usage(shared_out / 1e6, alone / 1e6, 1 + len(others))


async def most_during(work: Awaitable[object], bot: BotProcess) -> Usage:
    task, most = asyncio.ensure_future(work), usage(bot)
    while not task.done():
        await asyncio.wait([task], timeout=SAMPLE_SECONDS)
        most = max(most, usage(bot))
    task.result()
    return most


async def fill_pool(database: Database, size: int) -> None:
    """With spares, since the dailies take theirs from the pool."""
    await stock_pool(database, each=2 * size, puzzles=2 * size)
    rng = Random(1)
    context = Context(database, time.time, rng, Calendar(ZoneInfo("UTC")))
    async with database.transaction() as db:
        for rules, grade, _ in product(ALL_RULES, GRADES, range(size)):
            await dealing.store(db, context, rules, grade, quick_deal(rules, grade, rng), True)
        # Otherwise a worker would be busy rating the puzzles, and the bot would not be idle.
        await db.execute("UPDATE deals SET measured = 1 WHERE puzzle = 1")


async def review_shuffle(seat: Seat, seed: str) -> None:
    board = await final(seat, seat.command("play", game="alternations", seed=seed))
    await final(seat, seat.press(board, "Draw"))
    # So that the worker for hints is running too.
    await final(seat, seat.command("hint"))
    await final(seat, seat.press(await final(seat, seat.command("resign")), "Yes, resign"))
    origin = (await seat.command("review")).interaction.origin
    review = await seat.wait_for(
        lambda new: new.origin == origin and not new.content.endswith("…"), seconds=600
    )
    print(f"  {seed}: {' '.join(review.text.split())[:150]}")


async def measure(options: Namespace) -> bool:
    size, targets = Settings().pool_size, Targets()
    async with StandIn() as discord, scratch_database(options.postgres) as url:
        async with opened(url) as database:
            await fill_pool(database, size)
        channel = discord.add_channel(discord.add_guild("Server"), "general")
        seats = [discord.seat(discord.add_user(seed), channel) for seed in HARD_SEEDS]
        settings = {"POOL_SIZE": str(size), "WORKER_PROCESSES": str(options.workers)}
        async with BotProcess(discord, url, **settings) as bot:
            await bot.ready()
            await asyncio.sleep(options.rest)
            print(f"Idle with a full pool: {(idle := usage(bot))}")
            targets.judge("MB", idle.shared_out, IDLE_TARGET)
            reviews = asyncio.gather(*map(review_shuffle, seats, HARD_SEEDS))
            print(f"The most through four reviews: {(busy := await most_during(reviews, bot))}")
            targets.judge("MB", busy.shared_out, REVIEW_TARGET)
            await asyncio.sleep(options.rest)
            print(f"Idle again: {usage(bot)}")
    return targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--workers", type=int, default=Settings().worker_processes, help="WORKER_PROCESSES"
    )
    parser.add_argument("--rest", type=float, default=20, help="idle seconds before measuring")
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    return 0 if asyncio.run(measure(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
