"""Moves, and the way the program writes them."""

from collections.abc import Iterable
from typing import NamedTuple

COLUMNS = 7
# Piles other than the columns, which are 0 to 6.
WASTE, HOME, STOCK = 7, 8, 9
_PILE_CODES = "1234567wf"


class Move(NamedTuple):
    """From one pile to another. `count` is set only for a run going to an empty column."""

    source: int
    target: int
    count: int = 0  # type: ignore[assignment]  # tuple.count is of no use on a move

    @classmethod
    def from_code(cls, code: str) -> "Move":
        """The inverse of `str`, for text that the program wrote."""
        if code == "d":
            return DRAW
        return cls(_PILE_CODES.index(code[0]), _PILE_CODES.index(code[1]), int(code[3:] or 0))

    def __str__(self) -> str:
        if self.source == STOCK:
            return "d"
        piles = _PILE_CODES[self.source] + _PILE_CODES[self.target]
        return f"{piles}x{self.count}" if self.count else piles


DRAW = Move(STOCK, WASTE)


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def moves_from_codes(text: str) -> tuple[Move, ...]:
    """The inverse of `format_moves`."""
    return tuple(map(Move.from_code, text.split()))
