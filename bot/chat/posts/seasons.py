"""The screen of the post that ends a season."""

from bot.chat.screen import Screen
from bot.chat.screens.season import season_end_screen
from bot.services.calendar import month_start
from bot.services.hub import Services
from bot.storage.posts import Post

# Enough to count the players in any likely tie on the podium.
PODIUM_ROWS = 500


async def season_post(services: Services, post: Post) -> Screen | None:
    month = month_start(post.subject)
    top = await services.seasons.table(post.guild_id, month, PODIUM_ROWS)
    medals = await services.seasons.medals(post.guild_id, month)
    # It is empty if all its players have deleted their data since.
    return season_end_screen(month, top, medals) if top else None
