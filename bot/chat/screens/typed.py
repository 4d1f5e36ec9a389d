"""The answer to typed text that played nothing."""

from bot.chat.markup import lines, plain, sentence
from bot.chat.screen import Screen, main_button
from bot.chat.screens.controls import on
from bot.engine.errors import Refusal
from bot.language import _
from bot.present.text import clipped
from bot.services.playing.game import Game

LONGEST_ECHO = 1600


def handed_back(game: Game, refusal: Refusal, text: str) -> Screen:
    """Why nothing was played, the text itself, and a button that opens the box with it."""
    echo = plain(clipped(" ".join(text.split()), LONGEST_ECHO))
    rows = [] if game.is_over else [[main_button(_("Edit my moves"), on(game, "retype"))]]
    return Screen(lines(sentence(str(refusal)), _("You typed: {text}", text=echo)), rows)
