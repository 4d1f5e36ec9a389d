from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.decks import format_cards, seeded_deck
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW
from bot.engine.records import Record, format_record, parse_record
from bot.engine.rules import rules_for
from tests.games import random_record

DECK = format_cards(seeded_deck("hello"))


def test_a_seed_names_one_shuffle_however_it_is_typed():
    assert DECK.startswith("TC 3S 2S 8D 8C AD 5D 3D JH QD")
    assert seeded_deck("  HELLO ") == seeded_deck("hello")
    assert seeded_deck("Cafe\u0301 Straße") == seeded_deck("café strasse")


@given(st.integers(0, 10**6))
def test_a_record_round_trips(seed):
    record = random_record(seed)
    assert parse_record(format_record(record)) == record


def test_a_record_may_be_typed_loosely():
    deck = DECK.lower().replace("t", "10").replace(" ", ", ").replace("jh,", "J♥\r\n")
    lines = ["\ufeff# a note", "", " Game : Interchange", "MOVES:", " d,", "# more", "draw"]
    text = "\r\n".join([*lines, f"deck:{deck}"])
    assert parse_record(text) == Record(
        rules_for("interchange"), seeded_deck("hello"), (DRAW, DRAW)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no “game:” line"),
        ("game: klondike\nseed: a", "line 1: “klondike” is not a game"),
        ("game: interchange\nbuild: any\nseed: a", "line 2: Interchange takes build: suit"),
        ("game: alternations", "no “deck:” or “seed:”"),
        ("game: alternations\nseed:", "line 2: the seed is empty"),
        ("game: alternations\nseed: a\nmove: d", "line 3: “move” is not a field"),
        ("game: alternations\nseed: a\nmoves d d", "line 3: “moves” needs a colon"),
        ("game: alternations\nseed: a\nd d", "line 3: these look like moves"),
        ("game: alternations\nseed: a\nmove d", "line 3: these look like moves"),
        ("game: alternations\nseed: a\nseed: b", "line 3: a second “seed:”"),
        (f"game: alternations\nseed: a\ndeck: {DECK}", "the seed and the deck differ"),
        (f"game: alternations\ndeck: {DECK[3:]}", r"line 2: .* has 103 \(missing TC\)"),
        (f"game: alternations\ndeck: 1C {DECK[3:]}", "line 2: card 1: “1C” is not a card"),
        ("game: alternations\ndeck: AC\n  2C ZZ", "line 3: card 2: “ZZ” is not a card"),
        ("game: alternations\nseed: a\nmoves: d\n d 11", r"line 4, move 3 \(11\): .* already in"),
    ],
)
def test_a_bad_record_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse_record(text)


@given(
    st.integers(0, 1000), st.lists(st.tuples(st.integers(0, 700), st.text(max_size=3)), max_size=3)
)
def test_a_damaged_record_is_refused_or_is_still_a_legal_game(seed, edits):
    text = format_record(random_record(seed))
    for place, typo in edits:
        text = text[:place] + typo + text[place + 1 :]
    with suppress(Refusal):
        record = parse_record(text)
        assert parse_record(format_record(record)) == record
