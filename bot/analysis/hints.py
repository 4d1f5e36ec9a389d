"""Advice from the player's view alone.

Following hints can't loop. The choice depends only on the board, which shuttling leaves as it
is, so the same action is pursued until it is done, and no action can be undone.
"""

from typing import NamedTuple

from bot.analysis.board import DRAW_ACTION, Action, Board
from bot.analysis.handling import draws_to_reach, next_move
from bot.analysis.player import Player
from bot.analysis.reasons import NOTHING_LEFT, SAFE, WON, reason_for
from bot.analysis.styles import Style, adviser
from bot.engine.endings import is_dead_end
from bot.engine.moves import DRAW, WASTE, Move
from bot.engine.shortcuts import safe_move
from bot.engine.view import View

# With redeals, a card that comes round sooner is preferred by this much a draw.
DRAW_EFFORT = 0.25


class Hint(NamedTuple):
    """`reason` is one sentence on why. With no move, it says that nothing useful is left."""

    move: Move | None
    reason: str


def hint(view: View) -> Hint:
    # The engine's own safe move comes first, so hints play one game with automatic moves or not.
    if move := safe_move(view):
        return Hint(move, SAFE)
    if view.is_won:
        return Hint(None, WON)
    if is_dead_end(view):
        return Hint(None, NOTHING_LEFT)
    board = Board.blind(view)
    ranked = _ranked(view, board, board.choices(), adviser(view.rules))
    if not ranked:
        return Hint(None, NOTHING_LEFT)
    move, completes = next_move(view, ranked[0])
    return Hint(move, reason_for(view, board, ranked[0], move, completes))


def likeliest_first(view: View) -> list[Move]:
    """Every legal move but the draw, best first. Idle shuttling comes last."""
    moves = [move for move in view.legal_moves() if move != DRAW]
    if len(moves) < 2:
        return moves
    board = Board.blind(view)
    glance = adviser(view.rules)._replace(depth=3, width=3)
    ranked = _ranked(view, board, board.actions(), glance)
    order = [safe_move(view), *(next_move(view, action)[0] for action in ranked)]
    return sorted(moves, key=lambda move: order.index(move) if move in order else len(order))


def _ranked(view: View, board: Board, actions: list[Action], style: Style) -> list[Action]:
    player = Player(view.rules, style)
    values = player.prospects(board, actions)
    if not board.stock:
        for action in actions:
            if action.source == WASTE:
                values[action] -= DRAW_EFFORT * draws_to_reach(view, action.card)
    elif not any(map(board.is_safe, actions)):
        values[DRAW_ACTION] = player.score(board)
    return sorted(values, key=values.__getitem__, reverse=True)
