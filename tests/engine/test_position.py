from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import shortcuts
from bot.engine.cards import Card
from bot.engine.decks import ORDERED_DECK
from bot.engine.errors import IllegalMove
from bot.engine.moves import DRAW, Move, format_moves
from bot.engine.rules import rules_for
from bot.engine.whereabouts import whereabouts
from tests.games import random_record, table, with_hidden_cards_shuffled

seeds = st.integers(0, 10**6)


@given(seeds)
def test_cards_are_conserved(seed):
    view, face_down, unseen = random_record(seed, 300).end
    piles = (*view.columns, view.stock, view.waste, *face_down, unseen)
    home = [Card.of(r + 1, n // 2) for n, top in enumerate(view.foundations) for r in range(top)]
    assert Counter(filter(None, sum(piles, ()))) + Counter(home) == Counter(ORDERED_DECK)


@given(seeds)
def test_hidden_cards_never_change_the_view(seed):
    record = random_record(seed)
    assert with_hidden_cards_shuffled(record, seed).end.view == record.end.view


@given(seeds, st.integers(0, 9), st.integers(0, 9), st.integers(0, 3))
def test_exactly_the_listed_moves_can_be_played(seed, source, target, count):
    position, move = random_record(seed).end, Move(source, target, count)
    if move in position.view.legal_moves():
        assert position.play(move) != position
    else:
        with pytest.raises(IllegalMove):
            position.play(move)


def test_a_redeal_turns_the_waste_over_unshuffled_and_draws_nothing():
    after = table(waste="2C 3C 4C", rules=rules_for("unlimited")).play(DRAW)
    assert after.view.waste == ()
    assert after.play(DRAW).view.waste == (Card.parse("2C"),)


def test_a_red_six_stays_while_one_black_five_is_out():
    assert not shortcuts.automatic_moves(table("6H", home=(5, 5, 0, 0, 5, 5, 5, 4)))
    assert shortcuts.automatic_moves(table("6H", home=(5, 5, 0, 0, 5, 5, 5, 5))) == [Move(0, 8)]


def test_twins_competing_for_one_foundation_are_left_to_the_player():
    position = table("2H", "2H", home=(0, 0, 0, 0, 1, 0, 0, 0))
    assert shortcuts.automatic_moves(position) == shortcuts.send_all_home(position) == []


def test_keep_drawing_ends_after_one_fruitless_circuit():
    position = table(*["5C"] * 7, waste="9H", stock="9D 9S", rules=rules_for("unlimited"))
    assert format_moves(shortcuts.draw_until_playable(position)) == "d d d d"


def test_keep_drawing_passes_an_automatic_card_unless_it_opens_a_move():
    def line(first_column):
        position = table(first_column, *["5C"] * 6, stock="KD 4H 9S AD 9D")
        return format_moves(shortcuts.draw_until_choice(position))

    assert line("5C") == "d d wf d d"
    assert line("2D") == "d d wf"


def test_a_finish_picks_the_right_twin_and_is_never_offered_over_a_hidden_card():
    home = (13, 13, 13, 13, 13, 13, 12, 10)
    position = table("KS", "JS QS KS", home=(13,) * 6 + (12, 10))
    assert shortcuts.finishing_moves(position.view) is None
    position = table("KS", "QS JS KS", home=home)
    assert position.play_all(shortcuts.finishing_moves(position.view)).view.is_won
    assert shortcuts.finishing_moves(table("[KS] QS", home=(13,) * 7 + (11,)).view) is None


@pytest.mark.parametrize(
    ("card", "answer"),
    [
        ("9H", "One 9♥ is in column 1, under 2 cards. The other is on top of the waste."),
        ("AC", "One A♣ is home. The other is not yet seen."),
        ("KD", "Both copies of K♦ are not yet seen."),
    ],
)
def test_the_finder_knows_only_cards_that_were_seen(card, answer):
    position = table("9H [KD] 2S", waste="9H", stock="AC KD", home=(1,) + (0,) * 7)
    assert whereabouts(position.view, Card.parse(card)) == answer
