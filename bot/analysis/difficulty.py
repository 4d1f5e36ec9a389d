"""How hard a deal or a puzzle is."""

from enum import StrEnum

from bot.language import pgettext


class Difficulty(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    SHUFFLED = "shuffled"


GRADES = (Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)
"""The difficulties of both deals and puzzles, easiest first. Each can always be won."""
DEAL_DIFFICULTIES = (*GRADES, Difficulty.SHUFFLED)
PUZZLE_GRADES = (Difficulty.BEGINNER, *GRADES)


def difficulty_name(difficulty: str) -> str:
    """The lower-case word for a difficulty, in the current language."""
    return {
        Difficulty.BEGINNER: pgettext("difficulty", "beginner"),
        Difficulty.EASY: pgettext("difficulty", "easy"),
        Difficulty.MEDIUM: pgettext("difficulty", "medium"),
        Difficulty.HARD: pgettext("difficulty", "hard"),
        Difficulty.SHUFFLED: pgettext("difficulty", "shuffled"),
    }[Difficulty(difficulty)]
