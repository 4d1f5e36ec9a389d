"""The screens of the welcome, the daily post, a season's end and a player's reminder."""

import asyncio
from contextlib import suppress
from datetime import date
from functools import partial

from bot.chat.drawing import button, marked_up
from bot.chat.markup import lines
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.contest import standing_lines
from bot.chat.screens.daily_post import daily_post
from bot.chat.screens.reminder import reminder_screen
from bot.engine.decks import seeded_deck
from bot.engine.errors import Refusal
from bot.engine.position import Position
from bot.engine.rules import rules_for
from bot.language import _
from bot.present.medals import medals_line
from bot.present.scores import podium, points_score
from bot.present.screen import Choice, Picture
from bot.present.season import Season, champions_line, month_name, play_choice, season_title
from bot.render.board import board_picture
from bot.services.calendar import month_start
from bot.services.hub import Services
from bot.services.league.leaderboards import PAGE_SIZE
from bot.services.playing.games import DEFAULT_GAME
from bot.storage.posts import Post

PUZZLE_WAIT_SECONDS = 20
_PICTURED_SEED = "welcome"
# Enough to count the players in any likely tie on the podium.
PODIUM_ROWS = 500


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


async def welcome_post(_services: Services, _post: Post) -> Screen:
    """The bot introduces itself to a server."""
    text = lines(
        f"## 🃏 {_('Solitaire is here')}",
        _(
            "Two decks, played with buttons right in the chat: send all 104 cards home, from Ace "
            "up to King. A puzzle is a short ending with every card in sight, and a good start."
        ),
        _("Admins: `/admin channel` starts a league, with a daily post and a monthly champion."),
    )
    buttons = [
        main_button(_("Puzzle"), action("puzzle")),
        Button(_("New here? Learn"), action("learn")),
    ]
    view = Position.deal(rules_for(DEFAULT_GAME), seeded_deck(_PICTURED_SEED)).view
    alt = _("A game as it is dealt: seven columns of cards, the stock, and eight empty homes.")
    return Screen(text, [buttons], Picture(partial(board_picture, view), alt, name="welcome.png"))


async def season_post(services: Services, post: Post) -> Screen | None:
    month = month_start(post.subject)
    top = await services.seasons.table(post.guild_id, month, PODIUM_ROWS)
    if not top:
        # All its players have deleted their data since.
        return None
    text = lines(
        f"## 🏆 {_('The {month} season is over', month=month_name(month))}",
        marked_up(champions_line([each for each in top if each.place == 1 and each.points])),
        standing_lines(top[:PAGE_SIZE], None, points_score),
        marked_up(medals_line(await services.seasons.medals(post.guild_id, month))),
        f"-# {_('A new season has begun, and everyone starts from 0.')}",
    )
    table = Choice(_("Full table"), Season(month=post.subject))
    picture = podium(season_title(month), _("Final standings"), top, points_score)
    return Screen(text, [[button(table), button(play_choice())]], picture)
