"""The fault run: many games under injected faults and kill -9, each checked against a model."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress
from random import Random
from typing import NamedTuple

import psutil
from aiohttp import ClientSession

from bot.playground.stand_in.server import StandIn
from bot.playground.stand_in.world import Channel
from bot.storage.db.opening import opened
from harness.faults_player import Player, Venue
from harness.faults_posts import Posts
from harness.faults_race import run_race
from harness.faults_web import WebPlayer
from harness.rig import BotProcess, SkippingClock, locked, stock_pool
from harness.web import free_web_url

PLAYERS_AT_ONCE, IN_BROWSERS = 24, 6
# About as many answers as the other players get during one race.
RACE_ANSWERS = 500
OTHER_FAULTS = ("worker killed", "database locked", "disk full", "gateway dropped", "session lost")
_ALWAYS_PLAYED = ("puzzles, daily", "puzzles, casual", "slips")


class Plan(NamedTuple):
    seed: int = 1
    interactions: int = 10_000
    kills: int = 50
    other_faults: int = 40
    servers: int = 50
    season_kills: int = 10
    """The most kills while the season is being closed and announced."""


class Outcome(NamedTuple):
    wrongs: list[str]
    counts: Counter[str]


class Run:
    def __init__(self, plan: Plan, venue: Venue, bot: BotProcess, channels: list[Channel]) -> None:
        self.plan, self.venue, self.bot, self.channels = plan, venue, bot, channels
        self._names = itertools.count(1)

    async def play(self) -> None:
        self.venue.spoil_requests(self.plan.seed)
        async with ClientSession() as http, asyncio.TaskGroup() as group:
            for number in range(PLAYERS_AT_ONCE):
                rng = Random(f"{self.plan.seed} player {number}")
                group.create_task(self._keep_playing(rng, http if number < IN_BROWSERS else None))
            for number, channel in enumerate(self.channels):
                group.create_task(self._ask_for_posts(channel, number / len(self.channels)))
            group.create_task(self._keep_racing(Random(f"{self.plan.seed} races")))
            await self._do_harm(Random(self.plan.seed))
            await self._reached(1)
            # Chance may have left something out of a short run.
            while not all(self._played()[each] for each in _ALWAYS_PLAYED):
                await asyncio.sleep(0.1)
            self.venue.closing = True

    async def check_games(self) -> None:
        async with self.venue.database.reading() as db:
            await self.venue.model.check_stored(db)

    def finish(self) -> None:
        """Check the shares and the bot's log, and complete the counts."""
        model, counts, log = self.venue.model, self.venue.counts, self.bot.log
        for channel in self.channels:
            model.check_shares(channel.messages)
        if "Traceback" in log:
            model.wrongs.append(log[max(log.index("Traceback") - 200, 0) :][:4000])
        injected = self.venue.discord.faults.injected
        counts.update({f"request: {name}": count for name, count in injected.items()})
        counts["boards checked"] = model.boards_checked
        counts.update(self._played())

    def _played(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for ledger in self.venue.model.ledgers.values():
            if ledger.versions:
                kind = "puzzles" if ledger.puzzle else "deals"
                where = "daily" if ledger.ranked else "in a race" if ledger.racing else "casual"
                counts[f"{kind}, {where}"] += 1
                counts[f"ending: {ledger.now.status}"] += 1
                counts["slips"] += len(ledger.now.slips)
        return counts

    async def _keep_playing(self, rng: Random, http: ClientSession | None) -> None:
        while not self.venue.closing:
            who = self.venue, rng.choice(self.channels), f"Player {next(self._names)}", rng
            await (WebPlayer(*who, http) if http else Player(*who)).play()

    async def _keep_racing(self, rng: Random) -> None:
        """None begins late in the run, which would have to wait for it."""
        counts = self.venue.counts
        while not counts["races"] or counts["answered"] < self.plan.interactions - RACE_ANSWERS:
            await run_race(self.venue, next(self._names), rng)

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
            # Wait for a few more answers, so that each fault hits a bot that is working.
            answered = self.venue.counts["answered"] + rng.randint(5, 30)
            await self._reached(answered / self.plan.interactions)
            self.venue.counts[harm] += await self._harm(harm, rng.uniform(0.5, 6))

    async def _harm(self, harm: str, seconds: float) -> bool:
        """Cause one fault. False if it does not apply just now."""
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
    clock = SkippingClock()
    async with StandIn(clock=clock) as discord, opened(url) as database:
        await stock_pool(database)
        guilds = [discord.add_guild(f"Server {number}") for number in range(plan.servers)]
        channels = [discord.add_channel(guild, "general") for guild in guilds]
        venue = Venue(discord, database)
        discord.history.watchers.append(venue.model.watch)
        # A deferred answer whose bot was killed never comes.
        discord.patience = 12
        async with BotProcess(discord, url, WEB_URL=free_web_url()) as bot:
            await bot.ready()
            running = Run(plan, venue, bot, channels)
            await running.play()
            posts = Posts(venue, bot, clock, channels)
            await posts.finish_the_day()
            await running.check_games()
            await posts.end_the_season(plan.season_kills, Random(plan.seed))
            await running.check_games()
            running.finish()
        return Outcome(venue.model.wrongs, venue.counts)
