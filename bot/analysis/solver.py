"""Whether a position can be won by someone who sees every card."""

from collections.abc import Iterator
from itertools import combinations
from time import process_time
from typing import NamedTuple

from bot.analysis.board import Board
from bot.analysis.handling import moves_for
from bot.analysis.search import Finding, Verdict, explore
from bot.analysis.styles import weights_for
from bot.engine.cards import KING, Card
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import Build

__all__ = ["Solution", "Verdict", "find_win", "solve"]

# The rest of the time goes on writing out the moves and freeing the search's memory.
SEARCH_SHARE = 0.93


class Solution(NamedTuple):
    """`WON` comes with moves that the engine has replayed. `LOST` is proved."""

    verdict: Verdict
    moves: tuple[Move, ...]


def solve(position: Position, seconds: float) -> Solution:
    """Search for at most `seconds` of CPU time."""
    verdict, actions = find_win(position, seconds)
    return Solution(verdict, moves_for(position, actions))


def find_win(position: Position, seconds: float) -> Finding:
    """As `solve`, with the win as a board's actions."""
    deadline = process_time() + seconds * SEARCH_SHARE
    search = explore(Board.all_seeing(position), weights_for(position.view.rules))
    proof = _suits_that_fail(position)
    for finding in search:
        if finding:
            return finding
        if next(proof, False):
            return Finding(Verdict.LOST)
        if process_time() > deadline:
            break
    return Finding(Verdict.UNKNOWN)


def _suits_that_fail(position: Position) -> Iterator[bool]:
    """Work in small pieces, and yield True on finding suits that can't win even by themselves.

    Where cards build by suit, the other suits only ever get in the way.
    """
    rules = position.view.rules
    if rules.build is not Build.SUIT:
        return
    for count in (1, 2):
        for suits in combinations(range(4), count):
            for finding in explore(
                Board.all_seeing(only_suits(position, suits)), weights_for(rules)
            ):
                yield finding is not None and finding.verdict is Verdict.LOST


def only_suits(position: Position, suits: tuple[int, ...]) -> Position:
    """The position with every card of the other suits already home, and all cards face up."""

    def kept(cards: tuple[Card | None, ...], hidden: tuple[Card, ...] = ()) -> tuple[Card, ...]:
        unseen = iter(hidden)
        return tuple(card for seen in cards if (card := seen or next(unseen)).suit in suits)

    view = position.view
    view = view._replace(
        columns=tuple(map(kept, view.columns, position.face_down)),
        stock=kept(view.stock, position.unseen_stock),
        waste=kept(view.waste),
        foundations=tuple(
            top if pile // 2 in suits else KING for pile, top in enumerate(view.foundations)
        ),
    )
    return Position(view, ((),) * len(view.columns), ())
