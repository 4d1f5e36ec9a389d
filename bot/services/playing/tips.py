"""One-line tips, each shown when its rule matters and dropped once the player has used it."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.moves import Move
from bot.language import _


class Tip(NamedTuple):
    name: str
    text: str
    """In English; it is translated when shown."""
    matters: bool = True
    shown_by: Callable[[Move], bool] | None = None
    """Which moves prove it learned. Without this, seeing it once is enough."""


def text_to_show(tips: list[Tip], learned: str) -> str:
    """The first tip that matters and that is not among those `learned`; empty if none."""
    tip = _first_new(tips, set(learned.split()))
    return _(tip.text) if tip else ""


def learned_after(tips: list[Tip], learned: str, move: Move) -> str | None:
    """The tips that a player has learned once they have made `move`; None if none is new."""
    known = set(learned.split())
    shown = _first_new(tips, known)
    used = {
        tip.name
        for tip in tips
        if (tip.matters and tip.shown_by(move) if tip.shown_by else tip is shown)
    }
    return None if used <= known else " ".join(sorted(known | used))


def _first_new(tips: list[Tip], known: set[str]) -> Tip | None:
    return next((tip for tip in tips if tip.matters and tip.name not in known), None)
