from random import Random

import pytest

from bot.analysis.hints import hint, likeliest_first
from bot.engine.decks import shuffled_deck
from bot.engine.endings import Status, status_of
from bot.engine.moves import DRAW, Move
from bot.engine.position import Position
from bot.engine.records import parse_record
from bot.engine.rules import ALL_RULES, rules_for
from tests.games import DATA, finished_record, random_record, table, with_hidden_cards_shuffled

FULL = ("KC", "KC", "KD", "KD", "KH", "KH", "KS")


def among_kings(*columns, **rest):
    """A table with no empty column."""
    return table(*columns, *FULL[len(columns) :], **rest).view


def follow_hints(position):
    seen = {position}
    while move := (advice := hint(position.view)).move:
        assert advice.reason.endswith(".")
        position = position.play(move)
        assert position not in seen
        seen.add(position)
    return position


@pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.key)
def test_following_hints_ends_only_when_the_game_does(rules):
    for seed in range(2):
        end = follow_hints(Position.deal(rules, shuffled_deck(Random(seed))))
        assert status_of(end.view) is not Status.PLAYING


@pytest.mark.parametrize("seed", range(10))
def test_hints_do_not_loop_after_careless_play(seed):
    assert status_of(follow_hints(random_record(seed, 250).end).view) is not Status.PLAYING


@pytest.mark.parametrize("seed", range(30))
def test_hidden_cards_do_not_change_the_advice(seed):
    record = random_record(seed)
    view, other = record.end.view, with_hidden_cards_shuffled(record, seed).end.view
    assert (hint(view), likeliest_first(view)) == (hint(other), likeliest_first(other))


@pytest.mark.parametrize("seed", range(60))
def test_the_likeliest_moves_are_all_the_legal_ones_but_the_draw(seed):
    view = random_record(seed).end.view
    assert sorted(likeliest_first(view)) == sorted(set(view.legal_moves()) - {DRAW})


def test_turning_a_card_comes_before_shuttling():
    view = among_kings("TS 9H", "TC", "QD [2C] 5H", "QH [3C] 6S", stock="4D")
    assert likeliest_first(view) == [Move.from_code("34"), Move.from_code("12")]
    assert hint(view) == (Move.from_code("34"), "It turns up a face-down card in column 3.")


def test_a_sequence_is_split_to_free_a_card_for_home():
    view = among_kings("QD 5S 4H", "QH 5C", home=(0, 0, 0, 0, 0, 0, 4, 0))
    assert hint(view) == (Move.from_code("12"), "It uncovers 5♠, which can then go home.")


def test_shuttling_between_twins_is_not_advised():
    advice = hint(among_kings("TS 9H", "TS"))
    assert advice.move is None
    assert advice.reason.startswith("Nothing useful is left")


def test_a_dead_end_with_many_shuttles_gets_no_move():
    record = parse_record((DATA / "slow-dead-end.txt").read_text(encoding="utf-8"))
    assert hint(record.end.view).move is None


def test_with_nothing_to_move_the_hint_is_to_draw():
    assert hint(among_kings(stock="4D")).move == DRAW


def test_with_redeals_the_hint_fetches_a_buried_card():
    view = among_kings(waste="QC 5D", rules=rules_for("unlimited"))
    assert hint(view) == (DRAW, "Q♣ can go onto K♣ when it comes round again.")


def test_a_won_game_gets_no_move():
    assert hint(finished_record().end.view).move is None
