from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.cards import Card
from bot.engine.errors import AmbiguousMove, IllegalMove, Refusal, Unreadable
from bot.engine.moves import Move
from bot.engine.notation import read_moves, resolve, unplayed
from bot.engine.rules import rules_for
from tests.games import table

TABLE = table("AS", "KD [2C] QS", "5C 9H 8S", "TD", "TS", "", "7H", waste="3D 9D", stock="2D")
PIECES = [*"1234567890wfdx ,;->\n♥t", "to", "on", "home", "9h", "ts", "empty", "10", "x2", "as"]
PIECES += [*"():.", "column ", " and 1 more", "waste", " cards from "]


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
        ("35", ["3—>5", "3 –> 5", "3 - > 5", "3-->5", "3=>5", "3 ➡️ 5", "3−5", "3️⃣5️⃣", "35.", "35!"]),
        ("35", ["Column 3 to column 5", "col3 col5", "from column 3 to 5", "Three to five."]),
        ("35", ["Move the 9 of hearts to the ten of spades", "9 ♥ on 10 ♠", "9 hearts 10 spade"]),
        ("35", ["9♥ (3) → 10♠ (5)", "9h from column 3 onto ts in 5", "9♥ and 1 more onto 10♠"]),
        ("35", ["**9♥ onto 10♠.**", "“3\u00a05”", "`35`", "\u200e35", "3\\>5", "/move moves:35"]),
        ("35", ["35: 9♥ onto 10♠", "35 (9♥ onto 10♠)", "**9♥ onto 10♠** (column 3 to column 5)"]),
        ("36x2", ["9♥ to empty column 6", "9♥ → empty (6)", "9h empty 6", "3 to an empty column"]),
        ("36x1", ["1 card from column 3 to column 6", "3 to 6 × 1", "8s to the empty space"]),
        ("w5", ["From the waste to column 5", "9♦ (waste) → 10♠", "9d from the waste to 5"]),
        ("d", ["D.", "Draw!", "draw a card", "d: draw", "d。"]),
        ("36x2 35", ["9h empty 3 5", "9h to empty column 6 3 5", "36. 35", "36, and then 35"]),
        ("d d 35", ["d d 35", "D,draw;3 5", "dd\r\n3-5", "d,, d ,35;"]),
    ],
)
def test_people_may_type_a_move_in_many_ways(expected, spellings):
    assert [meaning(text) for text in spellings] == [expected] * len(spellings)


@pytest.mark.parametrize(
    "text",
    ["3", "357", "38", "3, 5", "d 9h", "35x0", "hello", "1 0", "3. 5", "35 to", f"3{'-' * 4000}z"],
)
def test_what_is_no_move_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_moves(text)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("34", "9♥ needs a black 10; column 4 ends in 10♦"),
        ("35x1", "8♠ needs a red 9; column 5 ends in 10♠"),
        ("36x3", "only 2 cards can move from column 3: 9♥ 8♠"),
        ("61", "column 6 is empty"),
        ("7f", "its suit needs A♥ next"),
        ("f1", "nothing comes back from home"),
        ("1w", "only by being drawn"),
        ("kd 6", "K♦ can't move: it is covered in column 2"),
        ("3d 6", "only the top card"),
        ("2c 6", "no 2♣ is showing"),
        ("9h home", "one at a time"),
        ("9♥ (4) → 10♠", "no 9♥ is showing in column 4"),
        ("9♥ → 10♠ (4)", "no 10♠ is showing in column 4"),
        ("9♥ to empty column 5", "column 5 is not empty"),
        ("w5: 9♥ onto 10♠", "two different moves"),
    ],
)
def test_a_refusal_teaches_the_rule(text, rule):
    with pytest.raises(IllegalMove, match=rule):
        meaning(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("35 Column 3 to nowhere", "“Column 3” needs somewhere to go"),
        ("column 9 to 5", "“column 9” is not a move: columns are 1 to 7"),
        ("d Oops 35", "“Oops” is not a move; try"),
        ("35:", "“35:” is not a move; try"),
    ],
)
def test_a_complaint_quotes_the_part_at_fault_as_it_was_typed(text, complaint):
    with pytest.raises(Unreadable, match=complaint):
        read_moves(text)


def test_what_was_not_played_comes_back_as_it_was_typed():
    text = "DDd,  9♥️ → 10♠…\nThen Ace of spades home."
    assert [unplayed(text, played) for played in range(6)] == [
        text,
        text[1:],
        text[2:],
        "9♥️ → 10♠…\nThen Ace of spades home.",
        "Then Ace of spades home.",
        "",
    ]
    assert unplayed("no move", 0) == "no move"


@pytest.mark.parametrize(
    "text",
    ["QH", "q h", "Q♥️", "Q ♡", "♥Q", "Q hearts", "The Queen of Hearts.", "heart queen", "card:qh"],
)
def test_people_may_type_a_card_in_many_ways(text):
    assert Card.parse(text).code == "QH"


@pytest.mark.parametrize("text", ["", "Q", "hearts", "1h", "11h", "qh qh", "hq", "one of hearts"])
def test_what_is_no_card_is_unreadable(text):
    with pytest.raises(Unreadable, match="is not a card"):
        Card.parse(text)


@pytest.mark.parametrize(
    "code", ["", "3", "38", "35x", "35x0", "35y2", "35x-1", "35x２", "D", "35\n"]
)
def test_a_bad_move_code_is_a_refusal_and_a_value_error(code):
    with pytest.raises(ValueError, match="is not a move code") as raised:
        Move.from_code(code)
    assert isinstance(raised.value, Refusal)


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


@given(st.lists(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=7).map("".join)))
def test_any_text_is_a_legal_move_or_a_refusal(texts):
    for text in texts:
        with suppress(Refusal):
            for typed in read_moves(text):
                assert resolve(TABLE.view, typed) in TABLE.view.legal_moves()
