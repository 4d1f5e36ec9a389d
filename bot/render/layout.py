"""Where things lie on the board, in pixels."""

from typing import NamedTuple

WIDTH, HEIGHT = 760, 800
CARD_WIDTH, CARD_HEIGHT, CORNER = 100, 126, 9
MARGIN, GAP = 9, 7
# The top of a card, with its rank and suit. Nothing ever covers it.
INDEX_HEIGHT = 34

NUMBERS_Y = 156
COLUMNS_TOP, COLUMNS_BOTTOM = 173, 753
CAPTION_TOP = 756
WASTE_PEEK, PEEK_WIDTH = 3, 33

ROOMY_STEP, ROOMY_BACK_STEP = 44, 24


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
