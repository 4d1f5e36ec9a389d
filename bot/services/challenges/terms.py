"""What a duel or a competition may be played on."""

from bot.analysis.difficulty import DEAL_DIFFICULTIES
from bot.engine.rules import ALL_RULES, Rules
from bot.services.errors import check_choices
from bot.services.playing.puzzles import check_puzzle_terms


def check_terms(rules: Rules, difficulty: str, puzzle: bool) -> None:
    """Raises `Refusal` unless such deals can be made: the pool would wait for them for ever."""
    check_choices(
        {"game": ALL_RULES, "difficulty": DEAL_DIFFICULTIES}, game=rules, difficulty=difficulty
    )
    if puzzle:
        check_puzzle_terms(rules, difficulty)
