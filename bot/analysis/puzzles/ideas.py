"""The ideas that puzzles turn on, and which of them is a puzzle's main one."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.analysis.action_moves import actions_of
from bot.analysis.board import SearchState
from bot.analysis.novice import Rule, rule_for
from bot.analysis.puzzles.clashes import Clash, Loss, clash_of, following
from bot.analysis.puzzles.judging import hand_moves
from bot.analysis.puzzles.tree import Tree
from bot.engine.moves import HOME, Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.view import View
from bot.language import _, pgettext


class Idea(StrEnum):
    TWIN = "twin"
    WAIT = "wait"
    PLACE = "place"
    SPACE = "space"
    BORROW = "borrow"


# Four puzzles in five offer the wrong twin somewhere, so such a slip says less about a puzzle.
_TWIN_WEIGHT = 0.5


class Turn(NamedTuple):
    """A move by hand in a solution, and the slips on offer instead, the most tempting first."""

    view: View
    move: Move
    clashes: list[Clash]


def idea_name(idea: str) -> str:
    """A few words in the current language, which fit on a button."""
    return {
        Idea.TWIN: pgettext("puzzle idea", "Pick the right twin"),
        Idea.WAIT: pgettext("puzzle idea", "Keep a card back"),
        Idea.PLACE: pgettext("puzzle idea", "Save a landing place"),
        Idea.SPACE: pgettext("puzzle idea", "Save the empty column"),
        Idea.BORROW: pgettext("puzzle idea", "Borrow the empty column"),
    }[Idea(idea)]


def idea_advice(idea: str) -> str:
    """What to look for next time, in one sentence of the current language."""
    return {
        Idea.TWIN: _("When two equal cards want one spot, look at what lies under each."),
        Idea.WAIT: _("Before a card goes home, check whether another must land on it."),
        Idea.PLACE: _("Before covering a card, check what else must land on it."),
        Idea.SPACE: _("Before filling an empty column, find the card that needs it most."),
        Idea.BORROW: _("Use an empty column first for a move that gives it back."),
    }[Idea(idea)]


def idea_of(clash: Clash) -> Idea:
    """The idea that a slip misses."""
    if clash.loss is Loss.SPACE and (clash.heir or clash.needed.target == HOME):
        return Idea.BORROW
    if clash.is_between_twins:
        return Idea.TWIN
    return {Loss.OWN_PLACE: Idea.WAIT, Loss.PLACE: Idea.PLACE, Loss.SPACE: Idea.SPACE}[clash.loss]


def main_idea(start: View, solution: Sequence[Move]) -> Idea:
    """The idea that most of the slips along `solution` miss; of equals, the first one met.

    A slip between twins counts half.
    Raises `ValueError` if no turn of `solution` has a slip, which is true of no built puzzle.
    """
    missed = Counter(idea_of(clash) for turn in turns_of(start, solution) for clash in turn.clashes)
    return max(missed, key=lambda idea: missed[idea] * (_TWIN_WEIGHT if idea is Idea.TWIN else 1))


def turns_of(start: View, solution: Sequence[Move]) -> list[Turn]:
    tree, position, turns = Tree(), Position.open(start), []
    win = following(SearchState.blind(start), actions_of(position, solution))
    for moves in hand_moves(start, solution):
        view = position.view
        slips = [
            move for move in neutral_order(view) if not tree.at(position.play(move).view).can_win
        ]
        slips.sort(key=lambda move: rule_for(view, move) or len(Rule) + 1)
        turns.append(Turn(view, moves[0], [clash_of(view, slip, win) for slip in slips]))
        position = position.play_all(moves)
    return turns
