import pickle
from collections import Counter
from itertools import islice
from random import Random

import pytest

from bot.analysis.builder import BANDS, BuiltDeal, build_deal
from bot.analysis.dealer import Help, draft_deal
from bot.analysis.difficulty import Difficulty
from bot.analysis.dullness import Dullness, dullness_of
from bot.analysis.grading import Fit, grade, novice_replays, replays
from bot.analysis.hints import hint
from bot.analysis.player import Player, opening, play_deal
from bot.analysis.styles import BUILDERS, PANEL
from bot.engine.decks import ORDERED_DECK, shuffled_deck
from bot.engine.rules import ALL_RULES, VARIANTS, rules_for
from bot.engine.shortcuts import automatic_moves
from tests.analysis.deals import built, drafted

SAMPLING_ERROR = 0.05  # one standard error of 80 replays
INTERCHANGE = rules_for("interchange")
every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.key)


@every_rule_set
def test_a_draft_is_two_whole_decks_with_a_solution_that_wins(rules):
    record = drafted(rules)
    assert Counter(record.deck) == Counter(ORDERED_DECK)
    assert record.end.view.is_won


@pytest.mark.parametrize("game", VARIANTS)
@pytest.mark.parametrize("autoplay", [True, False])
def test_following_hints_wins_an_easy_deal(game, autoplay):
    position = built(rules_for(game), Difficulty.EASY).start
    while move := hint(position.view).move:
        position = position.play(move)
        if autoplay:
            position = position.play_all(automatic_moves(position))
    assert position.view.is_won


@pytest.mark.parametrize("difficulty", BANDS)
def test_a_grade_holds_on_new_replays(difficulty):
    record = built(rules_for("unlimited"), difficulty)
    wins = sum(islice(replays(record.rules, record.deck, Random(2)), 80))
    low, high = BANDS[difficulty]
    assert low - SAMPLING_ERROR <= wins / 80 <= high + SAMPLING_ERROR
    assert record.end.view.is_won


@pytest.mark.parametrize("game", VARIANTS)
def test_rules_of_thumb_win_three_games_in_four_of_an_easy_deal(game):
    record = built(rules_for(game), Difficulty.EASY)
    assert sum(islice(novice_replays(record.rules, record.deck, Random(2)), 20)) >= 15


@pytest.mark.parametrize(
    ("dullness", "is_dull"),
    [
        (Dullness(0.30, 3, 1, 0, 0.60), False),
        (Dullness(0.36, 3, 1, 0, 0.60), True),
        (Dullness(0.30, 3, 1, 0, 0.40), True),
    ],
)
def test_an_easy_draft_is_held_to_stricter_limits(dullness, is_dull):
    assert (dullness.is_dull, dullness.is_dull_for_easy) == (False, is_dull)


def test_grading_turns_down_deals_on_either_side_of_the_band():
    hard, rng = BANDS[Difficulty.HARD], Random(0)
    assert grade(INTERCHANGE, shuffled_deck(rng), hard, rng) is Fit.TOO_HARD
    assert grade(INTERCHANGE, built(INTERCHANGE, Difficulty.EASY).deck, hard, rng) is Fit.TOO_EASY


def test_no_builder_sits_on_the_panel():
    assert {style.weights for style in BUILDERS}.isdisjoint(s.weights for s in PANEL.values())


def test_drafts_do_not_repeat():
    rng = Random(0)
    drafts = [draft_deal(INTERCHANGE, Help(16, 5), rng) for _ in range(5)]
    decks = [draft.deck for draft in drafts if draft]
    assert len(set(decks)) == len(decks) > 1


def test_a_sorted_stock_is_dull():
    deck = tuple(sorted(ORDERED_DECK, key=lambda card: card.rank))
    deck = deck[:54:-1] + deck[:55]
    player = Player(INTERCHANGE, BUILDERS[0])
    game = play_deal(player, opening(INTERCHANGE, deck), deck, Random(0))
    dullness = dullness_of(INTERCHANGE, deck, game.actions)
    assert (dullness.straight_home, dullness.parade, dullness.early_aces) == (1, 55, 7)
    assert dullness.is_dull


def test_a_shuffled_deal_is_a_plain_shuffle_with_no_solution():
    deal = build_deal(INTERCHANGE, Difficulty.SHUFFLED, Random(3))
    assert deal == (shuffled_deck(Random(3)), ())


def test_a_deal_survives_pickling():
    record = built(INTERCHANGE, Difficulty.EASY)
    deal = BuiltDeal(record.deck, record.moves)
    assert pickle.loads(pickle.dumps(deal)) == deal
