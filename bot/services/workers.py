"""Worker processes for searching, so that no press waits on it."""

import asyncio
import logging
import os
import pickle
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import TypeVar, TypeVarTuple

from bot.engine.errors import Refusal
from bot.language import _, current_language
from bot.services.errors import Unavailable
from bot.services.limits import Limits
from bot.services.worker_process import WorkerDied, WorkerProcess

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
        self._niceness, self._idle_seconds, self._report = niceness, idle_seconds, report
        self._free = asyncio.Semaphore(processes)
        # One waits for each answer, and one more for a process that is ending.
        self._threads = ThreadPoolExecutor(processes + 1, "lane")
        self._alive: set[WorkerProcess] = set()
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}
        self._closed = False

    @property
    def is_free(self) -> bool:
        """Whether a job would start now."""
        return not self._free.locked()

    async def run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The result of `job(*arguments)`, run in a worker in the caller's language.

        Cancelling this stops the job. A worker that dies is replaced and the job is run again.
        Raises `Unavailable` after `TRIES`, or if no worker can start.
        """
        request = pickle.dumps((current_language(), job, arguments))
        async with self._free:
            answer: tuple[_Result, Exception | None] = pickle.loads(await self._ask(request))
        self._report(None)
        result, error = answer
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the workers at once, even in the middle of a job."""
        self._closed = True
        for worker in list(self._alive):
            self._end(worker)
        self._threads.shutdown()

    async def _ask(self, request: bytes) -> bytes:
        loop = asyncio.get_running_loop()
        for _try in range(TRIES):
            if self._closed:
                raise asyncio.CancelledError
            worker = self._idle_or_new()
            try:
                answer = await loop.run_in_executor(self._threads, worker.ask, request)
            except WorkerDied:
                if not self._closed:
                    log.warning("A worker process died; starting another")
                self._end(worker)
            except BaseException:
                self._end(worker)
                raise
            else:
                # Python keeps much of what a search has used, so only an exit gives it back.
                self._idle[worker] = loop.call_later(self._idle_seconds, self._end, worker)
                return answer
        self._report("worker processes keep dying; the host may be short of memory")
        raise Unavailable(_("The worker for that kept stopping. Please try again in a minute"))

    def _idle_or_new(self) -> WorkerProcess:
        if self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            return worker
        try:
            worker = WorkerProcess(self._niceness)
        except OSError as error:
            self._report(
                f"no worker process can start ({error}); they need free memory, "
                "and room under any limit on processes"
            )
            raise Unavailable(
                _("I can't work that out on this host just now. Please tell whoever runs the bot")
            ) from None
        self._alive.add(worker)
        return worker

    def _end(self, worker: WorkerProcess) -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        if worker in self._alive:
            self._alive.remove(worker)
            worker.kill()
            self._threads.submit(worker.clean_up)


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
