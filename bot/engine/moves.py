"""Moves, and the way the program writes them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.errors import BadMoveCode, quoted
from bot.language import _

COLUMNS = 7
# Piles other than the columns, which are 0 to 6.
WASTE, HOME, STOCK = 7, 8, 9
_PILE_CODES = "1234567wf"
_CODE = re.compile(f"[{_PILE_CODES}]{{2}}(?:x[1-9][0-9]?)?")


class Move(NamedTuple):
    """From one pile to another. `count` is set only for a sequence going to an empty column."""

    source: int
    target: int
    count: int = 0  # type: ignore[assignment]  # tuple.count is of no use on a move

    @classmethod
    def from_code(cls, code: str) -> "Move":
        """The inverse of `str`. Raises `BadMoveCode`, a `ValueError`, for any other text.

        It checks the form alone: the move may still be illegal on every table.
        """
        if code == "d":
            return DRAW
        if not _CODE.fullmatch(code):
            raise BadMoveCode(
                _(
                    "{text} is not a move code; codes look like d, 35, w5, 3f or 35x2",
                    text=quoted(code),
                )
            )
        return cls(_PILE_CODES.index(code[0]), _PILE_CODES.index(code[1]), int(code[3:] or 0))

    def __str__(self) -> str:
        if self.source == STOCK:
            return "d"
        piles = _PILE_CODES[self.source] + _PILE_CODES[self.target]
        return f"{piles}x{self.count}" if self.count else piles


DRAW = Move(STOCK, WASTE)


def format_moves(moves: Iterable[Move]) -> str:
    """The codes of `moves`, with spaces between them."""
    return " ".join(map(str, moves))


def moves_from_codes(text: str) -> tuple[Move, ...]:
    """The inverse of `format_moves`. Raises `BadMoveCode`."""
    return tuple(map(Move.from_code, text.split()))
