"""A rush of newcomers who all type `/play`, on a bot with default settings and a new database.

Run as `python -m benchmarks.rush`, which needs the `test` extra. It exits 1 if a target is missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from random import Random

from benchmarks.load_players import Tally, Targets
from bot.cli.wiring import spare_collector
from bot.config import Settings
from bot.playground.seat import Seat
from bot.playground.stand_in import NoAnswer, StandIn
from bot.storage.opening import opened
from harness.rig import BotProcess, final, scratch_database, solution_of

P99_TARGET = 3.0


async def arrive(seat: Seat, delay: float, tally: Tally) -> bool:
    """Whether the newcomer got a board."""
    await asyncio.sleep(delay)
    began = time.perf_counter()
    try:
        message = await final(seat, seat.command("play"))
    except (NoAnswer, TimeoutError):
        tally.outcomes["no answer"] += 1
        return False
    tally.seconds.append(time.perf_counter() - began)
    tally.outcomes["board" if message.attachments else message.content] += 1
    return bool(message.attachments)


async def export_meanwhile(seat: Seat, delay: float) -> bool:
    await asyncio.sleep(delay)
    return bool((await final(seat, seat.command("privacy export"))).attachments)


async def measure(options: Namespace) -> bool:
    async with (
        StandIn() as discord,
        scratch_database(options.postgres) as url,
        opened(url) as database,
    ):
        guild, rng, tally = discord.add_guild("Server"), Random(1), Tally()
        channel = discord.add_channel(guild, "general")
        onlooker, *seats = (
            discord.seat(discord.add_user(f"Player {number}"), channel)
            for number in range(options.players + 1)
        )
        async with BotProcess(discord, url, POOL_SIZE=str(Settings().pool_size)) as bot:
            await bot.ready()
            await asyncio.sleep(options.uptime)
            spare_collector()
            exported, *served = await asyncio.gather(
                export_meanwhile(onlooker, options.within / 2),
                *(arrive(seat, rng.uniform(0, options.within), tally) for seat in seats),
            )
        players = [seat.user.id for seat, got in zip(seats, served, strict=True) if got]
        records = [await solution_of(database, player) for player in players]

    print(f"{options.players} newcomers within {options.within:g} s, {options.uptime:g} s after")
    print(f"the start: {dict(tally.outcomes)}, of {len({each.deck for each in records})} deals")
    print(f"  median {tally.percentile(0.5):.2f} s, most {max(tally.seconds):.2f} s")
    targets, winnable = Targets(), sum(record.end.view.is_won for record in records)
    targets.judge("newcomers without a winnable board", options.players - winnable, 0)
    targets.judge("p99 seconds", tally.percentile(0.99), P99_TARGET)
    targets.judge("exports refused meanwhile", not exported, 0)
    return targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--within", type=float, default=5, help="seconds in which they arrive")
    parser.add_argument("--uptime", type=float, default=60, help="seconds before the first")
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    return 0 if asyncio.run(measure(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
