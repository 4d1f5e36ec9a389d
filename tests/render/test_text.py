import re
from itertools import cycle

from bot.engine.cards import SUIT_NAMES, Card, rank_name
from bot.engine.moves import DRAW
from bot.engine.rules import ALL_RULES, build_name, rules_for, spaces_name
from bot.render.text import alt_text, text_board, text_waste
from tests.games import finished_record, random_record, table
from tests.render.pictures import crowded_view

RANKS = {rank_name(rank): rank for rank in range(1, 14)}
CROWDED = [crowded_view(seed) for seed in range(200)]
VIEWS = CROWDED + [random_record(seed).end.view for seed in range(40)]


def heard(line):
    """The column that a listener would lay out."""
    cards = []
    for part in line.split(";"):
        ranks = [RANKS[word] for word in part.split() if word in RANKS]
        suits = [SUIT_NAMES.index(word) for word in re.findall("|".join(SUIT_NAMES), part)]
        if ranks:
            cards += map(Card.of, range(ranks[0], ranks[-1] + 1), cycle(suits))
        elif part != "empty":
            cards.append(None)
    return tuple(reversed(cards))


def test_a_board_is_spoken_pile_by_pile():
    view = table(
        "4C [2D] QH JS TD 9C",
        "8S 7H",
        "KD",
        waste="2C 3C 4D 5S AH",
        stock="9D",
        home=(2, 1, 0, 0, 11, 0, 0, 0),
    ).view
    assert text_board(view).splitlines()[:8] == [
        "Home, 14 of 104: clubs 2 and Ace, hearts Jack.",
        "Stock: 1 card.",
        "Waste: Ace of hearts, over 5 of spades, 4 of diamonds, 3 of clubs, and 1 more.",
        "Columns, each from its exposed card inward:",
        "Column 1: 9 up to Queen in clubs, diamonds, spades, hearts; face down; 4 of clubs.",
        "Column 2: 7 of hearts; 8 of spades.",
        "Column 3: King of diamonds.",
        "Column 4: empty.",
    ]
    assert text_board(view).endswith("by alternate colours; an empty column takes any card.")


def test_the_last_line_states_the_rules_in_force():
    for rules in ALL_RULES:
        build, spaces = build_name(rules.build), spaces_name(rules.spaces)
        last = text_board(table("KS", rules=rules).view).splitlines()[-1]
        assert last == f"Build down by {build}; an empty column takes {spaces}."


def test_a_listener_can_lay_out_every_column():
    for view in VIEWS:
        lines = re.findall(r"Column \d: (.*)\.", text_board(view))
        assert tuple(map(heard, lines)) == view.columns


def test_even_the_fullest_tables_keep_to_the_limits_in_plain_words():
    assert any(not view.waste for view in CROWDED), "some table must hold all 104 cards"
    for view in VIEWS:
        for text, limit in ((text_board(view), 1400), (alt_text(view), 1024)):
            assert len(text) <= limit
            assert re.fullmatch(r"[A-Za-z0-9 ,.;:\n]+", text)


def test_alt_text_always_names_each_exposed_card():
    for view in CROWDED:
        firsts = re.findall(r"Column \d: ([^;.]*)", alt_text(view))
        assert [heard(first)[-1] for first in firsts] == [column[-1] for column in view.columns]


def test_alt_text_of_a_new_deal_is_the_whole_board():
    view = finished_record().start.view
    assert alt_text(view) == " ".join(text_board(view).splitlines()[:-1])


def test_a_win_is_said_in_a_line():
    assert text_board(finished_record().end.view) == "Alternations, won. All 104 cards are home."


def test_the_waste_is_listed_from_the_top():
    view = table(waste="2C TH", stock="AS").view
    assert text_waste(view, spoken=False) == "Waste, 2 cards, from the top: 10♥, 2♣."
    assert text_waste(view, spoken=True).endswith(": 10 of hearts, 2 of clubs.")
    assert len(text_waste(table(waste="QD " * 55).view, spoken=True)) <= 1800


def test_a_redeal_is_offered_and_then_the_stock_is_listed():
    position = table("KS", waste="2C TH", rules=rules_for("unlimited"))
    assert "draw to turn the waste over" in text_board(position.view)
    assert text_waste(position.play(DRAW).view, spoken=False) == (
        "The waste is empty.\nStock, 2 cards, next card first: 2♣, 10♥."
    )
