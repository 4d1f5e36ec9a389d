"""Wakes every few seconds to do what is due. Nothing depends on it waking on time."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.chat.courier import Courier
from bot.storage.database import StorageError

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

log = logging.getLogger(__name__)
TICK_SECONDS = 10


class Scheduler:
    def __init__(self, bot: "SolitaireBot") -> None:
        self.bot = bot
        self._courier = Courier(bot)
        self.database_failed = False
        self._woken = asyncio.Event()
        self._ticking = asyncio.Lock()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        await self.bot.wait_until_ready()
        while True:
            self._woken.clear()
            try:
                # While the gateway is down nobody can play, and the gap counts as an outage.
                if self.bot.is_connected():
                    await self.tick()
            except StorageError as error:
                self.bot.metrics.errors.labels("database").inc()
                log.error("Database fault in the scheduler: %s", error)
            except Exception:
                self.bot.metrics.errors.labels("bug").inc()
                log.exception("Unexpected fault in the scheduler")
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS):
                    await self._woken.wait()

    async def tick(self) -> None:
        async with self._ticking:
            if not await self.bot.responses.confirm_clock():
                return
            try:
                await self.bot.services.keep_up()
            except StorageError:
                self.database_failed = True
                raise
            self.database_failed = False
            await self._courier.deliver_due()
