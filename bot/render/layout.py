"""Where things lie on the board, in pixels."""

from itertools import accumulate
from typing import NamedTuple

from bot.engine.view import Pile

WIDTH, HEIGHT = 760, 800
CARD_WIDTH, CARD_HEIGHT, CORNER = 100, 126, 9
MARGIN, GAP = 9, 7
# The top of a card, with its rank and suit. Nothing ever covers it.
INDEX_HEIGHT = 34

NUMBERS_Y = 156
COLUMNS_TOP, COLUMNS_BOTTOM = 173, 753
CAPTION_TOP = 756
WASTE_PEEK, PEEK_WIDTH = 3, 33

ROOMY_STEP, ROOMY_BACK_STEP, _TIGHT_BACK_STEP = 44, 24, 10


class Box(NamedTuple):
    x: int
    y: int
    width: int = CARD_WIDTH
    height: int = CARD_HEIGHT

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.right, self.bottom

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def down_to(self, other: "Box") -> "Box":
        return self._replace(height=other.bottom - self.y)


def column_x(column: int) -> int:
    return MARGIN + column * (CARD_WIDTH + GAP)


STOCK_BOX = Box(column_x(0), MARGIN)
WASTE_BOX = Box(column_x(1), MARGIN)
TRAY_BOX = Box(column_x(3) - 4, MARGIN - 3, WIDTH - column_x(3) - 2, CARD_HEIGHT + 6)


def peek_box(depth: int) -> Box:
    """What shows of the waste card that lies `depth` cards beneath the top."""
    return Box(WASTE_BOX.right + (depth - 1) * PEEK_WIDTH, MARGIN, PEEK_WIDTH)


# Where the number of waste cards that do not show is written.
DEEP_WASTE_BOX = peek_box(WASTE_PEEK)._replace(y=MARGIN + 74, height=CARD_HEIGHT - 74)


def foundation_box(foundation: int) -> Box:
    suit, twin = divmod(foundation, 2)
    return Box(TRAY_BOX.x + 7 + suit * 105, TRAY_BOX.y + 7 + twin * 62, 99, 56)


def space_box(column: int) -> Box:
    return Box(column_x(column), COLUMNS_TOP)


def card_boxes(
    column: int, cards: Pile, top: int = COLUMNS_TOP, bottom: int = COLUMNS_BOTTOM
) -> list[Box]:
    """What shows of each card. A long column closes up, and then its last card is cut short."""
    if not cards:
        return []
    backs = cards.count(None)
    faces = len(cards) - 1 - backs
    roomy = faces * ROOMY_STEP + backs * ROOMY_BACK_STEP
    tight = faces * INDEX_HEIGHT + backs * _TIGHT_BACK_STEP
    room = bottom - top - CARD_HEIGHT
    slack = 1 if roomy <= room else max(0, room - tight) / (roomy - tight)
    face_step = INDEX_HEIGHT + int(slack * (ROOMY_STEP - INDEX_HEIGHT))
    back_step = _TIGHT_BACK_STEP + int(slack * (ROOMY_BACK_STEP - _TIGHT_BACK_STEP))
    heights = [face_step if card else back_step for card in cards[:-1]]
    tops = list(accumulate(heights, initial=top))
    heights.append(min(CARD_HEIGHT, bottom - tops[-1]))
    x = column_x(column)
    return [Box(x, y, CARD_WIDTH, height) for y, height in zip(tops, heights, strict=True)]
