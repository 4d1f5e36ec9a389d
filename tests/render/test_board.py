import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.engine.cards import Card
from bot.engine.moves import DRAW, HOME, STOCK, WASTE, moves_from_codes
from bot.engine.rules import rules_for
from bot.render import layout
from bot.render.board import board_picture, waste_picture
from bot.render.caption import caption
from bot.render.layout import HEIGHT, WIDTH, Box
from bot.render.looks import THEMES, Look
from bot.render.marks import Marks, lit_spots
from bot.render.palette import Ink
from bot.render.plan import DEALT
from bot.render.text import alt_text, text_board, text_waste
from tests.games import finished_record, random_record, table, with_hidden_cards_shuffled
from tests.render.pictures import crowded_view, differs, opened
from tests.render.reading import read

UNLIMITED = rules_for("unlimited")


def pressed(position, codes):
    """The view after one press that plays several moves, and its marks."""
    last = []
    for move in moves_from_codes(codes):
        last.append((position.view, move))
        position = position.play(move)
    return position.view, Marks(last=tuple(last))


def words(view, marks):
    return " ".join(map(str, caption(view, marks)))


def test_every_board_has_one_size_and_is_at_most_60_kb():
    won = finished_record()
    for view in (won.start.view, won.end.view, table().view, *map(crowded_view, range(12))):
        png = board_picture(view, marks=Marks(hint=next(iter(view.legal_moves()), None)))
        assert opened(png).size == (WIDTH, HEIGHT)
        assert len(png) <= 60_000


@pytest.mark.parametrize("seed", range(10))
def test_hidden_cards_never_change_what_is_shown(seed):
    def shown(record):
        view = record.end.view
        last = tuple((step.before.view, step.move) for step in record.steps())
        pictures = [board_picture(view, marks=m) for m in (Marks(last), Marks(found=Card(seed)))]
        texts = [alt_text(view), text_board(view), text_waste(view, spoken=True)]
        return pictures, waste_picture(view, Look()), texts

    record = random_record(seed, 60)
    assert shown(record) == shown(with_hidden_cards_shuffled(record, seed))


def test_threads_draw_the_same_pictures():
    jobs = [(random_record(n, 40).end.view, Look(theme)) for n in range(5) for theme in THEMES]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: board_picture(*job), jobs))
    assert together == [board_picture(*job) for job in jobs]
    assert len(set(together)) == len(jobs)


def test_text_and_looks_need_no_pillow():
    code = "import sys, bot.render.looks, bot.render.text; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("change", "box"),
    [
        ({"stock": "2C 2C"}, layout.STOCK_BOX),
        ({"waste": "2H 3H 4H 6H"}, layout.WASTE_BOX),
        ({"waste": "9H 3H 4H 5H"}, layout.peek_box(3)),
        ({"waste": "KC 2H 3H 4H 5H"}, layout.peek_box(3)),
        ({"home": (0, 0, 0, 0, 0, 0, 1, 1)}, DEALT.foundation_box(7)),
        ({"rules": rules_for("alternations", spaces="kings")}, DEALT.space_box(6)),
    ],
)
def test_each_pile_shows_in_its_place(change, box):
    piles = {"stock": "2C", "waste": "2H 3H 4H 5H"}
    before, after = (table("KS", **each).view for each in (piles, piles | change))
    assert differs(opened(board_picture(before)), opened(board_picture(after)), box)


def test_the_counts_foundations_and_caption_say_what_is_so():
    home = (3, 1, 0, 0, 0, 0, 12, 0)
    position = table("9H", "TS", waste="2C 3C 4C 5D 6H 7S", stock="2D " * 17, home=home)
    view, marks = pressed(position, "12")
    reading = read(board_picture, view, marks=marks)
    assert reading.within(layout.STOCK_BOX) == ["17"]
    beneath = [reading.within(layout.peek_box(depth)) for depth in (1, 2, 3)]
    assert beneath == [["6", "♥"], ["5", "♦"], ["4", "♣", "+", "2"]]
    tops = ["".join(reading.within(DEALT.foundation_box(row))) for row in range(8)]
    assert tops == ["3♣", "A♣", "♦", "♦", "♥", "♥", "Q♠", "♠"]
    assert reading.within(Box(0, 140, WIDTH, 30)) == list("1234567")
    under = reading.within(Box(0, layout.CAPTION_TOP, WIDTH, 44))
    assert under == ["9", "♥", "onto", "10", "♠", "16", "/ 104 home"]
    bar = reading.image.crop((0, layout.CAPTION_TOP, WIDTH, layout.CAPTION_TOP + 1))
    assert bar.histogram()[Ink.GOLD] == WIDTH * 16 // 104
    assert "build down · alternate colours" in reading.words()


def test_the_waste_picture_lists_the_top_card_first():
    reading = read(waste_picture, table(waste="2C 3H 4S").view, Look())
    assert reading.words() == ["Waste: 3, from the top down", "4", "3", "2"]


def test_a_win_is_celebrated():
    won = finished_record().end.view
    assert read(board_picture, won).words() == ["Won!", "All 104 cards home", "Alternations"]
    middle = Box(200, 250, 360, 250)
    assert len(opened(board_picture(won)).crop(middle.edges).getcolors()) > 20
    assert board_picture(won) == board_picture(won, marks=Marks(found=Card(0)))


@pytest.mark.parametrize(
    ("codes", "lit", "said"),
    [
        ("12", {(1, 1), (1, 2)}, "9♥ onto 10♠"),
        ("14x1", {(3, 0)}, "8♣ to column 4"),
        ("12 23", {(2, 1), (2, 2), (2, 3)}, "9♥ onto 10♠ +1 move"),
        ("d", {(WASTE, 0)}, "Drew A♠"),
        ("d d", {(WASTE, 1)}, "Drew 2 cards, last 5♦"),
        ("d wf d", {(HOME, 6), (WASTE, 0)}, "A♠ home +2 moves"),
    ],
)
def test_the_last_press_is_lit_where_its_cards_now_lie(codes, lit, said):
    view, marks = pressed(table("9H 8C", "TS", "JD", stock="5D AS"), codes)
    assert lit_spots(view, marks) == lit
    assert words(view, marks) == said
    plain, marked = opened(board_picture(view)), opened(board_picture(view, marks=marks))
    for column in range(7):
        moved_here = any(pile == column for pile, _ in lit)
        assert differs(plain, marked, DEALT.space_box(column)) == moved_here


def test_a_redeal_lights_nothing():
    view, marks = pressed(table("KS", stock="5D", rules=UNLIMITED), "d d")
    assert lit_spots(view, marks) == set()
    assert words(view, marks) == "Turned the waste over"


def test_every_kind_of_hint_is_marked_on_the_table():
    for rules, stock in ((None, "5D"), (UNLIMITED, "")):
        view = table("9H 8C", "TS", "AS", "", "KH", "2D", waste="AD", stock=stock, rules=rules).view
        above_caption = (0, 0, WIDTH, layout.CAPTION_TOP)
        hints = [None, *view.legal_moves()]
        pictures = (opened(board_picture(view, marks=Marks(hint=hint))) for hint in hints)
        assert len({picture.crop(above_caption).tobytes() for picture in pictures}) == len(hints)
        assert DRAW in hints


@pytest.mark.parametrize(
    ("code", "lit", "said"),
    [
        ("9H", {(0, 0), (WASTE, 0)}, "9♥ column 1 and waste"),
        ("AS", {(HOME, 6), (HOME, 7)}, "A♠ home, both copies"),
        ("2S", {(HOME, 6)}, "2♠ home; its twin is unseen"),
        ("QD", set(), "Q♦ neither copy seen yet"),
    ],
)
def test_the_finder_marks_only_copies_that_were_seen(code, lit, said):
    home = (0, 0, 0, 0, 0, 0, 3, 1)
    view = table("9H [QD] 8C", waste="9H 2C 3C 4C 5C 6C", stock="QD 2S", home=home).view
    marks = Marks(found=Card.parse(code))
    assert lit_spots(view, marks) == lit
    assert words(view, marks) == said
    plain, marked = opened(board_picture(view)), opened(board_picture(view, marks=marks))
    assert differs(plain, marked, Box(0, 0, WIDTH, layout.CAPTION_TOP)) == bool(lit)


def test_a_redealt_stock_can_be_searched_and_looked_through():
    def redealt(waste):
        return table("KS", waste=waste, rules=UNLIMITED).play(DRAW).view

    assert lit_spots(redealt("2C 3C"), Marks(found=Card.parse("3C"))) == {(STOCK, 0)}
    assert waste_picture(redealt("2C 3C"), Look()) != waste_picture(redealt("3C 2C"), Look())


def test_the_waste_picture_shows_even_the_deepest_of_55_cards():
    first, second = (table(waste=deepest + " 5H" * 54).view for deepest in ("2C", "2S"))
    assert waste_picture(first, Look()) != waste_picture(second, Look())
    assert opened(waste_picture(first, Look())).height <= HEIGHT
