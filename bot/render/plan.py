"""Where each pile lies on the two kinds of table: a dealt game's, and a puzzle's open one."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.engine.moves import HOME, STOCK, WASTE
from bot.engine.view import Pile, View
from bot.render import layout
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, INDEX_HEIGHT, WASTE_PEEK, WIDTH, Box
from bot.render.marks import Spot

# The open table has a row of foundations, then rows of waste. Each row starts with its name.
OPEN_TRAY_BOX = Box(4, 4, WIDTH - 8, 52)
OPEN_HOME_NAME_BOX = Box(10, 18, 82, 24)
OPEN_WASTE_NAME_BOX = Box(10, 81, 98, 24)
OPEN_WASTE_BOX = Box(layout.column_x(1), 64, CARD_WIDTH, 58)
_WASTE_ROW, _WASTE_ROW_STEP, _BURIED_WIDTH = 8, 62, 76
_OPEN_COLUMNS_TOP, _TIGHT_BACK_STEP = 162, 10
# Room for eight cards a column. It grows three cards at a time, so that most moves keep the height.
_OPEN_ROOM, _OPEN_ROOM_STEP, _LEAST_EXPOSED = 310, 3 * INDEX_HEIGHT, 72


class Plan(NamedTuple):
    """An open table shows its whole waste, has no stock, and is only as tall as its cards need."""

    is_open: bool = False
    columns_top: int = layout.COLUMNS_TOP
    columns_bottom: int = layout.COLUMNS_BOTTOM

    @property
    def caption_top(self) -> int:
        return self.columns_bottom + layout.CAPTION_TOP - layout.COLUMNS_BOTTOM

    @property
    def height(self) -> int:
        return self.columns_bottom + layout.HEIGHT - layout.COLUMNS_BOTTOM

    def foundation_box(self, foundation: int) -> Box:
        if not self.is_open:
            (suit, twin), tray = divmod(foundation, 2), layout.TRAY_BOX
            return Box(tray.x + 7 + suit * 105, tray.y + 7 + twin * 62, 99, 56)
        return Box(96 + foundation * 81 + foundation // 2 * 3, OPEN_TRAY_BOX.y + 7, 78, 38)

    def waste_box(self, depth: int) -> Box:
        """What shows of the waste card that lies `depth` cards beneath the top."""
        if not self.is_open:
            if depth > WASTE_PEEK:
                return layout.DEEP_WASTE_BOX
            return layout.peek_box(depth) if depth > 0 else layout.WASTE_BOX
        if depth == 0:
            return OPEN_WASTE_BOX
        row, place = divmod(depth - 1, _WASTE_ROW - 1)
        x = OPEN_WASTE_BOX.right + place * _BURIED_WIDTH
        return Box(x, OPEN_WASTE_BOX.y + 5 + row * _WASTE_ROW_STEP, _BURIED_WIDTH, 48)

    def space_box(self, column: int) -> Box:
        return Box(layout.column_x(column), self.columns_top)

    def card_boxes(self, column: int, cards: Pile) -> list[Box]:
        """What shows of each card. A long column closes up, and then its last card is cut short."""
        if not cards:
            return []
        backs = cards.count(None)
        faces = len(cards) - 1 - backs
        roomy = faces * layout.ROOMY_STEP + backs * layout.ROOMY_BACK_STEP
        tight = faces * INDEX_HEIGHT + backs * _TIGHT_BACK_STEP
        room = self.columns_bottom - self.columns_top - CARD_HEIGHT
        slack = 1 if roomy <= room else max(0, room - tight) / (roomy - tight)
        face_step = INDEX_HEIGHT + int(slack * (layout.ROOMY_STEP - INDEX_HEIGHT))
        back_step = _TIGHT_BACK_STEP + int(slack * (layout.ROOMY_BACK_STEP - _TIGHT_BACK_STEP))
        heights = [face_step if card else back_step for card in cards[:-1]]
        tops = list(accumulate(heights, initial=self.columns_top))
        heights.append(min(CARD_HEIGHT, self.columns_bottom - tops[-1]))
        x = layout.column_x(column)
        return [Box(x, y, CARD_WIDTH, height) for y, height in zip(tops, heights, strict=True)]

    def spot_box(self, view: View, spot: Spot) -> Box:
        if spot.pile == HOME:
            return self.foundation_box(spot.row)
        if spot.pile == STOCK:
            return layout.STOCK_BOX
        if spot.pile == WASTE:
            return self.waste_box(len(view.waste) - 1 - spot.row)
        boxes = self.card_boxes(spot.pile, view.columns[spot.pile])
        return boxes[spot.row] if boxes else self.space_box(spot.pile)


DEALT = Plan()


def open_plan(views: Sequence[View]) -> Plan:
    """The shortest open table that holds each of `views`.

    Rules with redeals get the dealt table, because their waste becomes a stock again.
    """
    if views[0].rules.redeals:
        return DEALT
    buried = max(len(view.waste) for view in views) - 1
    top = _OPEN_COLUMNS_TOP + max(0, buried - 1) // (_WASTE_ROW - 1) * _WASTE_ROW_STEP
    longest = max(len(column) for view in views for column in view.columns)
    lacking = max(0, (longest - 1) * INDEX_HEIGHT + _LEAST_EXPOSED - _OPEN_ROOM)
    room = _OPEN_ROOM + math.ceil(lacking / _OPEN_ROOM_STEP) * _OPEN_ROOM_STEP
    return Plan(True, top, top + room)
