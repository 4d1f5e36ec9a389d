"""Refusals. Each message is written for the player and names only cards they can see."""

import re

from bot.engine.names import clean_name, isolated
from bot.language import _

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")


class Refusal(Exception):
    """A request that was turned down, with the cause in plain words."""


class Unreadable(Refusal):
    """Text that is not a card, a deck, a move or a record."""


class BadMoveCode(Unreadable, ValueError):
    """Text that is not a move as the program writes them."""


class IllegalMove(Refusal):
    """A readable move that the rules forbid here."""


class AmbiguousMove(Refusal):
    """A move named by cards that has two legal readings."""


def quoted(text: str, limit: int = 24) -> str:
    """Someone's text, short and on one line, for use inside a refusal."""
    # A control character may be the fault, so it is shown as a sign and not dropped.
    line = clean_name(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", text))
    short = f"{line[:limit]}…" if len(line) > limit else line
    # Translators: only the quotation marks change.
    return _("“{text}”", text=isolated(short))
