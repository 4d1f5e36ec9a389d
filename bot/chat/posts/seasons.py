"""The screen of the post that ends a season."""

from bot.chat.screen import Screen
from bot.services.hub import Services
from bot.storage.posts import Post


async def season_post(services: Services, post: Post) -> Screen | None:
    return None
