"""The fault run: many games under injected faults and kill -9, each checked against a model."""

import asyncio
import itertools
import time
from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

import psutil

from bot.playground.faults import Fault
from bot.playground.stand_in import StandIn
from bot.playground.world import Channel
from bot.services.outbox import CLAIM_SECONDS
from bot.storage.opening import opened
from harness.faults_player import Player, Venue
from harness.rig import BotProcess, locked, stock_pool

PLAYERS_AT_ONCE = 24
REQUEST_FAULT_RATE, SLOW_SECONDS = 0.008, 2.0
OTHER_FAULTS = ("worker killed", "database locked", "disk full", "gateway dropped", "session lost")


class Plan(NamedTuple):
    seed: int = 1
    interactions: int = 10_000
    kills: int = 50
    other_faults: int = 40
    servers: int = 50
    await_posts: bool = True
    """A post that a killed process had claimed stays owed for two minutes."""


class Outcome(NamedTuple):
    wrongs: list[str]
    counts: Counter[str]


class Run:
    def __init__(self, plan: Plan, venue: Venue, bot: BotProcess, channels: list[Channel]) -> None:
        self.plan, self.venue, self.bot, self.channels = plan, venue, bot, channels
        self._names = itertools.count(1)

    async def play(self) -> None:
        rates = {fault.value: REQUEST_FAULT_RATE for fault in Fault}
        faults = self.venue.discord.faults
        faults.delay = SLOW_SECONDS
        faults.at_random(seed=self.plan.seed, only="", **rates)
        async with asyncio.TaskGroup() as group:
            for number in range(PLAYERS_AT_ONCE):
                group.create_task(self._keep_playing(Random(f"{self.plan.seed} player {number}")))
            for number, channel in enumerate(self.channels):
                group.create_task(self._ask_for_posts(channel, number / len(self.channels)))
            await self._do_harm(Random(self.plan.seed))
            await self._reached(1)
            self.venue.closing = True
        self.venue.counts.update({f"request: {name}": n for name, n in faults.injected.items()})

    async def check(self) -> None:
        model, began = self.venue.model, time.monotonic()
        while (owed := await self._owed()) and self.plan.await_posts:
            if time.monotonic() - began > 3 * CLAIM_SECONDS:
                model.wrongs.append(f"posts are still owed to {owed}")
                break
            await asyncio.sleep(1)
        for channel in self.channels:
            assert channel.guild
            posts = sum(message.origin is None for message in channel.messages)
            self.venue.counts["posts"] += posts
            if posts > 1 or not (posts or channel.guild.id in owed):
                model.wrongs.append(f"{channel.guild.name} has {posts} daily posts")
            model.check_shares(channel.messages)
        async with self.venue.database.reading() as db:
            await model.check_stored(db)
        if "Traceback" in self.bot.log:
            model.wrongs.append(self.bot.log[self.bot.log.index("Traceback") - 200 :][:4000])
        self.venue.counts["boards checked"] = model.boards_checked

    async def _owed(self) -> set[int]:
        async with self.venue.database.snapshot() as db:
            unqueued = await db.column("SELECT guild_id FROM servers WHERE queued_day = ''")
            return {*unqueued, *await db.column("SELECT guild_id FROM posts")}

    async def _keep_playing(self, rng: Random) -> None:
        while not self.venue.closing:
            name = f"Player {next(self._names)}"
            await Player(self.venue, rng.choice(self.channels), name, rng).play()

    async def _ask_for_posts(self, channel: Channel, share: float) -> None:
        discord = self.venue.discord
        admin = discord.seat(discord.add_user("Admin"), channel, admin=True)
        await self._reached(share)
        await self.venue.insist(lambda: admin.command("admin channel"), "will go to")

    async def _reached(self, share: float) -> None:
        while self.venue.counts["answered"] < share * self.plan.interactions:
            await asyncio.sleep(0.01)

    async def _do_harm(self, rng: Random) -> None:
        others = itertools.islice(itertools.cycle(OTHER_FAULTS), self.plan.other_faults)
        harms = ["kill -9"] * self.plan.kills + list(others)
        for share, harm in sorted((rng.random(), harm) for harm in harms):
            await self._reached(share)
            # However close two harms fall, the second meets a bot that is at work.
            answered = self.venue.counts["answered"] + rng.randint(5, 30)
            await self._reached(answered / self.plan.interactions)
            self.venue.counts[harm] += await self._harm(harm, rng.uniform(0.5, 6))

    async def _harm(self, harm: str, seconds: float) -> bool:
        """False if there was nothing to do it to."""
        match harm:
            case "kill -9":
                await self.bot.kill_and_restart()
            case "worker killed":
                workers = self.bot.workers()
                for worker in workers:
                    with suppress(psutil.NoSuchProcess):
                        worker.kill()
                return bool(workers)
            case "database locked":
                async with locked(self.venue.database):
                    await asyncio.sleep(seconds)
            case "disk full":
                if self.venue.database.name.startswith("postgresql"):
                    return False
                async with self.bot.disk_full():
                    await asyncio.sleep(seconds / 3)
            case _:
                await self.venue.discord.drop_gateway(resumable=harm == "gateway dropped")
        return True


async def run(plan: Plan, url: str) -> Outcome:
    async with StandIn() as discord, opened(url) as database:
        await stock_pool(database)
        guilds = [discord.add_guild(f"Server {number}") for number in range(plan.servers)]
        channels = [discord.add_channel(guild, "general") for guild in guilds]
        venue = Venue(discord, database)
        discord.history.watchers.append(venue.model.watch)
        # A deferred answer whose bot was killed never comes.
        discord.patience = 12
        async with BotProcess(discord, url) as bot:
            await bot.ready()
            running = Run(plan, venue, bot, channels)
            await running.play()
            await running.check()
        return Outcome(venue.model.wrongs, venue.counts)
