"""An order for moves that gives no advice: it goes by their kind, never by their merit."""

from enum import IntEnum, auto

from bot.engine.moves import DRAW, HOME, Move
from bot.engine.view import View


class _Kind(IntEnum):
    HOME = auto()
    SEQUENCE_ONTO_CARD = auto()
    SEQUENCE_TO_EMPTY_COLUMN = auto()
    PART_THAT_FREES_A_CARD_FOR_HOME = auto()
    OTHER_PART = auto()


def neutral_order(view: View) -> list[Move]:
    """The legal card moves by kind, and within a kind in the order of `View.legal_moves`.

    Left out are the draw, moves to any empty column but the first, and moves of a whole column
    to an empty one. The waste card counts as a whole sequence.
    """
    moves = [move for move in view.legal_moves() if move != DRAW and not _is_redundant(view, move)]
    return sorted(moves, key=lambda move: _kind(view, move))


def _is_redundant(view: View, move: Move) -> bool:
    if move.target == HOME or view.columns[move.target]:
        return False
    whole_column = move.count > 0 and move.count == len(view.columns[move.source])
    return whole_column or move.target != view.columns.index(())


def _kind(view: View, move: Move) -> _Kind:
    if move.target == HOME:
        return _Kind.HOME
    staying = view.sequence(move.source)[: -len(view.lifted(move))]
    if not staying:
        return (
            _Kind.SEQUENCE_ONTO_CARD
            if view.columns[move.target]
            else _Kind.SEQUENCE_TO_EMPTY_COLUMN
        )
    if view.goes_home(staying[-1]):
        return _Kind.PART_THAT_FREES_A_CARD_FOR_HOME
    return _Kind.OTHER_PART
