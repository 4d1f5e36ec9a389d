"""What every service is handed, and who is asking."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from random import Random
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from bot.services.calendar import Calendar
from bot.services.limits import Limits
from bot.services.membership import Membership, Named
from bot.services.presses import Presses
from bot.services.timekeeper import Timekeeper
from bot.storage import players
from bot.storage.db.database import Database, Session

BACKUP_DAYS = 30
_ID_EPOCH = 1_600_000_000
_ID_RANDOM_BITS = 22
_pressed_at: ContextVar[float | None] = ContextVar("pressed_at", default=None)

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Query = Callable[Concatenate[Session, _P], Awaitable[_R]]


def first_id_at(moment: float) -> int:
    """Whatever was made from `moment` on has this id or a higher one."""
    return int((moment - _ID_EPOCH) * 1000) << _ID_RANDOM_BITS


class Visitor(NamedTuple):
    id: int
    name: str
    guild_id: int | None = None
    username: str = ""
    locale: str = ""
    """Their Discord language, if this visit tells it."""


@dataclass
class Context:
    """`clock` is the host's, and may be wrong: take dates from `now` and `today`."""

    database: Database
    clock: Callable[[], float]
    rng: Random
    calendar: Calendar
    limits: Limits = field(default_factory=Limits)
    backup_days: int = BACKUP_DAYS
    """The longest that an automatic backup holds a player who has been deleted."""
    _last_id: int = 0

    def __post_init__(self) -> None:
        # A test's clock jumps on purpose, so only the system's is checked for jumps.
        steady = time.monotonic if self.clock is time.time else None
        self.timekeeper = Timekeeper(lambda: self.clock(), steady)
        self.presses = Presses(self.limits)
        self.membership = Membership(self.now)

    def now(self) -> int:
        """Seconds since 1970, by Discord's clock if that contradicts the host's."""
        return int(self.timekeeper.now())

    def note_press(self, age: float = 0) -> None:
        """The running task acts on a press that was made `age` seconds ago. Call it on arrival."""
        _pressed_at.set(self.timekeeper.now() - age)

    def pressed_at(self) -> float:
        """When the running task's press was made, however long it has waited; else now."""
        return _pressed_at.get() or self.timekeeper.now()

    def today(self) -> date:
        """The day of the dailies that are open now."""
        return self.calendar.day(self.now())

    def new_id(self) -> int:
        """Ids rise with time; their random low bits keep two processes apart."""
        moment = first_id_at(self.timekeeper.now())
        self._last_id = max(self._last_id + 1, moment + self.rng.getrandbits(_ID_RANDOM_BITS))
        return self._last_id

    async def read(self, query: _Query[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
        """Run one query in a session that never waits for a writer."""
        async with self.database.reading() as db:
            return await query(db, *args, **kwargs)

    async def write(self, query: _Query[_P, _R], *args: _P.args, **kwargs: _P.kwargs) -> _R:
        """Run one query in a transaction of its own."""
        async with self.database.transaction() as db:
            return await query(db, *args, **kwargs)

    async def table(
        self,
        guild_id: int | None,
        read: Callable[[Session], Awaitable[_R]],
        named: Callable[[_R], Iterable[Named]],
    ) -> _R:
        """What `read` sees at one moment, once none whom it names has left the server."""

        async def at_one_moment() -> _R:
            async with self.database.snapshot() as db:
                return await read(db)

        return await self.membership.checked(guild_id, at_one_moment, named)

    @asynccontextmanager
    async def locking(self, *keys: int) -> AsyncIterator[Session]:
        """A transaction with these locks, taken in one order so that no two writers deadlock."""
        async with self.database.transaction() as db:
            for key in sorted(keys):
                await db.lock(key)
            yield db

    @asynccontextmanager
    async def acting_for(self, visitor: Visitor, *others: Visitor) -> AsyncIterator[Session]:
        """A transaction in which the visitor is a stored player, and nobody else acts for them."""
        async with self.locking(visitor.id, *(each.id for each in others)) as db:
            await players.register(db, visitor.id, visitor.name, visitor.username, visitor.locale)
            yield db
