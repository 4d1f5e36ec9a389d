"""The public post with which the bot introduces itself to a server."""

from functools import partial

from bot.chat.markup import lines
from bot.chat.screen import Button, Screen, action, main_button
from bot.engine.decks import seeded_deck
from bot.engine.position import Position
from bot.engine.rules import rules_for
from bot.language import _
from bot.present.screen import Picture
from bot.render.board import board_picture
from bot.services.playing.games import DEFAULT_GAME

_PICTURED_SEED = "welcome"


def welcome_screen() -> Screen:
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
