"""Whether a position can be won by someone who sees every card."""

from typing import NamedTuple

from bot.analysis.action_moves import winning_moves
from bot.analysis.board import SearchState
from bot.analysis.search import Verdict, search
from bot.engine.moves import Move
from bot.engine.position import Position


class Solution(NamedTuple):
    """`WON` comes with moves that the engine has replayed. `LOST` is proved."""

    verdict: Verdict
    moves: tuple[Move, ...]


def solve(position: Position, seconds: float) -> Solution:
    """Search for at most `seconds` of CPU time."""
    verdict, actions = search(SearchState.all_seeing(position), seconds)
    return Solution(verdict, winning_moves(position, actions) if verdict is Verdict.WON else ())
