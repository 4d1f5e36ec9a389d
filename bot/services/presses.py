"""Limits on one player's presses, from whichever front end they come."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bot.language import _, ngettext
from bot.services.errors import TooMany
from bot.services.limits import Limits
from bot.storage.db.database import StorageError

WINDOW_SECONDS = 60


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    acting: asyncio.Task[object] | None = None
    faults: int = 0


class Presses:
    """Each process counts for itself."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._at_once: Counter[int] = Counter()
        self._this_minute: Counter[int] = Counter()
        self._minute_began = time.monotonic()
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()

    def in_progress(self, player_id: int) -> int:
        return self._at_once[player_id]

    @contextmanager
    def counted(self, player_id: int) -> Iterator[None]:
        """Count a press for as long as it runs. Raises `TooMany` if it is past a limit."""
        if time.monotonic() - self._minute_began >= WINDOW_SECONDS:
            self._this_minute, self._minute_began = Counter(), time.monotonic()
        if self._at_once[player_id] >= self.limits.presses_at_once:
            raise TooMany(_("I'm still busy with your earlier presses, so this one did nothing"))
        if self._this_minute[player_id] >= self.limits.presses_per_minute:
            raise TooMany(
                ngettext(
                    "That is over {n} press a minute. Please pause",
                    "That is over {n} presses a minute. Please pause",
                    self.limits.presses_per_minute,
                )
            )
        self._this_minute[player_id] += 1
        self._at_once[player_id] += 1
        try:
            yield
        finally:
            self._at_once[player_id] -= 1
            if not self._at_once[player_id]:
                del self._at_once[player_id]

    @asynccontextmanager
    async def one_at_a_time(self, player_id: int) -> AsyncIterator[None]:
        """Wait for the player's earlier actions. A task that is inside may enter again.

        If the database fails one of them, this fails too, or each would wait its full time in turn.
        """
        task, queue = asyncio.current_task(), self._queues.setdefault(player_id, _Queue())
        if queue.acting is task:
            yield
            return
        faults = queue.faults
        async with queue.lock:
            if queue.faults > faults:
                raise StorageError("it failed for the action before this one")
            queue.acting = task
            try:
                yield
            except StorageError:
                queue.faults += 1
                raise
            finally:
                queue.acting = None
