"""Winnable deals, graded by how often blind players win them."""

from enum import StrEnum
from itertools import count
from random import Random
from typing import NamedTuple

from bot.analysis.dealer import draft_deal
from bot.analysis.grading import Band, is_in_band
from bot.analysis.hints import hint
from bot.analysis.solver import solve
from bot.engine.decks import Deck, shuffled_deck
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import Rules


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    SHUFFLED = "shuffled"


BANDS = {
    Difficulty.EASY: Band(0.75, 1),
    Difficulty.MEDIUM: Band(0.35, 0.60),
    Difficulty.HARD: Band(0.05, 0.25),
}


class BuiltDeal(NamedTuple):
    """The engine has replayed `solution` to a win. A plain shuffle has none."""

    deck: Deck
    solution: tuple[Move, ...]


def build_deal(rules: Rules, difficulty: Difficulty, rng: Random) -> BuiltDeal:
    if difficulty is Difficulty.SHUFFLED:
        return BuiltDeal(shuffled_deck(rng), ())
    dice = Random(rng.getrandbits(512))
    for attempt in count():
        deck = draft_deal(rules, 2 + attempt / 4, dice)
        if deck and is_in_band(rules, deck, BANDS[difficulty], dice):
            start = Position.deal(rules, deck)
            moves = hinted_game(start)
            if start.play_all(moves).view.is_won:
                return BuiltDeal(deck, moves)
            if difficulty is not Difficulty.EASY and (moves := solve(start, 3).moves):
                return BuiltDeal(deck, moves)
    raise AssertionError


def hinted_game(position: Position) -> tuple[Move, ...]:
    """The moves of someone who follows every hint."""
    moves = []
    while move := hint(position.view).move:
        moves.append(move)
        position = position.play(move)
    return tuple(moves)
