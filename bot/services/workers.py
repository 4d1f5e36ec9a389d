"""Worker processes for searching, so that no press waits on it."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal
from bot.language import _, current_language, speaking
from bot.services.errors import Unavailable
from bot.services.limits import Limits

log = logging.getLogger(__name__)
TRIES = 3
_IDLE_SECONDS = 10
# Longer, so that a player who thinks over a puzzle does not wait for a new worker.
_HINT_IDLE_SECONDS = 300
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Lane:
    """A queue of jobs with processes of its own, which start when needed and exit when idle.

    `report` is told after each job why no worker could run it, or None if one could.
    """

    def __init__(
        self,
        processes: int,
        niceness: int,
        idle_seconds: float = _IDLE_SECONDS,
        report: Callable[[str | None], None] = lambda _problem: None,
    ) -> None:
        self._processes, self._niceness = processes, niceness
        self._idle_seconds, self._report = idle_seconds, report
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(processes)
        self._running = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The result of `job(*arguments)`, run in a worker in the caller's language.

        A worker that dies is replaced and the job is run again. Raises `Unavailable` after
        `TRIES`, or if no worker can start.
        """
        # Jobs wait here and not in the pool, where they would all die with one worker.
        async with self._free:
            return await self._run(job, *arguments)

    async def _run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        for _try in range(TRIES):
            pool = self._pool
            try:
                with self._starting():
                    pool = self._pool = pool or self._new_pool()
                    submitted = pool.submit(_run_in, current_language(), job, arguments)
                running = self._watched(asyncio.wrap_future(submitted))
                # If the caller is cancelled, the job must run on: early releases of Python 3.11
                # can't close a pool that holds a cancelled job. `asyncio.shield` would do that
                # too, but from Python 3.14 it logs the job's later failure as an error.
                await asyncio.wait([running])
                result = running.result()
            except BrokenProcessPool:
                log.warning("A worker process died; starting another")
                if self._pool is pool:
                    self._pool = None
            else:
                self._report(None)
                return result
        self._report("worker processes keep dying; the host may be short of memory")
        raise Unavailable(_("The worker for that kept stopping. Please try again in a minute"))

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self._processes,
            multiprocessing.get_context("spawn"),
            _become_worker,
            (self._lifeline, self._niceness),
        )

    @contextmanager
    def _starting(self) -> Iterator[None]:
        try:
            yield
        except (OSError, NotImplementedError) as error:
            self._report(
                f"no worker process can start ({error}); they need a writable /dev/shm, "
                "free memory, and room under any limit on processes"
            )
            raise Unavailable(
                _("I can't work that out on this host just now. Please tell whoever runs the bot")
            ) from None

    def _watched(self, running: asyncio.Future[_Result]) -> asyncio.Future[_Result]:
        self._running += 1
        running.add_done_callback(self._finished)
        return running

    def _finished(self, running: asyncio.Future[_Result]) -> None:
        # Read the exception, or asyncio logs it as never retrieved.
        if not running.cancelled():
            running.exception()
        self._running -= 1
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = running.get_loop().call_later(self._idle_seconds, self._exit_if_idle)

    def _exit_if_idle(self) -> None:
        """Python keeps much of what a search has used, so only an exit gives that memory back."""
        if self._pool and not self._running:
            self._pool.shutdown(wait=False)
            self._pool = None

    def close(self) -> None:
        """End the workers at once, even in the middle of a job."""
        self._held_end.close()
        if self._pool:
            self._pool.shutdown()
            self._pool = None
        self._lifeline.close()


class Workers:
    """Three lanes: quick `hints`, long `requests` that someone waits for, and `background` work."""

    def __init__(self, limits: Limits, heavy_processes: int) -> None:
        self.limits = limits
        self.problem: str | None = None
        """Why no worker could run the latest job, for the operator."""
        self.hints = Lane(1, niceness=5, idle_seconds=_HINT_IDLE_SECONDS, report=self._note)
        self.background = Lane(1, niceness=19, report=self._note)
        self.requests = Lane(heavy_processes, niceness=10, report=self._note)
        self._waiting: Counter[int] = Counter()

    @contextmanager
    def heavy(self, player_id: int) -> Iterator[Lane]:
        """A place in the queue for `requests`. Raises `Refusal` at once if there is none."""
        if self._waiting[player_id] >= self.limits.heavy_per_player:
            raise Refusal(_("I'm still working on your last request. Ask again when it is done"))
        if self._waiting.total() >= self.limits.heavy_queue:
            raise Refusal(_("Many people are waiting for long jobs. Please try again in a minute"))
        self._waiting += Counter([player_id])
        try:
            yield self.requests
        finally:
            self._waiting -= Counter([player_id])

    def close(self) -> None:
        for lane in (self.hints, self.requests, self.background):
            lane.close()

    def _note(self, problem: str | None) -> None:
        if problem and problem != self.problem:
            log.error("Hints, puzzles, reviews and new deals are failing: %s", problem)
        self.problem = problem


async def why_no_worker_runs() -> str | None:
    """Try a worker on an empty job. None if it ran."""
    reports: list[str | None] = []
    with closing(Lane(1, niceness=0, report=reports.append)) as lane, suppress(Refusal):
        await lane.run(os.getpid)
    return reports[-1]


def _run_in(
    language: str, job: Callable[[*_Arguments], _Result], arguments: tuple[*_Arguments]
) -> _Result:
    with speaking(language):
        return job(*arguments)


def _become_worker(lifeline: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def exit_with_the_bot() -> None:
        # The pipe closes when the bot stops, even by kill -9, so no worker outlives it.
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=exit_with_the_bot, daemon=True).start()
