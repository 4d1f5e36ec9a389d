"""What the screens of duels, competitions and seasons share."""

from collections.abc import Sequence

from bot.analysis.difficulty import difficulty_name
from bot.chat.drawing import table_text
from bot.engine.rules import rules_from_key
from bot.language import _
from bot.present.scores import SCORING, Score, game_score, podium, rows_of
from bot.present.screen import Picture
from bot.services.challenges.challenges import Table
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge
from bot.storage.standings import Standing


def scoring(contest: Challenge) -> str:
    """How the contest is ranked, in one sentence."""
    if contest.puzzle:
        return _(
            "Most solved, then fewest slips and moves in those, then most cards sent home in the "
            "rest; ties share a place."
        )
    return _(SCORING)


def game_and_difficulty(contest: Challenge) -> list[str]:
    return [rules_from_key(contest.rules).title, difficulty_name(contest.difficulty)]


def contest_podium(table: Table) -> Picture:
    game = rules_from_key(table.challenge.rules).title
    return podium(challenge_title(table.challenge), game, table.standings)


def standing_lines(
    shown: Sequence[Standing], own: Standing | None, score: Score = game_score
) -> str:
    return table_text(rows_of(shown, own, score))
