"""The picture and the text of a puzzle."""

from itertools import combinations

import pytest
from PIL import ImageOps

from bot.engine.cards import FACES
from bot.engine.moves import WASTE, Move
from bot.engine.rules import rules_for
from bot.render.board import board_picture
from bot.render.caption import caption
from bot.render.layout import HEIGHT, INDEX_HEIGHT, WIDTH, Box
from bot.render.marks import Marks, Spot
from bot.render.plan import open_plan
from bot.render.text import alt_text, text_board
from tests.games import finished_record, table
from tests.render.pictures import differs, distance, on_phone, opened
from tests.render.reading import read

OPEN = Marks(open_table=True)
PUZZLE = table("KS 8H 8S KD", "KC QD JS", waste="QS TS TH 9H 9H JH QH TD").view


def drawn(view, marks=OPEN):
    return opened(board_picture(view, marks=marks))


def test_the_waste_reads_from_its_playable_card_and_the_rule_is_under_the_table():
    reading = read(board_picture, PUZZLE, marks=OPEN)
    assert "".join(reading.within(Box(0, 60, WIDTH, 66))) == "waste10♦Q♥J♥9♥9♥10♥10♠Q♠"
    assert reading.words()[-3:] == ["build down · alternate colours", "0", "/ 104 home"]


@pytest.mark.parametrize("size", [1, 8, 9, 30])
def test_every_waste_card_has_a_place_of_its_own_above_the_columns(size):
    view = table("KS", waste="5H " * size).view
    plan = open_plan([view])
    boxes = [plan.waste_box(depth) for depth in range(size)]
    assert all(box.right <= WIDTH and box.bottom < plan.columns_top - 30 for box in boxes)
    assert all(a.right <= b.x or a.bottom <= b.y for a, b in combinations(boxes, 2))
    other = table("KS", waste="2C " + "5H " * (size - 1)).view
    changed = [differs(drawn(view), drawn(other), box) for box in boxes]
    assert changed == [False] * (size - 1) + [True]


def test_no_two_buried_waste_cards_look_alike_on_a_phone_without_colour():
    view = table(waste=" ".join(card.code for card in FACES) + " KS").view
    picture, plan = drawn(view), open_plan([view])
    seen = [
        ImageOps.autocontrast(on_phone(picture, plan.waste_box(depth).grown(-3)).convert("L"))
        for depth in range(1, 53)
    ]
    assert min(distance(*pair) for pair in combinations(seen, 2)) > 20


def test_the_height_is_steady_up_to_eight_cards_a_column_and_no_name_is_ever_covered():
    heights = []
    for length in range(1, 30):
        view = table("5H " * length).view
        plan = open_plan([view])
        boxes = plan.card_boxes(0, view.columns[0])
        assert min(box.height for box in boxes) >= INDEX_HEIGHT
        assert boxes[-1].bottom <= plan.caption_top
        heights.append(plan.height)
    assert set(heights[:8]) == {drawn(PUZZLE).height}
    assert heights[7] < heights[8] == heights[10] < HEIGHT


def test_a_slip_is_marked_unlike_a_hint_and_named():
    move = Move(WASTE, 1)
    slip, hint = OPEN._replace(slip=move), OPEN._replace(hint=move)
    target = open_plan([PUZZLE]).spot_box(PUZZLE, Spot(1, 2))
    assert differs(drawn(PUZZLE), drawn(PUZZLE, slip), target)
    assert differs(drawn(PUZZLE, hint), drawn(PUZZLE, slip), target)
    assert read(board_picture, PUZZLE, marks=slip).within(target) == ["<cross>"]
    assert " ".join(map(str, caption(PUZZLE, hint))) == "Try 10♦ onto J♠"
    assert " ".join(map(str, caption(PUZZLE, slip))) == "Taken back: 10♦ onto J♠"


def test_a_solved_puzzle_is_a_short_picture_and_a_line():
    won = finished_record().end.view
    assert "Solved!" in read(board_picture, won, marks=OPEN).words()
    assert drawn(won).height < drawn(PUZZLE).height
    assert alt_text(won, open_table=True) == "Alternations, solved. All 104 cards are home."


def test_the_text_lists_the_whole_waste_and_no_stock():
    for text in (text_board(PUZZLE, open_table=True), alt_text(PUZZLE, open_table=True)):
        assert "Stock" not in text
        assert (
            "Waste, 8 cards, from the top: 10 of diamonds, Queen of hearts, Jack of hearts, "
            "9 of hearts, 9 of hearts, 10 of hearts, 10 of spades, Queen of spades."
        ) in text


def test_even_a_waste_of_every_card_is_listed_within_the_limit():
    text = alt_text(table(waste="QD " * 104).view, open_table=True)
    assert len(text) <= 1024
    assert text.count("Q♦") == 104


def test_rules_with_redeals_keep_their_stock():
    view = table("KS", waste="2C", rules=rules_for("unlimited")).view
    assert drawn(view).height == HEIGHT
    assert "turn the waste over" in text_board(view, open_table=True)
