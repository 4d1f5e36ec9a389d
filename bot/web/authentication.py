"""Tells players from strangers, and keeps strangers from taking the bot's time."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiohttp import web

from bot.language import _
from bot.services.errors import TooMany
from bot.services.presses import WINDOW_SECONDS
from bot.services.sign_ins import SignedOut, SignIns

_Found = TypeVar("_Found")
_SECONDS_A_TURN = 0.002
# So few that a press in Discord never queues for long behind them at the database.
_LOOK_UPS_AT_ONCE = 4


class Authenticator:
    def __init__(self, sign_ins: SignIns) -> None:
        self._sign_ins = sign_ins
        self._turnstile = asyncio.Lock()
        self._strangers = asyncio.Lock()
        self._players = asyncio.Semaphore(_LOOK_UPS_AT_ONCE)
        self._failures: Counter[str | None] = Counter()
        self._minute_began = time.monotonic()

    async def wait_turn(self) -> None:
        """Paces whatever anyone may ask for, so that a flood of it leaves the event loop free."""
        async with self._turnstile:
            await asyncio.sleep(_SECONDS_A_TURN)

    async def look_up(
        self, request: web.Request, secret: str, find: Callable[[str], Awaitable[_Found]]
    ) -> _Found:
        """What `find` makes of a link or token. Past the limit, a wrong one raises `TooMany`.

        Behind a proxy everyone has one address, so a good secret is never refused for the wrong
        ones. Unless it is familiar, it only waits in their queue.
        """
        if self._sign_ins.is_familiar(secret):
            async with self._players:
                return await find(secret)
        if not secret:
            raise SignedOut
        async with self._strangers:
            if time.monotonic() - self._minute_began >= WINDOW_SECONDS:
                self._failures, self._minute_began = Counter(), time.monotonic()
            try:
                return await find(secret)
            except SignedOut:
                self._failures[request.remote] += 1
                most = self._sign_ins.context.limits.failed_sign_ins_per_minute
                if self._failures[request.remote] <= most:
                    raise
            await asyncio.sleep(_SECONDS_A_TURN)
        raise TooMany(_("Too many attempts to sign in. Please wait a minute"))
