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
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal
from bot.language import _, current_language, speaking
from bot.services.limits import Limits

log = logging.getLogger(__name__)
TRIES = 3
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Lane:
    """A queue of jobs with processes of its own, started when first needed."""

    def __init__(self, processes: int, niceness: int) -> None:
        self._processes, self._niceness = processes, niceness
        self._lifeline, self._held_end = multiprocessing.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(processes)

    async def run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The result of `job(*arguments)`, run in a worker in the caller's language.

        A worker that dies is replaced and the job is run again; after `TRIES`, raises `Refusal`.
        """
        # Jobs wait here and not in the pool, where they would all die with one worker.
        async with self._free:
            return await self._run(job, *arguments)

    async def _run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        for _try in range(TRIES):
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._processes,
                multiprocessing.get_context("spawn"),
                _become_worker,
                (self._lifeline, self._niceness),
            )
            try:
                running = asyncio.wrap_future(
                    pool.submit(_run_in, current_language(), job, arguments)
                )
                # Read the exception, or asyncio logs it as never retrieved.
                running.add_done_callback(lambda done: done.cancelled() or done.exception())
                # If the caller is cancelled, the job must run on: early releases of Python 3.11
                # can't close a pool that holds a cancelled job. `asyncio.shield` would do that
                # too, but from Python 3.14 it logs the job's later failure as an error.
                await asyncio.wait([running])
                return running.result()
            except BrokenProcessPool:
                log.warning("A worker process died; starting another")
                if self._pool is pool:
                    self._pool = None
        raise Refusal(_("The worker for that kept stopping. Please try again in a minute"))

    def close(self) -> None:
        """End the workers at once, even in the middle of a job."""
        self._held_end.close()
        if self._pool:
            self._pool.shutdown()
        self._lifeline.close()


class Workers:
    """Three lanes: quick `hints`, long `requests` that someone waits for, and `background` work."""

    def __init__(self, limits: Limits, heavy_processes: int) -> None:
        self.limits = limits
        self.hints = Lane(1, niceness=5)
        self.background = Lane(1, niceness=19)
        self.requests = Lane(heavy_processes, niceness=10)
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
