"""Skipping the playground's time ahead, to show a daily post or a season's end at once."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import StrEnum

from bot.playground.memory import Memory
from bot.playground.stand_in.world import Channel, Clock
from bot.services.calendar import HOUR, ONE_DAY
from bot.services.hub import Services
from bot.services.posting.schedule import post_time_between
from bot.storage import uptime
from bot.storage.servers import Server


class Skip(StrEnum):
    HOUR = "hour"
    DAY = "day"
    MONTH = "month"


class SkippingClock:
    """The clock of both the stand-in and the bot: `source`, plus all the time skipped."""

    def __init__(self, source: Clock, memory: Memory | None = None) -> None:
        self._source = source
        self._memory = memory
        self._skipped = memory.skipped_seconds() if memory else 0

    def __call__(self) -> float:
        return self._source() + self._skipped

    def skip_to(self, moment: float) -> None:
        self._skipped += max(0, moment - self())
        if self._memory:
            self._memory.save_skipped_seconds(self._skipped)


class Skipper:
    """`catch_up` makes the bot do whatever is due."""

    def __init__(
        self, clock: SkippingClock, services: Services, catch_up: Callable[[], Awaitable[None]]
    ) -> None:
        self._clock = clock
        self._services = services
        self._catch_up = catch_up
        self._skipping = asyncio.Lock()

    async def skip(self, how_far: Skip, guild_id: int, channel: Channel) -> None:
        """Go on an hour, or to the daily post of the next day or of the next month's first day.

        If the server has no channel for that post, `channel` becomes it.
        """
        admin = self._services.admin
        async with self._skipping:
            if how_far is Skip.HOUR:
                await self._go_to(self._clock() + HOUR)
                return
            server = await admin.server(guild_id)
            moment = self._post_time(how_far, server)
            # A day passes hour by hour, since the bot drops a reminder that is long overdue.
            while how_far is Skip.DAY and self._clock() + HOUR < moment:
                await self._go_to(self._clock() + HOUR)
            if server.channel_id is None:
                await admin.set_channel(guild_id, channel.id)
            await self._go_to(moment)

    async def _go_to(self, moment: float) -> None:
        # Marking the bot as up at the new time keeps the gap from counting as an outage.
        async with self._services.context.database.transaction() as db:
            self._clock.skip_to(moment)
            await uptime.beat(db, self._services.context.now())
        await self._catch_up()

    def _post_time(self, how_far: Skip, server: Server) -> int:
        context = self._services.context
        day = context.today() + ONE_DAY
        while how_far is Skip.MONTH and day.day != 1:
            day += ONE_DAY
        calendar = context.calendar
        return post_time_between(calendar, server, calendar.start(day), calendar.end(day)) + 1
