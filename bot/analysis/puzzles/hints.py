"""Hints that are sure to keep the win."""

from functools import partial

from bot.analysis.action_moves import next_move, preparations
from bot.analysis.board import Action, SearchState
from bot.analysis.hints import Hint, hint
from bot.analysis.puzzles.tree import Node, TooLarge, Tree
from bot.analysis.reasons import reason_for
from bot.engine.shortcuts import safe_move
from bot.engine.view import View
from bot.language import _

# Far more states than any built puzzle has. It bounds the time for a position that someone typed.
STATE_LIMIT = 10_000


def puzzle_hint(view: View) -> Hint:
    """A move that keeps the win and brings it nearer, so following these hints never loops.

    `view` has no stock and hides no card. There is no move if it is won or proved lost. A position
    that has redeals, or is too large to settle quickly, gets an ordinary hint.
    """
    if view.rules.redeals or view.is_won:
        return hint(view)
    tree = Tree(STATE_LIMIT)
    node = tree.at(view)
    try:
        if not node.can_win:
            return Hint(None, _("No series of moves wins from here."))
    except TooLarge:
        return hint(view)
    if safe_move(view):
        return hint(view)
    action = _best_action(view, node)
    move, completes = next_move(view, action)
    may_name = partial(_keeps_the_win, tree, node.state.after(action))
    return Hint(move, reason_for(view, node.state, action, move, completes, may_name))


def _keeps_the_win(tree: Tree, state: SearchState, named: Action) -> bool:
    """Whether `named` wins, both before and after the automatic moves."""
    try:
        return all(
            tree.node(each.after(named)).can_win
            for each in (state, tree.node(state).state)
            if named in each.actions()
        )
    except TooLarge:
        return False


def _best_action(view: View, node: Node) -> Action:
    """The start of the shortest win or, if that takes too long to find, of the first one found."""
    if node.is_in_order:
        return node.actions[0]
    first = next(action for action in node.actions if node.after(action).can_win)
    try:
        if node.is_plain:
            return first
        return min(
            node.actions, key=lambda each: preparations(view, each) + node.after(each).distance
        )
    except TooLarge:
        return first
