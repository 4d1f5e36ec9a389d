"""The pool of deals and puzzles that are ready to hand out, and waiting when it has none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import product
from random import Random, SystemRandom
from typing import NamedTuple, TypeVar

from bot.analysis.builder import BuiltDeal
from bot.analysis.difficulty import GRADES, PUZZLE_GRADES, Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES, BuiltPuzzle, build_puzzle
from bot.engine.errors import Refusal
from bot.engine.rules import ALL_RULES, Rules, rules_for
from bot.services.context import Context
from bot.services.deals import dealing
from bot.services.deals.dealing import PoolEmpty
from bot.services.deals.measuring import measure, measure_backlog
from bot.services.deals.rounds import rounds_open
from bot.services.workers import Lane, Workers
from bot.storage import challenges, deals
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
REST_SECONDS = 30

Builder = Callable[[Rules, Difficulty, Random], BuiltDeal]
PuzzleBuilder = Callable[[Rules, Difficulty, Random], BuiltPuzzle]
Want = tuple[Rules, Difficulty]
_Kind = tuple[Rules, Difficulty, bool]
"""Rules, a difficulty, and whether it is a puzzle."""
_Result = TypeVar("_Result")


class _Job(NamedTuple):
    kind: _Kind
    urgent: bool = False
    """Whether an open challenge lacks it. It is then made as if a player were waiting."""


class Dealer:
    def __init__(
        self,
        context: Context,
        workers: Workers,
        build: Builder,
        pool_size: int,
        build_puzzle: PuzzleBuilder = build_puzzle,
    ) -> None:
        self.context = context
        self.workers = workers
        self.build = build
        self.build_puzzle = build_puzzle
        self.pool_size = pool_size
        self._woken = asyncio.Event()
        self._awaited: dict[_Kind, asyncio.Task[None]] = {}
        self._topping_up: dict[_Kind, asyncio.Task[None]] = {}

    def wake(self) -> None:
        """Top up the pool now, and not after the current rest."""
        self._woken.set()

    async def run(self) -> None:
        """Keep the pool full until cancelled.

        It begins with a rest, which upkeep ends once there are dailies, so that they come first.
        """
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(REST_SECONDS):
                        await self._woken.wait()
                self._woken.clear()
                await self._top_up()
        finally:
            for making in self._awaited.values():
                making.cancel()

    async def when_ready(
        self,
        start: Callable[[], Awaitable[_Result]],
        on_wait: Callable[[bool], Awaitable[object]] | None = None,
    ) -> _Result:
        """The result of `start`. While it raises `PoolEmpty`, a deal is made and it is retried.

        `on_wait` is called once before the first wait, with whether a puzzle is awaited. All who
        wait for the same kind of deal share one job, so a rush of players is never refused.
        """
        while True:
            try:
                result = await start()
            except PoolEmpty as empty:
                kind = empty.rules, empty.difficulty, empty.puzzle
                making = self._making(kind)
                # The background job may be making the same kind, and may finish first.
                jobs = [making, *filter(None, [self._topping_up.get(kind)])]
                if on_wait:
                    await on_wait(empty.puzzle)
                    on_wait = None
                await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
                if making.done():
                    making.result()
            else:
                self.wake()
                return result

    async def make(
        self, rules: Rules, difficulty: Difficulty, lane: Lane, puzzle: bool = False
    ) -> None:
        """Add one deal to the pool. Its randomness is the system's, so it can't be rebuilt."""
        build = self.build_puzzle if puzzle else self.build
        rng = Random(SystemRandom().getrandbits(256))
        built: BuiltDeal | BuiltPuzzle = await lane.run(build, rules, difficulty, rng)
        async with self.context.database.transaction() as db:
            deal = await dealing.store(db, self.context, rules, difficulty, built, pooled=True)
        if puzzle and not deal.measured:
            await measure(self.context, lane, deal)

    async def depths(self, puzzle: bool = False) -> dict[Want, int]:
        """How many whole deals, or puzzles, of each kind are ready."""
        stored = await self.context.read(deals.pool_depths, puzzle)
        games = map(rules_for, PUZZLE_GAMES) if puzzle else ALL_RULES
        wants = product(games, PUZZLE_GRADES if puzzle else GRADES)
        return {(rules, grade): stored.get((rules.key, grade), 0) for rules, grade in wants}

    async def _top_up(self) -> None:
        try:
            while job := await self.next_job():
                kind = job.kind
                if job.urgent:
                    await self._making(kind)
                    continue
                await measure_backlog(self.context, self.workers.background)
                making = self.make(kind[0], kind[1], self.workers.background, kind[2])
                self._topping_up[kind] = asyncio.create_task(making)
                try:
                    await self._topping_up[kind]
                finally:
                    del self._topping_up[kind]
            if await measure_backlog(self.context, self.workers.background):
                self.wake()
        except StorageError as error:
            log.error("Database fault while topping up the deal pool: %s", error)
        except Refusal:
            # The lane has logged why no worker runs.
            log.warning("Could not top up the deal pool; trying again shortly")
        except Exception:
            log.exception("Could not top up the deal pool; trying again shortly")

    def _making(self, kind: _Kind) -> asyncio.Task[None]:
        making = self._awaited.get(kind)
        if making is None or making.done():
            rules, difficulty, puzzle = kind
            job = self.make(rules, difficulty, self.workers.requests, puzzle)
            making = self._awaited[kind] = asyncio.create_task(job)
        return making

    async def next_job(self) -> _Job | None:
        """What to make next: first what a challenge lacks, and then the emptiest kind."""
        if for_challenge := await self._stock_challenges():
            return for_challenge
        depths = {(*want, False): depth for want, depth in (await self.depths()).items()}
        depths |= {(*want, True): depth for want, depth in (await self.depths(True)).items()}
        short = [kind for kind, depth in depths.items() if depth < self._target(kind[0])]
        short.sort(key=lambda kind: (depths[kind] + 1) / self._target(kind[0]))
        return _Job(short[0]) if short else None

    def _target(self, rules: Rules) -> int:
        """House rules are asked for less often, so they keep a quarter as many."""
        return self.pool_size if rules == rules_for(rules.game) else -(-self.pool_size // 4)

    async def _stock_challenges(self) -> _Job | None:
        """Give challenges their deals from the pool; return the most urgent kind still lacking."""
        now = self.context.now()
        waiting = await self.context.read(challenges.short_of_deals, now)
        lacking = []
        for challenge in waiting:
            # A challenge takes its later deals shortly before they open.
            due = max(rounds_open(challenge, now + challenges.STOCKED_AHEAD), 1)
            try:
                for number in range(1, due + 1):
                    await self.context.write(dealing.deal_of_round, self.context, challenge, number)
            except PoolEmpty as empty:
                kind = empty.rules, empty.difficulty, empty.puzzle
                lacking.append(_Job(kind, urgent=challenge.opens_at <= now))
        return next(iter(lacking), None)
