"""Sends the posts that are due, and says when upkeep may run."""

import asyncio

from bot.chat.base_client import BaseClient
from bot.chat.posts.courier import Courier
from bot.chat.racing.watch import Watches
from bot.services.upkeep import repeat


class Scheduler:
    def __init__(self, bot: BaseClient, races: Watches) -> None:
        self.bot, self._races = bot, races
        self._courier = Courier(bot)
        self._upkeep = bot.services.upkeep
        self._posts_due = asyncio.Event()
        self._upkeep.listeners.append(self._posts_due.set)

    def wake(self) -> None:
        self._upkeep.wake()
        self._posts_due.set()

    async def run(self) -> None:
        """Posts have a loop of their own, so that they and upkeep can't hold each other up."""
        await self.bot.wait_until_ready()
        self._upkeep.wake()
        try:
            count_fault = self.bot.metrics.count_fault
            await repeat(self._start_due, self._posts_due, self.may_run, count_fault)
        finally:
            await asyncio.gather(self._courier.close(), self._races.close())

    async def tick(self) -> None:
        """Do everything that is due now, and return once each due post has been tried."""
        if await self.bot.responses.confirm_clock():
            await self._upkeep.run_now()
            await self._courier.deliver_due()
            await self._races.catch_up()

    async def may_run(self) -> bool:
        """Nobody can play in chat while the gateway is down. Skipping upkeep records an outage."""
        return self.bot.is_connected() and await self.bot.responses.confirm_clock()

    async def _start_due(self) -> None:
        await self._races.resume()
        await self._courier.start_due()
