from random import Random

import pytest

from bot.analysis.novice import novice_move, novice_wins
from bot.engine.decks import shuffled_deck
from bot.engine.moves import DRAW
from bot.engine.position import Position
from bot.engine.rules import rules_for
from tests.analysis.test_hints import among_kings
from tests.games import table


@pytest.mark.parametrize(
    ("columns", "waste", "code"),
    [
        (("[2C] 5H", "6S", "9D AC"), "5D", "3f"),
        (("[2C] 5H", "6S"), "5D", "12"),
        (("QH 5H", "6S"), "5D", "w2"),
        (("9H 5H", "6S"), "", "12"),
        (("TS 9H", "TC"), "", "d"),
    ],
)
def test_the_first_rule_that_applies_chooses_the_move(columns, waste, code):
    view = among_kings(*columns, waste=waste, stock="4D")
    assert str(novice_move(view, Random(0), oversight=0)) == code


def test_a_card_that_was_freed_goes_home_and_is_not_covered_again():
    view = table("5S", "4H", stock="9D", home=(0, 0, 0, 0, 0, 0, 4, 0)).view
    assert str(novice_move(view, Random(0), oversight=0)) == "1f"


def test_one_move_in_ten_is_overlooked_unless_there_is_nothing_to_draw():
    rng = Random(0)
    view = among_kings("[2C] 5H", "6S", stock="4D")
    assert 75 <= [novice_move(view, rng) for _ in range(1000)].count(DRAW) <= 125
    assert str(novice_move(view._replace(stock=()), rng, oversight=1)) == "12"


def test_with_redeals_a_hopeless_game_is_given_up():
    assert not novice_wins(
        Position.deal(rules_for("unlimited"), shuffled_deck(Random(0))), Random(0)
    )
