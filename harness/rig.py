"""The bot as a process of its own, which can reach only a stand-in and a scratch database."""

import asyncio
import os
import re
import secrets
import sys
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, date, datetime
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import asyncpg
import psutil

from bot.analysis.difficulty import GRADES, PUZZLE_GRADES
from bot.analysis.puzzles.judging import judge
from bot.cli.serve import TRY_LATER
from bot.engine.layouts import parse_start
from bot.engine.moves import Move, moves_from_codes
from bot.engine.ordering import neutral_order
from bot.engine.records import Record
from bot.engine.rules import rules_for, rules_from_key
from bot.engine.view import View
from bot.playground.stand_in.interactions import Answer
from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from bot.playground.stand_in.world import Channel
from bot.services import worker_process
from bot.services.calendar import HOUR, Calendar, next_month
from bot.services.context import Context
from bot.services.deals import dealing
from bot.services.league.daily_days import DAILY_GAMES
from bot.storage.db.database import Database
from harness.deals import conformance_games, quick_deal, quick_puzzle, record_of

ROOT = Path(__file__).parent.parent
_INHERITED = ("PATH", "SYSTEMROOT", "TMPDIR", "LANG")
_ON_A_POSITION = re.compile(r"[a-z]+:(\d{10,}):(\d+)")


class SkippingClock:
    """A stand-in's clock: real time, plus whatever has been skipped. A bot follows it."""

    def __init__(self) -> None:
        self.skipped = 0.0

    def __call__(self) -> float:
        return time.time() + self.skipped

    def skip_to_next_month(self) -> date:
        """Go to noon on its first day, in the bot's zone. Returns that day."""
        calendar = Calendar(ZoneInfo(_zone_at_noon()))
        first = next_month(calendar.day(int(self())))
        self.skipped += calendar.start(first) + 12 * HOUR - self()
        return first


class BotProcess:
    """`python -m bot run`, in an empty folder so that no `.env` is read."""

    program = ("-m", "bot")

    def __init__(self, discord: StandIn, database_url: str, **settings: str) -> None:
        self.discord = discord
        self.log = ""
        self.environment = {
            **{name: os.environ[name] for name in _INHERITED if name in os.environ},
            "PYTHONPATH": str(ROOT),
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
            "DATABASE_URL": database_url,
            "DAILY_TIMEZONE": _zone_at_noon(),
            "POOL_SIZE": "0",
            **settings,
        }

    async def __aenter__(self) -> Self:
        self._folder = TemporaryDirectory()
        await self.launch()
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        await self.kill()
        self._folder.cleanup()
        if failure:
            print(f"The end of the bot's log:\n{self.log[-4000:]}", file=sys.stderr)

    async def launch(self) -> None:
        self._launched_at = len(self.log)
        self.child = await asyncio.create_subprocess_exec(
            *(sys.executable, *self.program, "run"),
            env=self.environment,
            cwd=self._folder.name,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.process = psutil.Process(self.child.pid)
        self._reading = asyncio.create_task(self._read_log())

    async def ready(self) -> None:
        async with asyncio.timeout(120):
            while "Connected as" not in self.log[self._launched_at :]:
                if self._reading.done():
                    raise RuntimeError(f"The bot stopped:\n{self.log[self._launched_at :]}")
                await asyncio.sleep(0.02)

    async def exit_code(self) -> int:
        """Wait for the bot to end, and for its workers, which hold the log's pipe open."""
        async with asyncio.timeout(60):
            await self._reading
            return await self.child.wait()

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.child.kill()
        await self.exit_code()

    async def kill_and_restart(self) -> None:
        """As a restart policy would, it starts the bot again if a fault spoils its login."""
        await self.kill()
        while True:
            await self.launch()
            try:
                return await self.ready()
            except RuntimeError:
                if await self.exit_code() != TRY_LATER:
                    raise

    def workers(self) -> list[psutil.Process]:
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                found += [child] if worker_process.__name__ in child.cmdline() else []
        return found

    @asynccontextmanager
    async def disk_full(self) -> AsyncIterator[None]:
        """The kernel refuses the bot's every write to a file. Only Linux can do this."""
        process = self.process
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
        try:
            yield
        finally:
            with suppress(psutil.NoSuchProcess):
                process.rlimit(psutil.RLIMIT_FSIZE, before)

    def cpu_seconds(self) -> float:
        """User and system time of all its threads, without its workers."""
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)

    async def _read_log(self) -> None:
        assert self.child.stdout
        while chunk := await self.child.stdout.read(65536):
            self.log += chunk.decode(errors="replace")


@asynccontextmanager
async def scratch_database(postgres_server: str | None) -> AsyncIterator[str]:
    """The address of a new database, on that server or else in SQLite, removed afterwards."""
    if not postgres_server:
        with TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/solitaire.db"
        return

    async def run(statement: str) -> None:
        connection = await asyncpg.connect(postgres_server)
        await connection.execute(statement)
        await connection.close()

    name = f"benchmark_{secrets.token_hex(6)}"
    await run(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(postgres_server)._replace(path=f"/{name}").geturl()
    finally:
        await run(f"DROP DATABASE {name} WITH (FORCE)")


@asynccontextmanager
async def locked(database: Database) -> AsyncIterator[None]:
    """Hold the lock that a move needs, as another program might."""
    async with database.transaction() as db:
        if database.name.startswith("postgresql"):
            await db.execute("LOCK TABLE games IN EXCLUSIVE MODE")
        yield


async def stock_pool(database: Database, each: int = 6, puzzles: int = 4, seed: int = 0) -> None:
    """Stock `each` deals and `puzzles` puzzles of every game and grade, so that no run waits."""
    rng = Random(seed)
    context = Context(database, time.time, rng, Calendar(ZoneInfo("UTC")))
    async with database.transaction() as db:
        for rules, grade in product(map(rules_for, DAILY_GAMES), PUZZLE_GRADES):
            for build in [quick_deal] * each * (grade in GRADES) + [quick_puzzle] * puzzles:
                await dealing.store(db, context, rules, grade, build(rules, grade, rng), True)


async def solution_of(database: Database, player_id: int) -> Record:
    """The deal of the player's latest game, with its stored solution."""
    query = (
        "SELECT deals.* FROM deals JOIN games ON code = deal_code "
        "WHERE player_id = :id ORDER BY games.id DESC LIMIT 1"
    )
    async with database.reading() as db:
        (deal,) = await db.rows(query, id=player_id)
    line = moves_from_codes(deal["solution"])
    return Record(rules_from_key(deal["rules"]), parse_start(deal["deck"]), line)


async def final(seat: Seat, request: Awaitable[Answer]) -> Message:
    """The message that a request ends in, after any notice that it is under way."""
    answer = await request
    assert answer.message
    if not answer.message.content.endswith("…"):
        return answer.message
    origin = answer.interaction.origin
    return await seat.wait_for(lambda new: new.origin == origin and not new.content.endswith("…"))


def slips_in(view: View) -> list[Move]:
    """The moves of a puzzle that throw its win away."""
    return [move for move in neutral_order(view) if judge(view, move).slip]


def position_of(message: Message) -> tuple[int, int] | None:
    """The game's id and version, as a board's buttons give them."""
    ids = (_ON_A_POSITION.match(button.custom_id or "") for button in message.buttons)
    found = next(filter(None, ids), None)
    return found and (int(found[1]), int(found[2]))


def own_posts(channel: Channel) -> tuple[list[Message], list[Message]]:
    """The daily posts, and the announcements of a season's end."""
    posts = [message for message in channel.messages if message.origin is None]
    seasons = [post for post in posts if "season is over" in post.content]
    return [post for post in posts if post not in seasons], seasons


@cache
def known_wins() -> list[Record]:
    """Won games under each game's standard rules."""
    records = (record_of(game) for game in conformance_games() if game["status"] == "won")
    return [record for record in records if record.rules == rules_for(record.rules.game)]


@cache
def _zone_at_noon() -> str:
    """A zone where it is about noon now, so that today's post is due and midnight is far off."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
