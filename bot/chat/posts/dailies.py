"""The screens of the daily post and of a player's reminder."""

from datetime import date

from bot.chat.screen import Screen
from bot.chat.screens.daily import daily_post
from bot.services.hub import Services
from bot.storage.posts import Post


async def todays_post(services: Services, post: Post) -> Screen | None:
    day = date.fromisoformat(post.subject)
    return daily_post(await services.dailies.recap(post.guild_id, day))
