"""The bot under load, as a process of its own, through real sockets.

Run as `python -m benchmarks.load`, which needs the `test` extra. It exits 1 if a target is missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack
from io import BytesIO
from random import Random
from statistics import mean

from PIL import Image

from benchmarks.load_players import Presser, Tally, Targets, store_games
from bot.cli.wiring import spare_collector
from bot.engine.moves import DRAW
from bot.playground.stand_in import StandIn
from bot.storage.database import Database
from bot.storage.opening import opened
from harness.rig import BotProcess, known_wins, scratch_database

PLAYERS, PERIOD = 200, 4.0
CROWD, BURST = 1000, 500
COST_TARGET, P99_TARGET, MEMORY_TARGET = 0.55, 0.25, 150
# What counts as flat, in MB after the first fifth of the presses, and as the same cost.
GROWTH_TARGET, LATE_TARGET = 5, 1.25
PARTS = ("steady", "late", "memory", "overload")


class Run:
    def __init__(
        self, options: Namespace, bots: list[BotProcess], database: Database, players: list[Presser]
    ) -> None:
        self.options, self.bots, self.database, self.players = options, bots, database, players
        self.targets = Targets()

    async def steady(self) -> None:
        """Each player presses every few seconds, while the pool is being filled."""
        await self._flat_out(1000)
        tally, times = Tally(), round(self.options.seconds / PERIOD)
        pooled, cpu = await self._deals(), self._cpu_seconds()
        players = self.players[:PLAYERS]
        await asyncio.gather(*(each.press_every(PERIOD, times, tally) for each in players))
        cost = (self._cpu_seconds() - cpu) / tally.presses
        built, save = await self._deals() - pooled, mean(map(_default_save, tally.pictures))
        print(f"steady: {dict(tally.outcomes)}, while {built} deals were built")
        print(f"  CPU a press {cost * 1000:.2f} ms; default RGB PNG save {save * 1000:.2f} ms")
        print(f"  median {tally.percentile(0.5) * 1000:.0f} ms, most {max(tally.seconds):.3f} s")
        self.targets.judge("CPU a press / save", cost / save, COST_TARGET)
        self.targets.judge("p99 seconds", tally.percentile(0.99), P99_TARGET)
        self.targets.judge("presses without a board", tally.presses - tally.outcomes["at once"], 0)

    async def late(self) -> None:
        """Draws 1 to 100 of a game of Unlimited beside draws 2,001 to 2,100, turn about."""
        player, spent, tally = self.players[0], {0: 0.0, 2000: 0.0}, Tally()
        for win in [win for win in known_wins() if win.rules.redeals][:6]:
            for played in spent:
                await player.start(win._replace(moves=(DRAW,) * (played + 100)), played)
                cpu = self._cpu_seconds()
                while player.moves:
                    await player.press(tally)
                spent[played] += self._cpu_seconds() - cpu
        early, late = (seconds / tally.presses * 2000 for seconds in spent.values())
        print(f"late: CPU a press {early:.2f} ms early, {late:.2f} ms after 2,000 moves")
        self.targets.judge("late / early", late / early, LATE_TARGET)

    async def memory(self) -> None:
        began, sizes, missed = time.monotonic(), [], 0
        for _ in range(10):
            missed += (await self._flat_out(self.options.presses // 10)).outcomes["missed"]
            sizes.append(self._megabytes())
        rate = self.options.presses / (time.monotonic() - began)
        print(f"memory: {self.options.presses:,} presses flat out, {rate:.0f} a second")
        print("  MB after each tenth:", *(f"{size:.1f}" for size in sizes))
        self.targets.judge("most MB", max(sizes), MEMORY_TARGET)
        self.targets.judge("growth in MB", sizes[-1] - sizes[1], GROWTH_TARGET)
        self.targets.judge("missed deadlines", missed, 0)

    async def overload(self) -> None:
        """More presses than one process can draw, and then many at one moment."""
        await _seat(self.players[PLAYERS:])
        for name, count, period, times in (("overload", CROWD, PERIOD, 6), ("burst", BURST, 0, 1)):
            tally, players = Tally(), self.players[:count]
            await asyncio.gather(*(each.press_every(period, times, tally) for each in players))
            print(f"{name}: {dict(tally.outcomes)}")
            print(f"  slowest acknowledgement {max(tally.acknowledged):.2f} s", end="; ")
            print(f"slowest answer {max(tally.seconds):.2f} s; {self._megabytes():.1f} MB")
            self.targets.judge("missed deadlines", tally.outcomes["missed"], 0)

    async def _flat_out(self, presses: int) -> Tally:
        tally = Tally()
        idle = self.players[:PLAYERS]

        async def keep_pressing() -> None:
            while tally.presses < presses:
                await (player := idle.pop(0)).press(tally)
                idle.append(player)

        await asyncio.gather(*(keep_pressing() for _ in range(8 * len(self.bots))))
        return tally

    async def _deals(self) -> int:
        query = "SELECT (SELECT count(*) FROM deals WHERE pooled = 1) + count(*) FROM rounds"
        async with self.database.reading() as db:
            return int(await db.value(query))

    def _cpu_seconds(self) -> float:
        return sum(bot.cpu_seconds() for bot in self.bots)

    def _megabytes(self) -> float:
        """Of the largest process."""
        return max(bot.megabytes() for bot in self.bots)


def _default_save(png: bytes) -> float:
    picture = Image.open(BytesIO(png)).convert("RGB")
    began = time.thread_time()
    picture.save(BytesIO(), "PNG")
    return time.thread_time() - began


async def _seat(players: list[Presser]) -> None:
    for start in range(0, len(players), 8):
        await asyncio.gather(*(each.sit_down() for each in players[start : start + 8]))
    # The stand-in's own pauses for collection would be counted against the bot.
    spare_collector()


async def measure(options: Namespace) -> bool:
    async with (
        StandIn() as discord,
        scratch_database(options.postgres) as url,
        opened(url) as database,
    ):
        shards = discord.shard_count = options.processes
        guilds = [discord.add_guild(f"Server {n}", shard=n % shards) for n in range(100)]
        players = []
        for number in range(CROWD):
            channel = discord.add_channel(guilds[number % len(guilds)], f"table-{number}")
            seat = discord.seat(discord.add_user(f"Player {number}"), channel)
            players.append(Presser(seat, Random(number)))
        await store_games(database, options.stored, [p.seat.user.id for p in players[:PLAYERS]])
        print(f"{options.stored:,} stored games in {url.partition(':')[0]}; processes: {shards}")
        # The pool never fills, so deals are being built throughout. Flat out is beyond a person.
        settings = {"POOL_SIZE": "100000", "LIMIT_PRESSES_PER_MINUTE": "100000"}
        bots = [
            BotProcess(discord, url, SHARD_COUNT=str(shards), SHARD_IDS=str(shard), **settings)
            for shard in range(shards)
        ]
        async with AsyncExitStack() as running:
            for bot in bots:
                await running.enter_async_context(bot)
                await bot.ready()
            await _seat(players[:PLAYERS])
            run = Run(options, bots, database, players)
            for part in options.parts:
                await getattr(run, part)()
        return run.targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--stored", type=int, default=10_000, help="games stored beforehand")
    parser.add_argument("--seconds", type=float, default=60, help="of steady load")
    parser.add_argument("--presses", type=int, default=50_000, help="over which memory is watched")
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    parser.add_argument("--processes", type=int, default=1, help="bots, with a shard each")
    options = parser.parse_args()
    if options.processes > 1 and not options.postgres:
        parser.error("several processes need --postgres")
    return 0 if asyncio.run(measure(options)) else 1


if __name__ == "__main__":
    sys.exit(main())
