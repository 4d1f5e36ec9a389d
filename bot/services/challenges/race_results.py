"""A race's time limit."""

from bot.engine.errors import Refusal
from bot.language import _
from bot.storage.challenges import Challenge, Kind


def check_in_time(challenge: Challenge, pressed_at: float) -> None:
    """A race stays open a moment past its time, but only for presses that were made before it."""
    if challenge.kind == Kind.RACE and pressed_at >= challenge.closes_at:
        raise Refusal(_("Time is up, so nothing was played"))
