"""Refusals that a front end answers in a way of their own, and the check of arguments."""

from collections.abc import Container, Mapping

from bot.engine.errors import Refusal, quoted
from bot.language import _


class NotYet(Refusal):
    """Allowed from `when`. The message is a sentence that a time completes."""

    def __init__(self, message: str, when: int) -> None:
        super().__init__(message)
        self.when = when


class NoGame(Refusal):
    """The player has no such game, so the answer offers one: a puzzle, if `puzzle` is set."""

    def __init__(self, *message: object, puzzle: bool = False) -> None:
        super().__init__(*message)
        self.puzzle = puzzle


class NotYours(Refusal):
    """Someone acted on another player's game, which is a puzzle if `puzzle` is set."""

    def __init__(self, owner: str, puzzle: bool = False) -> None:
        super().__init__(_("This is {owner}'s game, so your press changed nothing", owner=owner))
        self.puzzle = puzzle


class NotSure(Refusal):
    """Finish was offered, but the moves since then have put the win in doubt."""

    def __init__(self) -> None:
        super().__init__(_("The win is no longer sure, so Finish played nothing"))


class TooMany(Refusal):
    """The player is past a limit on presses, and may try again shortly."""


class Unavailable(Refusal):
    """The host can't do this just now. The same request may work later."""


class Stale(Refusal):
    """The game has changed since the version that was acted on."""

    def __init__(self) -> None:
        super().__init__(_("The game had already moved on, so nothing was played"))


def check_choices(choices: Mapping[str, Container[object] | None], /, **given: object) -> None:
    """Raises `Refusal` for a name or a value that `choices` lacks. None there allows any value."""
    for name, value in given.items():
        if (allowed := choices.get(name, ())) is not None and value not in allowed:
            # Translators: {option} is the English name of a command's option.
            raise Refusal(_("{option} can't be {text}", option=name, text=quoted(str(value))))
