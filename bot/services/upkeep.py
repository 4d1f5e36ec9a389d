"""The work that goes on by itself. Whatever one round misses is done on the next."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress

from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
TICK_SECONDS = 10
_STOP_SECONDS = 5

_Job = Callable[[], Coroutine[None, None, None]]
_MayRun = Callable[[], Awaitable[bool]]


class Upkeep:
    """Runs `keep_up` every few seconds, and each of `chores` once, while it is `running`."""

    def __init__(self, keep_up: _Job, chores: Sequence[_Job]) -> None:
        self.database_failed = False
        self.listeners: list[Callable[[], None]] = []
        """Called after each round, which may have made posts due."""
        self._keep_up, self._chores = keep_up, chores
        self._due = asyncio.Event()
        self._busy = asyncio.Lock()

    @asynccontextmanager
    async def running(
        self, may_run: _MayRun, count_fault: Callable[[str], None]
    ) -> AsyncIterator[None]:
        """The arguments are those of `repeat`."""
        rounds = repeat(self.run_now, self._due, may_run, count_fault)
        tasks = [asyncio.create_task(job) for job in (rounds, *(each() for each in self._chores))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=_STOP_SECONDS)

    def wake(self) -> None:
        self._due.set()

    async def run_now(self) -> None:
        async with self._busy:
            try:
                await self._keep_up()
            except StorageError:
                self.database_failed = True
                raise
            self.database_failed = False
        for listener in self.listeners:
            listener()


async def repeat(
    job: _Job, due: asyncio.Event, may_run: _MayRun, count_fault: Callable[[str], None]
) -> None:
    """Run `job` at each tick and when `due` is set, if `may_run` says so, until cancelled."""
    while True:
        due.clear()
        with faults_noted("the scheduler", count_fault):
            if await may_run():
                await job()
        with suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                await due.wait()


@contextmanager
def faults_noted(where: str, count_fault: Callable[[str], None]) -> Iterator[None]:
    """A fault in the block is logged, and its kind (`database` or `bug`) goes to `count_fault`."""
    try:
        yield
    except StorageError as error:
        count_fault("database")
        log.error("Database fault in %s: %s", where, error)
    except Exception:
        count_fault("bug")
        log.exception("Unexpected fault in %s", where)
