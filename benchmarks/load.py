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
from bot.playground.stand_in.server import StandIn
from bot.storage.db.database import Database
from bot.storage.db.opening import opened
from harness.rig import (
    BotProcess,
    SkippingClock,
    known_wins,
    own_posts,
    scratch_database,
    stock_pool,
)

PERIOD, SERVERS = 4.0, 100
# The sizes of the two overloads, as multiples of the number of players.
CROWD, BURST = 5, 2.5
# Of every ten players: two play puzzles. One of those, and three others, begin with a daily.
PUZZLERS, RANKED = (0, 5), (0, 1, 2, 3)
COST_TARGET, P99_TARGET, MEMORY_TARGET = 0.55, 0.25, 150
# MB gained after the first fifth of the presses, and a late press's cost over an early one's.
GROWTH_TARGET, LATE_TARGET = 5, 1.25
GERMAN_TARGET, GERMAN_BLOCK = 1.05, 25
PARTS = ("steady", "late", "german", "memory", "overload", "season")


class Run:
    def __init__(
        self,
        options: Namespace,
        discord: StandIn,
        bots: list[BotProcess],
        database: Database,
        crowd: list[Presser],
    ) -> None:
        self.options, self.discord, self.bots, self.database = options, discord, bots, database
        self.crowd, self.players = crowd, crowd[: options.players]
        self.targets = Targets()

    async def steady(self) -> None:
        """Each player presses every few seconds, while the pool is being filled."""
        await self._flat_out(5 * len(self.players))
        tally, times = Tally(), round(self.options.seconds / PERIOD)
        stored, cpu = await self._deals(), self._cpu_seconds()
        await asyncio.gather(*(each.press_every(PERIOD, times, tally) for each in self.players))
        cost = (self._cpu_seconds() - cpu) / tally.presses
        built, save = await self._deals() - stored, mean(map(_default_save, tally.pictures))
        print(f"steady: {dict(tally.outcomes)}, while {built} deals and puzzles were built")
        print(f"  CPU a press {cost * 1000:.2f} ms; default RGB PNG save {save * 1000:.2f} ms")
        print(f"  median {tally.percentile(0.5) * 1000:.0f} ms, most {max(tally.seconds):.3f} s")
        self.targets.judge("CPU a press / save", cost / save, COST_TARGET)
        self.targets.judge("p99 seconds", tally.percentile(0.99), P99_TARGET)
        self.targets.judge("presses without a board", tally.presses - tally.outcomes["at once"], 0)

    async def late(self) -> None:
        """Draws 1 to 100 of a game of Unlimited against draws 2,001 to 2,100, in turns."""
        player, spent, tally = await self._newcomer("en-US"), {0: 0.0, 2000: 0.0}, Tally()
        for win in [win for win in known_wins() if win.rules.redeals][: self.options.games]:
            for played in spent:
                await player.start(win._replace(moves=(DRAW,) * (played + 100)))
                await player.skip(played)
                cpu = self._cpu_seconds()
                while player.moves:
                    await player.press(tally)
                spent[played] += self._cpu_seconds() - cpu
        early, late = (seconds / tally.presses * 2000 for seconds in spent.values())
        print(f"late: CPU a press {early:.2f} ms early, {late:.2f} ms after 2,000 moves")
        self.targets.judge("late / early", late / early, LATE_TARGET)

    async def german(self) -> None:
        """Two players win the same games, one in English and one in German, in turns."""
        pair = [await self._newcomer(locale) for locale in ("en-US", "de")]
        spent, tally, rng = dict.fromkeys(pair, 0.0), Tally(), Random(0)
        for win in rng.choices(known_wins(), k=2 * self.options.games):
            for player in pair:
                await player.start(win)
            if len({player.board.content for player in pair}) == 1:
                raise SystemExit("The bot did not answer in German")
            while pair[0].moves:
                # Whoever comes second finds parts of the picture cached, so they take turns.
                pair.reverse()
                for player in pair:
                    cpu = self._cpu_seconds()
                    for _ in player.moves[:GERMAN_BLOCK]:
                        await player.press(tally)
                    spent[player] += self._cpu_seconds() - cpu
        english, german = (seconds / tally.presses * 2000 for seconds in spent.values())
        print(f"german: CPU a press {english:.2f} ms in English, {german:.2f} ms in German", end="")
        print(f", over {tally.presses // 2:,} presses each")
        self.targets.judge("German / English", german / english, GERMAN_TARGET)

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
        await _seat(self.crowd[len(self.players) :])
        for name, size, period, times in (("overload", CROWD, PERIOD, 6), ("burst", BURST, 0, 1)):
            tally, players = Tally(), self.crowd[: round(size * len(self.players))]
            await asyncio.gather(*(each.press_every(period, times, tally) for each in players))
            print(f"{name}: {dict(tally.outcomes)}")
            print(f"  slowest acknowledgement {max(tally.acknowledged):.2f} s", end="; ")
            print(f"slowest answer {max(tally.seconds):.2f} s; {self._megabytes():.1f} MB")
            self.targets.judge("missed deadlines", tally.outcomes["missed"], 0)

    async def season(self) -> None:
        """The month ends under steady load, and every player has left a daily unfinished."""
        channels = {each.seat.channel.guild.id: each.seat.channel for each in self.players}.values()
        for channel in channels:
            admin = self.discord.seat(self.discord.add_user("Admin"), channel, admin=True)
            await admin.command("admin channel")
        for player in self.players:
            await player.abandon_a_daily()
        await self.discord.wait_until(lambda: all(own_posts(each)[0] for each in channels))

        async def announced() -> float:
            while not all(own_posts(channel)[1] for channel in channels):
                await asyncio.sleep(0.1)
            return time.monotonic() - began

        self.discord.world.clock.skip_to_next_month()
        tally, times, began = Tally(), round(self.options.seconds / 2 / PERIOD), time.monotonic()
        seconds, *_ = await asyncio.gather(
            asyncio.wait_for(announced(), 300),
            *(each.press_every(PERIOD, times, tally) for each in self.players),
        )
        print(f"season: {dict(tally.outcomes)}; {len(channels)} servers told in {seconds:.0f} s")
        print(f"  p99 {tally.percentile(0.99) * 1000:.0f} ms, most {max(tally.seconds):.3f} s")
        self.targets.judge("missed deadlines", tally.outcomes["missed"], 0)
        twice = sum(len(own_posts(channel)[1]) > 1 for channel in channels)
        self.targets.judge("servers told twice", twice, 0)

    async def _newcomer(self, locale: str) -> Presser:
        user, channel = self.discord.add_user("Newcomer"), self.players[0].seat.channel
        player = Presser(self.discord.seat(user, channel, locale=locale), self.database, Random(0))
        await player.sit_down()
        return player

    async def _flat_out(self, presses: int) -> Tally:
        tally = Tally()
        idle = list(self.players)

        async def keep_pressing() -> None:
            while tally.presses < presses:
                await (player := idle.pop(0)).press(tally)
                idle.append(player)

        await asyncio.gather(*(keep_pressing() for _ in range(min(8 * len(self.bots), len(idle)))))
        return tally

    async def _deals(self) -> int:
        query = "SELECT count(*) FROM deals WHERE solution <> ''"
        async with self.database.reading() as db:
            return int(await db.value(query))

    def _cpu_seconds(self) -> float:
        return sum(bot.cpu_seconds() for bot in self.bots)

    def _megabytes(self) -> float:
        """The memory of the largest process."""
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
        StandIn(clock=SkippingClock()) as discord,
        scratch_database(options.postgres) as url,
        opened(url) as database,
    ):
        shards = discord.shard_count = options.processes
        guilds = [discord.add_guild(f"Server {n}", shard=n % shards) for n in range(SERVERS)]
        crowd = []
        for number in range(CROWD * options.players):
            channel = discord.add_channel(guilds[number % len(guilds)], f"table-{number}")
            seat = discord.seat(discord.add_user(f"Player {number}"), channel)
            tastes = number % 10 in PUZZLERS, number % 10 in RANKED
            crowd.append(Presser(seat, database, Random(number), *tastes))
        players = crowd[: options.players]
        await store_games(database, options.stored, [each.seat.user.id for each in players])
        await stock_pool(database, puzzles=options.puzzles)
        print(f"{options.stored:,} stored games in {url.partition(':')[0]}; processes: {shards}")
        # The pool never fills, so building never stops. No person presses as fast as this run does.
        settings = {"POOL_SIZE": "100000", "LIMIT_PRESSES_PER_MINUTE": "100000"}
        bots = [
            BotProcess(discord, url, SHARD_COUNT=str(shards), SHARD_IDS=str(shard), **settings)
            for shard in range(shards)
        ]
        async with AsyncExitStack() as running:
            for bot in bots:
                await running.enter_async_context(bot)
                await bot.ready()
            await _seat(players)
            run = Run(options, discord, bots, database, crowd)
            for part in sorted(options.parts, key=PARTS.index):
                await getattr(run, part)()
        return run.targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--games", type=int, default=6, help="scales the parts late and german")
    parser.add_argument("--puzzles", type=int, default=40, help="stocked of each game and grade")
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
