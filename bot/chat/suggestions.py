"""Autocomplete for typed moves."""

from bot.engine.cards import normalised
from bot.engine.moves import DRAW, Move
from bot.engine.notation import reads_as_moves
from bot.engine.view import View
from bot.engine.wording import describe

LONGEST_VALUE = 100


def suggested_moves(view: View, moves: list[Move], typed: str) -> list[tuple[str, str]]:
    """Names and values of the legal moves that `typed` could begin.

    Nothing is played to look further ahead, since that would show what a move turns up.
    """
    wanted = _squeezed(typed)
    legal = [*moves, DRAW] if view.can_draw else moves
    found = [
        (f"{move}: {describe(view, move)}", str(move))
        for move in legal
        if any(name.startswith(wanted) for name in _names(view, move))
    ]
    # Discord sends the first suggestion on Enter, so that must be what was typed, if it is whole.
    whole = typed.strip()
    if (
        len(whole) <= LONGEST_VALUE
        and reads_as_moves(whole)
        and (not found or found[0][1] != whole)
    ):
        return [(whole, whole), *(each for each in found if each[1] != whole)]
    return found


def _names(view: View, move: Move) -> list[str]:
    phrase = _squeezed(describe(view, move))
    return [str(move), phrase, phrase.replace("onto", "")]


def _squeezed(text: str) -> str:
    return "".join(normalised(text).replace("10", "t").split())
