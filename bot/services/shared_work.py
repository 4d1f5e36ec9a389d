"""Work that is done once for all who need it, as the players of a race or a daily mostly do."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar

# Work that took longer was probably held up, so it is soon done and timed again.
SLOW_SECONDS, SLOW_KEPT_SECONDS = 0.1, 5
_Result = TypeVar("_Result")


@dataclass
class _Work:
    task: asyncio.Future[Any]
    began: float = field(default_factory=lambda: monotonic())
    seconds: float = 0
    expires: float = math.inf

    def note_end(self, task: asyncio.Future[Any]) -> None:
        self.seconds = monotonic() - self.began
        if task.cancelled() or task.exception():
            self.expires = -math.inf
        elif self.seconds > SLOW_SECONDS:
            self.expires = monotonic() + SLOW_KEPT_SECONDS


class SharedWork:
    """Keeps the latest `most` results. It saves CPU, and on purpose no time.

    Everyone waits as long as the first who asked. A quicker answer would tell a player that a
    rival has tried that move, or reached that position.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: OrderedDict[Hashable, _Work] = OrderedDict()

    async def result(self, key: Hashable, do: Callable[[], Awaitable[_Result]]) -> _Result:
        """`key` must hold all that the result depends on. A failure is not kept."""
        asked, work = monotonic(), self._kept.pop(key, None)
        is_first = work is None or asked >= work.expires
        if work is None or is_first:
            work = _Work(asyncio.ensure_future(do()))
            work.task.add_done_callback(work.note_end)
        self._kept[key] = work
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        if not work.task.done():
            # Not awaited itself, or one asker's cancellation would cancel it for all.
            await asyncio.wait([work.task])
        result: _Result = work.task.result()
        if not is_first:
            await asyncio.sleep(asked + work.seconds - monotonic())
        return result
