"""Which function makes the screen for each kind of post."""

from collections.abc import Awaitable, Callable

from bot.chat.posts import contests, dailies
from bot.chat.screen import Screen
from bot.chat.screens.direct import with_stop_button
from bot.services.hub import Services
from bot.storage.posts import Post, PostKind

# Each is called at delivery, in the readers' language, and returns None if the post is no longer
# wanted. A new post's screen needs a button: its id carries the tag by which a retry finds it.
SCREENS: dict[str, Callable[[Services, Post], Awaitable[Screen | None]]] = {
    PostKind.WELCOME: dailies.welcome_post,
    PostKind.DAILY: dailies.todays_post,
    PostKind.START: contests.start_post,
    PostKind.COMPETITION_CARD: contests.start_post,
    PostKind.CALL: contests.call_post,
    PostKind.ALL_FINISHED: contests.all_finished_post,
    PostKind.ROUND: contests.round_post,
    PostKind.FINAL: contests.final_post,
    PostKind.DUEL_INVITED: contests.duel_invited_post,
    PostKind.DUEL_ACCEPTED: contests.duel_accepted_post,
    PostKind.DUEL_CARD: contests.duel_card_post,
    PostKind.REMINDER: dailies.reminder_post,
    PostKind.SEASON: dailies.season_post,
}


async def screen_of(services: Services, post: Post) -> Screen | None:
    """The post's screen. Every direct message can be stopped; a reminder has its own button."""
    screen = await SCREENS[post.kind](services, post)
    unasked = post.is_direct and post.kind != PostKind.REMINDER
    return with_stop_button(screen) if screen and unasked else screen
