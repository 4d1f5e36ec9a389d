"""What a board points out, and which places on the table that means."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import COLUMNS, DRAW, HOME, STOCK, WASTE, Move
from bot.engine.shortcuts import safe_move
from bot.engine.view import View


class Marks(NamedTuple):
    """What to point out on a board.

    `last` holds the last moves, each with the view before it. `hint` is a legal move to try, and
    `found` a card to find. `open_table` lays the board out as a puzzle, with its whole waste.
    `slip` is a legal move that was tried and taken back. `named` holds the cards that the text
    beside the board speaks of. Without `advises`, `hint` is only the next move of a line.
    """

    last: tuple[tuple[View, Move], ...] = ()
    hint: Move | None = None
    found: Card | None = None
    open_table: bool = False
    slip: Move | None = None
    named: tuple["Spot", ...] = ()
    advises: bool = True


NO_MARKS = Marks()
MOST_MARKED = 6


def marks_of(moves: Sequence[tuple[View, Move]]) -> Marks:
    """The last move, and the safe moves home that followed it. Each comes with the view before it.

    This needs only the moves, so a record is drawn exactly as its game was.
    """
    last: list[tuple[View, Move]] = []
    for view, move in reversed(moves[-MOST_MARKED:]):
        last.insert(0, (view, move))
        if move != safe_move(view):
            break
    return Marks(tuple(last))


class Spot(NamedTuple):
    """A pile and a row in it, from the bottom. The rows of `HOME` are the eight foundations."""

    pile: int
    row: int


def spots_of(cards: Iterable[tuple[Card, int, int]]) -> tuple[Spot, ...]:
    """For cards that come with their pile and row."""
    return tuple(Spot(pile, row) for _card, pile, row in cards)


def lit_spots(view: View, marks: Marks) -> set[Spot]:
    """The spots to highlight: the card sought, else the cards to move, else those just moved."""
    if marks.found:
        return set(copies(view, marks.found))
    if shown := marks.hint or marks.slip:
        return set(departures(view, shown))
    lit: set[Spot] = set()
    for before, move in marks.last:
        if move == DRAW:
            lit = {spot for spot in lit if spot.pile != WASTE}
        lit.difference_update(departures(before, move))
        lit.update(arrivals(before, move))
    return lit


def departures(view: View, move: Move) -> list[Spot]:
    if move == DRAW:
        return []
    height = len(view.waste if move.source == WASTE else view.columns[move.source])
    return [Spot(move.source, row) for row in range(height - len(view.lifted(move)), height)]


def arrivals(view: View, move: Move) -> list[Spot]:
    if move == DRAW:
        return [Spot(WASTE, len(view.waste))] if view.stock else []
    cards = view.lifted(move)
    if move.target == HOME:
        return [Spot(HOME, view.foundations.index(cards[0].rank - 1, cards[0].suit * 2))]
    height = len(view.columns[move.target])
    return [Spot(move.target, height + row) for row in range(len(cards))]


def copies(view: View, card: Card) -> list[Spot]:
    """Every copy of `card` that the player has seen."""
    piles = [*zip(range(COLUMNS), view.columns, strict=True), (WASTE, view.waste)]
    piles.append((STOCK, view.stock))
    out = [Spot(pile, row) for pile, held in piles for row, each in enumerate(held) if each == card]
    pair = (card.suit * 2, card.suit * 2 + 1)
    return out + [Spot(HOME, row) for row in pair if view.foundations[row] >= card.rank]
