"""How hard a deal or a puzzle is."""

from enum import StrEnum


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    SHUFFLED = "shuffled"


GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)
"""The difficulties that can always be won, easiest first."""
