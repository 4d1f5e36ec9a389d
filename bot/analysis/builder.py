"""Winnable deals, graded by how often simulated players win them."""

from random import Random
from typing import NamedTuple

from bot.analysis.action_moves import moves_for
from bot.analysis.dealer import Draft, Help, draft_deal
from bot.analysis.difficulty import Difficulty
from bot.analysis.dullness import dullness_of
from bot.analysis.grading import Band, Fit, grade, is_forgiving
from bot.analysis.hints import hinted_game
from bot.engine.decks import Deck, shuffled_deck
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import Build, Rules, Spaces, rules_for


class BuiltDeal(NamedTuple):
    """The engine has replayed `solution` to a win. A plain shuffle has none."""

    deck: Deck
    solution: tuple[Move, ...]


BANDS = {
    Difficulty.EASY: Band(0.75, 1),
    Difficulty.MEDIUM: Band(0.35, 0.60),
    Difficulty.HARD: Band(0.05, 0.25),
}
# Where standard Alternations starts. The sample then grows while drafts are too hard.
_FIRST_HELP = {
    Difficulty.EASY: Help(sample=9, waiting=6),
    Difficulty.MEDIUM: Help(sample=4.5, waiting=10),
    Difficulty.HARD: Help(sample=3, waiting=12),
}
_SAMPLE_CHANGE = {Fit.TOO_HARD: 1.05, Fit.IN_BAND: 1, Fit.TOO_EASY: 0.85}
MOST_SAMPLE = 24
# From this tightness on, hardly any ordinary draft survives an overlooked move.
_TIGHT = 2
# For easy deals with no redeal. The rule-of-thumb player wins more when most draws can be played.
_FORGIVING_HELP = Help(sample=18, waiting=2)


def build_deal(rules: Rules, difficulty: Difficulty, rng: Random) -> BuiltDeal:
    """A new deal. Following hints wins an easy one.

    Under a game's standard rules, rules of thumb also win an easy one 3 times in 4.
    """
    if difficulty is Difficulty.SHUFFLED:
        return BuiltDeal(shuffled_deck(rng), ())
    # A system generator is slow, and replays draw a number for every choice.
    dice = Random(rng.getrandbits(512))
    # Under some house rules it takes minutes to find a deal that rules of thumb win.
    must_forgive = difficulty is Difficulty.EASY and rules == rules_for(rules.game)
    forgetful = must_forgive and _tightness(rules) >= _TIGHT
    one_pass = must_forgive and not rules.redeals
    sample, waiting = _FORGIVING_HELP if one_pass else _FIRST_HELP[difficulty]
    sample *= _tightness(rules)
    while True:
        sample = min(max(1, sample), MOST_SAMPLE)
        draft = draft_deal(rules, Help(sample, waiting), dice, forgetful)
        if draft and _is_dull(rules, draft, strict=one_pass):
            continue
        if draft is None or (must_forgive and not is_forgiving(rules, draft.deck, dice)):
            fit = Fit.TOO_HARD
        else:
            fit = grade(rules, draft.deck, BANDS[difficulty], dice)
            if fit is Fit.IN_BAND and (solution := _solution(rules, difficulty, draft)):
                return BuiltDeal(draft.deck, solution)
        sample *= _SAMPLE_CHANGE[fit]


def _is_dull(rules: Rules, draft: Draft, strict: bool) -> bool:
    dullness = dullness_of(rules, *draft)
    return dullness.is_dull_for_easy if strict else dullness.is_dull


def _tightness(rules: Rules) -> float:
    """Roughly how large a sample these rules need, as a multiple of standard Alternations'."""
    building = {Build.ANY: 0.2, Build.ALTERNATE: 1, Build.SUIT: 2}[rules.build]
    spaces = {Spaces.ANY: 1, Spaces.KINGS: 1.5}[rules.spaces]
    return building * spaces * (0.15 if rules.redeals else 1)


def _solution(rules: Rules, difficulty: Difficulty, draft: Draft) -> tuple[Move, ...]:
    """The game that hints play, if it wins. Else the draft's win, or for an easy deal nothing."""
    start = Position.deal(rules, draft.deck)
    moves = hinted_game(start)
    if difficulty is not Difficulty.EASY and not start.play_all(moves).view.is_won:
        moves = moves_for(start, draft.win)
    return moves if start.play_all(moves).view.is_won else ()
