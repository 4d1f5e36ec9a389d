"""The screens of the welcome, the daily post and a player's reminder."""

from datetime import date

from bot.chat.screen import Screen
from bot.chat.screens.daily_post import daily_post
from bot.chat.screens.reminder import reminder_screen
from bot.chat.screens.welcome import welcome_screen
from bot.services.hub import Services
from bot.storage.posts import Post


async def welcome_post(_services: Services, _post: Post) -> Screen | None:
    return welcome_screen()


async def todays_post(services: Services, post: Post) -> Screen | None:
    day = date.fromisoformat(post.subject)
    leaders = await services.seasons.leaders(post.guild_id, day)
    recap = await services.dailies.recap(post.guild_id, day)
    if not recap.today:
        # The day was made by a clock that ran ahead, and has been removed since.
        return None
    server = await services.admin.server(post.guild_id)
    return daily_post(
        recap,
        leaders,
        server.ping_role_id,
        closed=services.context.now() >= recap.today[0].closes_at,
        finishers=recap.finishers,
        first=server.first_post in ("", post.subject),
    )


async def reminder_post(services: Services, post: Post) -> Screen | None:
    day = date.fromisoformat(post.subject)
    unplayed = await services.reminders.unplayed(post.player_id or 0, day)
    return reminder_screen(unplayed) if unplayed else None
