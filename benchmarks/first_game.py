"""The first games on a new database, asked for the moment that a bot with default settings is up.

Run as `python -m benchmarks.first_game`, which needs the `test` extra. It exits 1 if a target is
missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser

from benchmarks.load_players import Targets
from bot.config import Settings
from bot.engine.rules import VARIANTS
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from harness.rig import BotProcess, final, scratch_database

SECONDS_TARGET = 1.0


async def seconds_to_board(seat: Seat, command: str, **options: str) -> float:
    began = time.perf_counter()
    message = await final(seat, seat.command(command, **options))
    assert message.attachments, message.content
    return time.perf_counter() - began


async def measure(postgres: str | None) -> bool:
    targets = Targets()
    async with StandIn() as discord, scratch_database(postgres) as url:
        discord.patience = 300
        channel = discord.add_channel(discord.add_guild("Server"), "general")
        seat = discord.seat(discord.add_user("Newcomer"), channel)
        async with BotProcess(discord, url, POOL_SIZE=str(Settings().pool_size)) as bot:
            await bot.ready()
            ready = time.perf_counter()
            for game in VARIANTS:
                seconds = await seconds_to_board(seat, "play", game=game)
                targets.judge(f"seconds to the first /play of {game}", seconds, SECONDS_TARGET)
            seconds = await seconds_to_board(seat, "puzzle", difficulty="easy")
            targets.judge("seconds to the first practice puzzle", seconds, SECONDS_TARGET)
            await seconds_to_board(seat, "daily", game="puzzle")
            print(f"The daily puzzle was shown {time.perf_counter() - ready:.1f} s after the start")
    return targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    return 0 if asyncio.run(measure(parser.parse_args().postgres)) else 1


if __name__ == "__main__":
    sys.exit(main())
