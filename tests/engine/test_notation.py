from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.errors import AmbiguousMove, IllegalMove, Refusal, Unreadable
from bot.engine.notation import read_moves, resolve
from bot.engine.rules import rules_for
from bot.engine.wording import describe
from tests.games import random_record, table

TABLE = table("AS", "KD [2C] QS", "5C 9H 8S", "TD", "TS", "", "7H", waste="3D 9D", stock="2D")
PIECES = [*"1234567890wfdx ,;->\n♥t", "to", "on", "home", "9h", "ts", "empty", "10", "x2", "as"]


def meaning(text, position=TABLE):
    return " ".join(str(resolve(position.view, typed)) for typed in read_moves(text))


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("35", ["35", "3 5", "3-5", "3>5", "3 to 5", "3 -> 5", "3→5", "３５", "35x2", " 3 TO 5 "]),
        ("35", ["9h ts", "9♥ on 10♠", "9♥️ 10♠️", "9HTS", "9h 5", "9 of hearts onto 10 of spades"]),
        ("1f", ["1f", "1F", "as home", "A♠ to foundation", "1 home", "as f", "ace of spades home"]),
        ("w5", ["w5", "W 5", "waste to 5", "9d ts", "nine of diamonds to ten of spades"]),
        ("36x2", ["36", "36x2", "3-6 x2", "9h 6", "9h empty"]),
        ("36x1", ["36x1", "8s 6"]),
        ("w6", ["w6", "w6x1"]),
        ("d d 35", ["d d 35", "D,draw;3 5", "dd\r\n3-5", "d,, d ,35;"]),
    ],
)
def test_people_may_type_a_move_in_many_ways(expected, spellings):
    assert [meaning(text) for text in spellings] == [expected] * len(spellings)


@pytest.mark.parametrize("text", ["3", "357", "38", "3, 5", "d 9h", "35x0", "hello", "1 0"])
def test_what_is_no_move_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_moves(text)


@pytest.mark.parametrize(
    ("text", "lesson"),
    [
        ("34", "9♥ needs a black 10; column 4 ends in 10♦"),
        ("35x1", "8♠ needs a red 9; column 5 ends in 10♠"),
        ("36x3", "only 2 cards can move from column 3: 9♥ 8♠"),
        ("61", "column 6 is empty"),
        ("7f", "its suit needs A♥ next"),
        ("f1", "nothing comes back from a foundation"),
        ("1w", "only by being drawn"),
        ("kd 6", "K♦ can't move: it is covered in column 2"),
        ("3d 6", "only the top card"),
        ("2c 6", "no 2♣ is showing"),
        ("9h home", "one at a time"),
    ],
)
def test_a_refusal_teaches_the_rule(text, lesson):
    with pytest.raises(IllegalMove, match=lesson):
        meaning(text)


def test_each_rule_set_is_taught_in_its_own_terms():
    position = table("9H", "TS", rules=rules_for("interchange"))
    with pytest.raises(IllegalMove, match="9♥ needs 10♥; column 2 ends in 10♠"):
        meaning("12", position)
    with pytest.raises(IllegalMove, match="only a King"):
        meaning("13", position)
    with pytest.raises(IllegalMove, match="no redeal"):
        meaning("d", position)


def test_twins_are_ambiguous_only_when_both_could_move():
    with pytest.raises(AmbiguousMove, match=r"13 \(column 1 to column 3\) or 23 \(column 2"):
        meaning("9h ts", table("9H", "9H", "TS"))
    assert meaning("9h ts", table("9H 2C", "9H", "TS")) == "23"


@given(st.integers(0, 10**6))
def test_every_legal_move_reads_back_from_its_code_and_from_its_card_names(seed):
    position = random_record(seed).end
    for move in position.view.legal_moves():
        assert meaning(str(move), position) == str(move)
        phrase = describe(position.view, move)
        if "more" not in phrase and (" onto " in phrase or "home" in phrase):
            with suppress(AmbiguousMove):
                assert meaning(phrase, position) == str(move)


@given(st.lists(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=5).map("".join)))
def test_any_text_is_a_legal_move_or_a_refusal(texts):
    for text in texts:
        with suppress(Refusal):
            for typed in read_moves(text):
                assert resolve(TABLE.view, typed) in TABLE.view.legal_moves()
