"""Short endgames with every card face up: making them, judging moves and giving hints."""

from bot.analysis.puzzles.builder import PUZZLE_GAMES, BuiltPuzzle, build_puzzle
from bot.analysis.puzzles.hints import puzzle_hint
from bot.analysis.puzzles.judging import Judgement, hand_moves, judge

__all__ = [
    "PUZZLE_GAMES",
    "BuiltPuzzle",
    "Judgement",
    "build_puzzle",
    "hand_moves",
    "judge",
    "puzzle_hint",
]
