"""How often simulated players, who make mistakes and see no hidden card, win a deal."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import cycle, islice
from math import sqrt
from random import Random
from typing import NamedTuple

from bot.analysis.novice import novice_wins
from bot.analysis.player import Player, opening, play_deal
from bot.analysis.styles import PANEL
from bot.engine.decks import Deck
from bot.engine.position import Position
from bot.engine.rules import Rules

ROUND = len(PANEL)
FEWEST_TO_PASS, MOST_REPLAYS = 40, 320
# In standard errors: how far inside its band a win rate must be to pass, so that the grade
# holds on new replays, and how far from ever passing it must be to fail early.
SURE, HOPELESS = 2.3, 1.3
# A sequential probability ratio test, in which a win scores 1. It passes 0.3% of the deals
# that are won 75% of the time, and 88% of those won 90% of the time.
LOSS_COST, FAILING_SCORE, PASSING_SCORE = 5, -10, 32


class Band(NamedTuple):
    """The share of replays that a grade's deals are won in."""

    low: float
    high: float


class Fit(Enum):
    TOO_HARD = auto()
    IN_BAND = auto()
    TOO_EASY = auto()


def replays(rules: Rules, deck: Deck, rng: Random) -> Iterator[bool]:
    """Without end, whether each member of the panel in turn wins a game."""
    start = opening(rules, deck)
    for player in cycle([Player(rules, style) for style in PANEL.values()]):
        yield play_deal(player, start, deck, rng).end.is_won


def novice_replays(rules: Rules, deck: Deck, rng: Random) -> Iterator[bool]:
    """Without end, whether the rule-of-thumb player wins a game."""
    start = Position.deal(rules, deck)
    while True:
        yield novice_wins(start, rng)


def is_forgiving(rules: Rules, deck: Deck, rng: Random) -> bool:
    """Whether the rule-of-thumb player surely wins at least three games in four."""
    outcomes, score = novice_replays(rules, deck, rng), 0
    while FAILING_SCORE < score < PASSING_SCORE:
        score += 1 if next(outcomes) else -LOSS_COST
    return score >= PASSING_SCORE


def grade(rules: Rules, deck: Deck, band: Band, rng: Random) -> Fit:
    """Replay until the win rate is surely within the band, or unlikely ever to be."""
    outcomes = replays(rules, deck, rng)
    passing = _narrowed(band, MOST_REPLAYS, SURE)
    played = wins = 0
    while True:
        played += ROUND
        wins += sum(islice(outcomes, ROUND))
        sure = _narrowed(band, played, SURE)
        hopeful = _narrowed(passing, played, -HOPELESS) if played < MOST_REPLAYS else sure
        if played >= FEWEST_TO_PASS and sure.low <= wins / played <= sure.high:
            return Fit.IN_BAND
        if wins / played < hopeful.low:
            return Fit.TOO_HARD
        if wins / played > hopeful.high:
            return Fit.TOO_EASY


def _narrowed(band: Band, played: int, errors: float) -> Band:
    low, high = (errors * sqrt(edge * (1 - edge) / played) for edge in band)
    return Band(band.low + low, band.high - high)
