"""The solution that takes the fewest moves by hand."""

from heapq import heappop, heappush
from itertools import count

from bot.analysis.puzzles.judging import plain_ending
from bot.analysis.puzzles.tree import TooLarge, Tree
from bot.engine.moves import Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.shortcuts import automatic_moves
from bot.engine.view import View

# How many positions the search may look at.
POSITION_LIMIT = 1500


def shortest_solution(tree: Tree, start: View) -> tuple[Move, ...]:
    """Every move to the win, the bot's included. `start` can be won. Raises `TooLarge`.

    This is an A* search of real moves. A move completes at most one action, so a node's distance
    never overstates the moves that are left, and the first line found is a shortest one.
    """
    order = count()
    distance = tree.at(start).distance
    queue: list[tuple[float, float, int, int, View, tuple[Move, ...]]] = [
        (distance, distance, next(order), 0, start, ())
    ]
    fewest = {_arrangement(start): 0}
    while len(fewest) < POSITION_LIMIT:
        _, distance, _, by_hand, view, line = heappop(queue)
        position = Position.open(view)
        if not distance:
            return (*line, *plain_ending(position, tree.at(view)))
        for move in neutral_order(view):
            after = position.play(move)
            automatic = automatic_moves(after)
            reached = after.play_all(automatic).view
            if by_hand + 1 < fewest.get(key := _arrangement(reached), POSITION_LIMIT):
                fewest[key] = by_hand + 1
                left, longer = tree.at(reached).distance, (*line, move, *automatic)
                heappush(
                    queue, (by_hand + 1 + left, left, next(order), by_hand + 1, reached, longer)
                )
    raise TooLarge


def _arrangement(view: View) -> object:
    """Equal for positions that differ only in the order of their columns."""
    return tuple(sorted(view.columns)), view.waste
