"""The end of the fault run: the day's posts, and then a season's end under kill -9."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

from bot.playground.stand_in.world import Channel
from bot.services.posting.outbox import CLAIM_SECONDS
from harness.faults_player import Venue
from harness.rig import BotProcess, SkippingClock, own_posts

# A killed bot's claim on a post lasts two minutes. After the short wait Discord still discards a
# duplicate of that post. After the long one, the bot must look for it in the channel.
SHORT_WAIT, LONG_WAIT = CLAIM_SECONDS + 1, 600
# The steps of closing a season that the database shows: games, dailies and tables.
_STEPS_STORED = """SELECT (SELECT count(*) FROM games WHERE status = 'expired')
    + (SELECT count(*) FROM challenges WHERE settled = 1) + (SELECT count(*) FROM seasons)"""


class Posts:
    def __init__(
        self, venue: Venue, bot: BotProcess, clock: SkippingClock, channels: list[Channel]
    ) -> None:
        self.venue, self.bot, self.clock, self.channels = venue, bot, clock, channels
        self._day = ""
        """Empty on the run's first day."""

    async def finish_the_day(self) -> None:
        """Every server must have one daily post."""
        await self._let_all_arrive()
        for channel in self.channels:
            self._expect(channel, dailies=1, seasons=0)

    async def end_the_season(self, kills: int, rng: Random) -> None:
        """Start the bot in the next month, and kill it each time that it has got a little further.

        Every server with a result must then have the model's table, announced once.
        """
        venue = self.venue
        await self.bot.kill()
        self._day = str(self.clock.skip_to_next_month())
        venue.model.end_the_day()
        venue.spoil_requests(rng.getrandbits(32))
        for _ in range(kills):
            await self._restart_after(rng.choice((SHORT_WAIT, LONG_WAIT, LONG_WAIT)))
            await self._some_progress(rng.randint(1, len(self.channels)))
            if await self._is_done():
                break
            await self.bot.kill()
            venue.counts["kill -9 at the season's end"] += 1
        await self._let_all_arrive()
        for channel in self.channels:
            await self._check_season(channel)
            dailies, seasons = own_posts(channel)
            venue.counts.update({"daily posts": len(dailies), "season posts": len(seasons)})

    async def _let_all_arrive(self) -> None:
        self.venue.discord.faults.clear()
        if not await self._is_done():
            await self._restart_after(LONG_WAIT)
        if not await _comes_true(self._is_done, 3 * CLAIM_SECONDS):
            self.venue.model.wrongs.append("some posts never went out")

    async def _restart_after(self, seconds: int) -> None:
        """The time is skipped on the stand-in's clock."""
        await self.bot.kill()
        self.clock.skipped += seconds
        await self.bot.kill_and_restart()

    async def _some_progress(self, steps: int) -> None:
        wanted = await self._steps() + steps

        async def reached() -> bool:
            return await self._steps() >= wanted or await self._is_done()

        await _comes_true(reached, 15)

    async def _steps(self) -> int:
        async with self.venue.database.reading() as db:
            stored = await db.value(_STEPS_STORED)
        return stored + sum(len(channel.by_id) for channel in self.channels)

    async def _is_done(self) -> bool:
        """Whether every post of the day has been queued, and none is left in the queue."""
        unqueued = "SELECT count(*) FROM servers WHERE queued_day = '' OR queued_day < :day"
        async with self.venue.database.snapshot() as db:
            waiting = await db.value(unqueued, day=self._day)
            return not (waiting or await db.value("SELECT count(*) FROM posts"))

    async def _check_season(self, channel: Channel) -> None:
        model, guild = self.venue.model, channel.guild
        query = "SELECT player_id, points FROM season_places WHERE guild_id = :id"
        async with self.venue.database.reading() as db:
            stored = {row["player_id"]: row["points"] for row in await db.rows(query, id=guild.id)}
        table = model.season(guild.id)
        if stored != table:
            model.wrongs.append(f"{guild.name} has the season {stored}, not {table}")
        self._expect(channel, dailies=2, seasons=int(bool(table)))
        for post in own_posts(channel)[1]:
            if table and f"{max(table.values())} point" not in post.content:
                model.wrongs.append(f"{guild.name} announced {post.content!r}, not {table}")

    def _expect(self, channel: Channel, dailies: int, seasons: int) -> None:
        found = tuple(map(len, own_posts(channel)))
        if found != (dailies, seasons):
            self.venue.model.wrongs.append(
                f"{channel.guild.name} has {found} daily and season posts, not {dailies, seasons}"
            )


async def _comes_true(check: Callable[[], Awaitable[bool]], seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not await check():
                await asyncio.sleep(0.02)
            return True
    return False
