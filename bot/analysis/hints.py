"""Advice from the player's view alone.

Following hints can't loop. The choice depends only on the `SearchState`, which a move that only
prepares an action does not change. So one action is pursued until it is done, and none can be
undone.
"""

from typing import NamedTuple

from bot.analysis.action_moves import next_move, preparations
from bot.analysis.board import DRAW_ACTION, Action, SearchState
from bot.analysis.player import Player
from bot.analysis.reasons import NOTHING_LEFT, SAFE, WON, reason_for
from bot.analysis.styles import Style, adviser
from bot.engine.endings import is_dead_end
from bot.engine.moves import DRAW, WASTE, Move
from bot.engine.position import Position
from bot.engine.shortcuts import safe_move
from bot.engine.view import View
from bot.language import _

# With redeals, a card that comes round sooner is preferred by this much a draw.
DRAW_EFFORT = 0.25
# A move that only prepares an action counts as this many actions.
SHUTTLE_EFFORT = 2.5


class Hint(NamedTuple):
    """`reason` is one sentence on why. With no move, it says that nothing useful is left."""

    move: Move | None
    reason: str


def hint(view: View) -> Hint:
    """The move that looks best, with its reason in the current language."""
    # The engine's own safe move comes first, so hints play one game with automatic moves or not.
    if move := safe_move(view):
        return Hint(move, _(SAFE))
    if view.is_won:
        return Hint(None, _(WON))
    if is_dead_end(view):
        return Hint(None, _(NOTHING_LEFT))
    board = SearchState.blind(view)
    ranked = _ranked(view, board, adviser(board))
    if not ranked:
        return Hint(None, _(NOTHING_LEFT))
    move, completes = next_move(view, ranked[0])
    return Hint(move, reason_for(view, board, ranked[0], move, completes))


def hint_prefers(view: View, action: Action, other: Action) -> bool:
    """Whether `hint` ranks `action` above `other`. The view must offer both."""
    board = SearchState.blind(view)
    ranked = sorted(_ranked(view, board, adviser(board)), key=lambda each: not board.is_safe(each))
    return ranked.index(action) < ranked.index(other)


def hinted_game(position: Position) -> tuple[Move, ...]:
    """The moves of someone who follows every hint, automatic moves included."""
    moves = []
    while move := hint(position.view).move:
        moves.append(move)
        position = position.play(move)
    return tuple(moves)


def likeliest_first(view: View) -> list[Move]:
    """Every legal move but the draw, best first. Moves that lead to no action come last."""
    moves = [move for move in view.legal_moves() if move != DRAW]
    if len(moves) < 2:
        return moves
    board = SearchState.blind(view)
    shallow = adviser(board)._replace(depth=3, width=3)
    ranked = _ranked(view, board, shallow)
    order = [safe_move(view), *(next_move(view, action)[0] for action in ranked)]
    return sorted(moves, key=lambda move: order.index(move) if move in order else len(order))


def _ranked(view: View, board: SearchState, style: Style) -> list[Action]:
    player, actions = Player(view.rules, style), board.actions()
    values = player.prospects(board, actions)
    for action in actions:
        comes_round = view.rules.redeals and action.source == WASTE
        effort = DRAW_EFFORT if comes_round else SHUTTLE_EFFORT * style.effort
        values[action] -= effort * preparations(view, action)
    if board.stock:
        values[DRAW_ACTION] = player.score(board)
    return sorted(values, key=values.__getitem__, reverse=True)
