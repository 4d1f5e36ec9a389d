"""Reading a board as a phone shows it, with no help from colour."""

from functools import cache
from itertools import combinations

import pytest
from PIL import ImageOps

from bot.engine.cards import FACES, Card
from bot.engine.moves import HOME, Move
from bot.render import layout, sprites
from bot.render.board import board_picture
from bot.render.layout import INDEX_HEIGHT, Box
from bot.render.looks import Look
from bot.render.marks import Marks
from bot.render.plan import DEALT
from tests.games import table
from tests.render.pictures import PHONE_SCALE, distance, on_phone, opened

LONGEST = "QS [2C] TD [3C] 8C [4C] KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS"


def name_on_phone(picture, card_box):
    """The rank and the suit, in greys from black to white."""
    parts = (
        Box(card_box.x + 4, card_box.y + 4, 46, 28),
        Box(card_box.x + 58, card_box.y + 4, 36, 28),
    )
    return [ImageOps.autocontrast(on_phone(picture, part).convert("L")) for part in parts]


@cache
def names():
    """How each card looks when nothing covers it."""
    known = {}
    for start in range(0, len(FACES), 7):
        cards = FACES[start : start + 7]
        picture = opened(board_picture(table(*(card.code for card in cards)).view))
        known |= {card: name_on_phone(picture, DEALT.space_box(n)) for n, card in enumerate(cards)}
    return known


def read(picture, box):
    seen = name_on_phone(picture, box)
    return min(FACES, key=lambda card: sum(map(distance, seen, names()[card])))


@pytest.mark.parametrize(
    ("look", "marks"),
    [
        (Look(), Marks()),
        (Look("wine", "four"), Marks(found=Card.parse("TD"))),
        (Look("midnight"), Marks(hint=Move(0, HOME))),
    ],
)
def test_every_card_of_a_19_card_column_can_be_read_on_a_phone(look, marks):
    view = table(LONGEST, LONGEST.replace("AS", "AC")).view
    picture = opened(board_picture(view, look, marks))
    for column in (0, 1):
        cards = view.columns[column]
        boxes = DEALT.card_boxes(column, cards)
        seen = [card and read(picture, box) for card, box in zip(cards, boxes, strict=True)]
        assert seen == list(cards)
        assert len(seen) == 19


def test_no_column_covers_a_name_or_runs_into_the_caption():
    for backs in range(4):
        for faces in range(1, 20 - 2 * backs):
            cards = (FACES[0], None) * backs + (FACES[0],) * faces
            if len(cards) - backs <= 16:
                boxes = DEALT.card_boxes(0, cards)
                assert boxes[-1].bottom <= layout.CAPTION_TOP
                for card, box in zip(cards, boxes, strict=True):
                    assert box.height >= (INDEX_HEIGHT if card else 10)


def test_ranks_and_suits_are_at_least_eleven_pixels_high_on_a_phone():
    for card in FACES:
        ink = sprites.face(card).image.point(lambda index, suit=card.suit: 255 * (index == suit))
        for left, right in ((0, 54), (54, 100)):
            _, top, _, bottom = ink.crop((left, 0, right, INDEX_HEIGHT + 4)).getbbox()
            assert bottom <= INDEX_HEIGHT
            assert round((bottom - top) * PHONE_SCALE) >= 11


def test_suits_differ_by_shape_alone():
    suits = [names()[Card.of(5, suit)][1] for suit in range(4)]
    assert min(distance(*pair) for pair in combinations(suits, 2)) > 45
    assert distance(suits[0], suits[3]) > 60
