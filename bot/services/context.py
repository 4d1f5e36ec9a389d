"""What every service is handed, and who is asking."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from random import Random
from typing import NamedTuple

from bot.services.calendar import Calendar
from bot.services.limits import Limits
from bot.storage import players
from bot.storage.database import Database, Session

_ID_EPOCH = 1_600_000_000
_ID_RANDOM_BITS = 22


class Visitor(NamedTuple):
    id: int
    name: str
    guild_id: int | None = None
    username: str = ""


@dataclass
class Context:
    database: Database
    clock: Callable[[], float]
    rng: Random
    calendar: Calendar
    limits: Limits = field(default_factory=Limits)
    _last_id: int = 0

    def now(self) -> int:
        return int(self.clock())

    def today(self) -> date:
        return self.calendar.day(self.now())

    def new_id(self) -> int:
        """Ids rise with time; their random low bits keep two processes apart."""
        moment = int((self.clock() - _ID_EPOCH) * 1000) << _ID_RANDOM_BITS
        self._last_id = max(self._last_id + 1, moment + self.rng.getrandbits(_ID_RANDOM_BITS))
        return self._last_id

    @asynccontextmanager
    async def acting_for(self, visitor: Visitor, *others: Visitor) -> AsyncIterator[Session]:
        """A transaction in which the visitor is a stored player, and nobody else acts for them."""
        async with self.database.transaction() as db:
            # In one order, or two players who name each other at once would deadlock.
            for player_id in sorted(each.id for each in (visitor, *others)):
                await db.lock(player_id)
            await players.register(db, visitor.id, visitor.name, visitor.username)
            yield db
