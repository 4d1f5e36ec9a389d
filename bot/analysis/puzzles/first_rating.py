"""The rating that a puzzle has before anyone has played it."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean

from bot.analysis.difficulty import Difficulty
from bot.analysis.glicko import Rating
from bot.analysis.puzzles import measures
from bot.analysis.puzzles.judging import hand_moves
from bot.analysis.puzzles.tree import Tree
from bot.engine.moves import Move
from bot.engine.view import View

_USUAL = {
    Difficulty.BEGINNER: 1080,
    Difficulty.EASY: 1500,
    Difficulty.MEDIUM: 1650,
    Difficulty.HARD: 2000,
}
_DEVIATION = 150
# Fitted to simulated players, on a scale that puts the usual easy puzzle at 1500.
_BASE, _PER_HALVING, _PER_DECISION = 1380, 70, 18
# Longer odds than these say no more about how hard a puzzle is.
_LONGEST_ODDS = 0.005
# Guessing all but always gets past a single decision, so what counts is how tempting its slip is.
_ONE_DECISION, _IF_NEVER_TEMPTING, _NOVICE_GAMES = 1170, -330, 40


def usual_rating(grade: Difficulty) -> Rating:
    """For a puzzle that has not been measured yet."""
    return Rating(_USUAL[grade], _DEVIATION)


def grade_near(rating: float) -> Difficulty:
    return min(_USUAL, key=lambda grade: abs(_USUAL[grade] - rating))


def first_rating(start: View, solution: Sequence[Move]) -> float:
    """It rises with each halving of the guesser's chance, and with each decision."""
    tree = Tree()
    decisions = measures.decisions(tree, start, hand_moves(start, solution))
    if decisions == 1:
        rng = Random(0)
        solved = fmean(measures.novice_solves(tree, start, rng) for _ in range(_NOVICE_GAMES))
        return _ONE_DECISION + _IF_NEVER_TEMPTING * solved
    halvings = -math.log2(max(measures.guessing_chance(tree.at(start)), _LONGEST_ODDS))
    return _BASE + _PER_HALVING * halvings + _PER_DECISION * decisions
