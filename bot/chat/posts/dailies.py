"""The screens of the welcome, the daily post and a player's reminder."""

import asyncio
from contextlib import suppress
from datetime import date

from bot.chat.screen import Screen
from bot.chat.screens.daily_post import daily_post
from bot.chat.screens.reminder import reminder_screen
from bot.chat.screens.welcome import welcome_screen
from bot.engine.errors import Refusal
from bot.services.hub import Services
from bot.storage.posts import Post

PUZZLE_WAIT_SECONDS = 20


async def welcome_post(_services: Services, _post: Post) -> Screen | None:
    return welcome_screen()


async def todays_post(services: Services, post: Post) -> Screen | None:
    day = date.fromisoformat(post.subject)
    leaders = await services.seasons.leaders(post.guild_id, day)
    recap = await services.dailies.recap(post.guild_id, day)
    if not recap.today:
        # The day was made by a clock that ran ahead, and has been removed since.
        return None
    puzzle, start = recap.today[0], None
    # Without its puzzle the post still goes out, and a later edit adds the picture.
    with suppress(TimeoutError, Refusal):
        async with asyncio.timeout(PUZZLE_WAIT_SECONDS):
            start = await services.dealer.when_ready(lambda: services.dailies.opening(puzzle))
    role_id = (await services.admin.server(post.guild_id)).ping_role_id
    return daily_post(recap, start, leaders, role_id, services.context.now() >= puzzle.closes_at)


async def reminder_post(services: Services, post: Post) -> Screen | None:
    day = date.fromisoformat(post.subject)
    unplayed = await services.reminders.unplayed(post.player_id or 0, day)
    return reminder_screen(unplayed) if unplayed else None
