"""The worker that keeps deals ready: challenges first, then the pool, then it rests."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom

from bot.analysis.builder import BuiltDeal
from bot.analysis.difficulty import GRADES, Difficulty
from bot.engine.rules import ALL_RULES, Rules, rules_for
from bot.services import dealing
from bot.services.context import Context
from bot.services.dealing import PoolEmpty
from bot.services.games import DEFAULT_GAME
from bot.services.workers import Lane, Workers
from bot.storage import challenges, deals

log = logging.getLogger(__name__)
REST_SECONDS = 30

Builder = Callable[[Rules, Difficulty, Random], BuiltDeal]
Want = tuple[Rules, Difficulty]


class Dealer:
    def __init__(self, context: Context, workers: Workers, build: Builder, pool_size: int) -> None:
        self.context = context
        self.workers = workers
        self.build = build
        self.pool_size = pool_size
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            try:
                while want := await self.next_want():
                    await self.make(*want, self.workers.background)
            except Exception:
                log.exception("Could not top up the deal pool; trying again shortly")
            with suppress(TimeoutError):
                async with asyncio.timeout(REST_SECONDS):
                    await self._woken.wait()

    async def make(self, rules: Rules, difficulty: Difficulty, lane: Lane) -> None:
        """Add one deal to the pool. Its randomness is the system's, so it can't be rebuilt."""
        built = await lane.run(_build_secretly, self.build, rules, difficulty)
        async with self.context.database.transaction() as db:
            await dealing.store(db, self.context, rules, difficulty, built, pooled=True)

    async def depths(self) -> dict[Want, int]:
        async with self.context.database.reading() as db:
            stored = await deals.pool_depths(db)
        return {
            (rules, grade): stored.get((rules.key, grade), 0)
            for rules in ALL_RULES
            for grade in GRADES
        }

    async def next_want(self) -> Want | None:
        for_challenge = await self._stock_challenges()
        depths = await self.depths()
        short = [want for want, depth in depths.items() if depth < self._target(want[0])]
        newcomers = (rules_for(DEFAULT_GAME), Difficulty.EASY)
        if newcomers in short and not depths[newcomers]:
            return newcomers
        return for_challenge or min(
            short, key=lambda want: (depths[want] + 1) / self._target(want[0]), default=None
        )

    def _target(self, rules: Rules) -> int:
        """House rules are asked for less often, so they keep a quarter as many."""
        return self.pool_size if rules == rules_for(rules.game) else -(-self.pool_size // 4)

    async def _stock_challenges(self) -> Want | None:
        """Give challenges their deals from the pool; return the most urgent one still lacking."""
        async with self.context.database.reading() as db:
            waiting = await challenges.short_of_deals(db, self.context.now())
        lacking = []
        for challenge in waiting:
            try:
                for number in range(1, challenge.rounds + 1):
                    async with self.context.database.transaction() as db:
                        await dealing.deal_of_round(db, self.context, challenge, number)
            except PoolEmpty as empty:
                lacking.append((empty.rules, empty.difficulty))
        return next(iter(lacking), None)


def _build_secretly(build: Builder, rules: Rules, difficulty: Difficulty) -> BuiltDeal:
    return build(rules, difficulty, Random(SystemRandom().getrandbits(256)))
