"""The verdict on a move in a puzzle, and what the bot plays after a move that stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.analysis.action_moves import winning_moves
from bot.analysis.board import Action, SearchState
from bot.analysis.puzzles.dead_ends import why_lost
from bot.analysis.puzzles.tree import Node, Tree, most_natural_first
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.shortcuts import automatic_moves
from bot.engine.view import View


class Judgement(NamedTuple):
    slip: bool
    reason: str
    """For a slip, one sentence in the current language on why the win is gone."""
    follow: tuple[Move, ...]
    """For a move that stands: the safe moves home, then the whole rest if it is plain."""


def judge(view: View, move: Move) -> Judgement:
    """The exact verdict on `move`, in a position reached in a built puzzle.

    Raises `IllegalMove`. The search has no limit: the builder has checked that it is short.
    """
    after = Position.open(view).play(move)
    node = Tree().at(after.view)
    if not node.can_win:
        return Judgement(True, why_lost(node), ())
    follow = automatic_moves(after)
    if node.is_plain:
        follow += plain_ending(after.play_all(follow), node)
    return Judgement(False, "", tuple(follow))


def hand_moves(start: View, solution: Sequence[Move]) -> list[tuple[Move, ...]]:
    """A winning line cut into turns: each is a move by hand, then the moves that the bot plays."""
    tree, position = Tree(), Position.open(start)
    turns, played = [], 0
    while played < len(solution):
        position = position.play(solution[played])
        automatic = automatic_moves(position)
        position = position.play_all(automatic)
        end = len(solution) if tree.at(position.view).is_plain else played + 1 + len(automatic)
        turns.append(tuple(solution[played:end]))
        played = end
    return turns


def plain_ending(position: Position, node: Node) -> tuple[Move, ...]:
    """The moves that win from `position`, whose `node` is plain."""
    return winning_moves(position, _natural_line(node.state))


def _natural_line(state: SearchState) -> Iterator[Action]:
    while actions := state.choices():
        action = most_natural_first(state, actions)[0]
        yield action
        state = state.after(action)
