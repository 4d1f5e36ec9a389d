"""A rush of newcomers who all type `/play`, on a bot with default settings and a new database.
Then one player exports thousands of games.

Run as `python -m benchmarks.rush`, which needs the `test` extra. It exits 1 if a target is missed.
"""

import asyncio
import http.client
import socket
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from random import Random
from threading import Event

from benchmarks.load_players import Tally, Targets, store_games
from bot.cli.wiring import spare_collector
from bot.config import Settings
from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from bot.storage.db.opening import opened
from harness.rig import BotProcess, final, scratch_database, solution_of

P99_TARGET, HOLD_TARGET = 3.0, 0.05
EXPORTS, PROBE_GAP = 3, 0.001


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


async def longest_hold(seat: Seat, port: int) -> float:
    """The longest that the bot's event loop is held while it exports the player's data.

    This is an upper bound: the slowest of a stream of requests to the bot's metrics port, for a
    page that does not exist. They come from a thread, so that they need not wait for the stand-in.
    """
    done, seconds = Event(), []

    def probe() -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            while not done.wait(PROBE_GAP):
                began = time.perf_counter()
                connection.request("GET", "/nothing")
                connection.getresponse().read()
                seconds.append(time.perf_counter() - began)

    probing = asyncio.create_task(asyncio.to_thread(probe))
    try:
        assert await export_meanwhile(seat, 0.1)
    finally:
        done.set()
        await probing
    return max(seconds)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def measure(options: Namespace) -> bool:
    async with (
        StandIn() as discord,
        scratch_database(options.postgres) as url,
        opened(url) as database,
    ):
        guild, rng, tally = discord.add_guild("Server"), Random(1), Tally()
        channel = discord.add_channel(guild, "general")
        onlooker, veteran, *seats = (
            discord.seat(discord.add_user(f"Player {number}"), channel)
            for number in range(options.players + 2)
        )
        port = _free_port()
        settings = {"POOL_SIZE": str(Settings().pool_size), "METRICS_PORT": str(port)}
        async with BotProcess(discord, url, **settings) as bot:
            await bot.ready()
            await asyncio.sleep(options.uptime)
            spare_collector()
            exported, *served = await asyncio.gather(
                export_meanwhile(onlooker, options.within / 2),
                *(arrive(seat, rng.uniform(0, options.within), tally) for seat in seats),
            )
            # Only now, or the newcomers could have been given these games' deals.
            await store_games(database, options.exported, [veteran.user.id], own_every=1)
            spare_collector()
            holds = [await longest_hold(veteran, port) for _ in range(EXPORTS)]
        players = [seat.user.id for seat, got in zip(seats, served, strict=True) if got]
        records = [await solution_of(database, player) for player in players]

    print(f"{options.players} newcomers within {options.within:g} s, {options.uptime:g} s after")
    print(f"the start: {dict(tally.outcomes)}, of {len({each.deck for each in records})} deals")
    print(f"  median {tally.percentile(0.5):.2f} s, most {max(tally.seconds):.2f} s")
    targets, winnable = Targets(), sum(record.end.view.is_won for record in records)
    targets.judge("newcomers without a winnable board", options.players - winnable, 0)
    targets.judge("p99 seconds", tally.percentile(0.99), P99_TARGET)
    targets.judge("exports refused meanwhile", not exported, 0)
    print(f"{EXPORTS} exports of {options.exported:,} games held the event loop for at most")
    print(" ", *(f"{hold * 1000:.0f}" for hold in holds), "ms")
    targets.judge("longest hold in seconds", max(holds), HOLD_TARGET)
    return targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--within", type=float, default=5, help="seconds in which they arrive")
    parser.add_argument("--uptime", type=float, default=60, help="seconds before the first")
    parser.add_argument("--exported", type=int, default=5000, help="games in the export")
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    return 0 if asyncio.run(measure(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
