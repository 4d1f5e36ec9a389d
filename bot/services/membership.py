"""Whether players are still in a server. Discord tells the bot only when asked about one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol, TypeVar

from bot.services.calendar import DAY, MINUTE

# A post is checked whenever it may need an edit, in every server, so it has to ask less often.
TABLE_TRUST, POST_TRUST = 10 * MINUTE, DAY
_PATIENCE_SECONDS = 2
_PAUSE_SECONDS = MINUTE
# Where many have left, the rest are found the next time that the table is shown.
_MOST_ASKED_FOR_A_TABLE = 40
_REMEMBERED = 30_000

_Table = TypeVar("_Table")
_Member = tuple[int, int]
"""A server's id, and a player's."""


class Named(Protocol):
    @property
    def player_id(self) -> int: ...


class NoAnswer(Exception):
    """Discord has not said whether someone is still in a server."""


async def _stays(_guild_id: int, _player_id: int) -> bool | None:
    return True


class Membership:
    """`trust` is always for how many seconds an earlier "yes" from Discord will do."""

    def __init__(self, now: Callable[[], int]) -> None:
        self.ask: Callable[[int, int], Awaitable[bool | None]] = _stays
        """Set by the chat client. It gives None if Discord can't say."""
        self.remove: Callable[[int, int], Awaitable[object]] = _stays
        """Set by the hub. It takes one who has left off the server's tables."""
        self._now = now
        self._seen_at: dict[_Member, int] = {}
        self._asking: dict[_Member, asyncio.Future[bool | None]] = {}
        self._failed_at: int | None = None

    async def has_left(self, guild_id: int, player_id: int, trust: int = TABLE_TRUST) -> bool:
        """False unless Discord says so promptly. After a failure it is not asked for a while."""
        if self._failed_at is not None and 0 <= self._now() - self._failed_at < _PAUSE_SECONDS:
            return False
        try:
            return await self._has_left((guild_id, player_id), trust, _PATIENCE_SECONDS)
        except NoAnswer:
            self._failed_at = self._now()
            return False

    async def checked(
        self,
        guild_id: int | None,
        read: Callable[[], Awaitable[_Table]],
        named: Callable[[_Table], Iterable[Named]],
        trust: int = TABLE_TRUST,
    ) -> _Table:
        """What `read` gives once none of those whom it names is found to have left the server.

        A table is better shown unchecked than not at all, so this never waits long for Discord.
        """
        asked: set[int] = set()
        while True:
            table = await read()
            if not guild_id or len(asked) >= _MOST_ASKED_FOR_A_TABLE:
                return table
            new = _not_yet(asked, named(table))
            if not any([await self.has_left(guild_id, each, trust) for each in new]):
                return table

    async def confirm(self, guild_id: int, read: Callable[[], Awaitable[Iterable[Named]]]) -> None:
        """As `checked`, for a title, which has to wait for Discord. Raises `NoAnswer`."""
        asked: set[int] = set()
        while new := _not_yet(asked, await read()):
            for player_id in new:
                await self._has_left((guild_id, player_id), 0, None)

    async def _has_left(self, member: _Member, trust: int, patience: float | None) -> bool:
        if member in self._seen_at and 0 <= self._now() - self._seen_at[member] < trust:
            return False
        if member not in self._asking:
            self._asking[member] = asyncio.ensure_future(self.ask(*member))
            self._asking[member].add_done_callback(lambda _: self._asking.pop(member))
        # The request is left to finish: cancelling one can jam discord.py's rate limiter.
        await asyncio.wait([asking := self._asking[member]], timeout=patience)
        if not asking.done() or asking.result() is None:
            raise NoAnswer
        self._seen_at.pop(member, None)
        if not asking.result():
            await self.remove(*member)
            return True
        self._seen_at[member] = self._now()
        if len(self._seen_at) > _REMEMBERED:
            del self._seen_at[next(iter(self._seen_at))]
        return False


def _not_yet(asked: set[int], named: Iterable[Named]) -> list[int]:
    """The ids that are not in `asked`, which are then added to it."""
    new = [each for each in dict.fromkeys(row.player_id for row in named) if each not in asked]
    asked.update(new)
    return new
