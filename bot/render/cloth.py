"""The empty table: everything in a board's picture that stays the same through a game."""

from functools import lru_cache

from PIL import Image

from bot.engine.moves import COLUMNS
from bot.engine.rules import VARIANTS, Rules
from bot.language import current_language, pgettext
from bot.render import layout, pieces
from bot.render.canvas import CENTRE, LEFT, Canvas
from bot.render.caption import building_rule
from bot.render.layout import CORNER, WIDTH, Box
from bot.render.lettering import label
from bot.render.palette import Ink
from bot.render.plan import (
    OPEN_HOME_NAME_BOX,
    OPEN_TRAY_BOX,
    OPEN_WASTE_BOX,
    OPEN_WASTE_NAME_BOX,
    Plan,
)


def blank_table(rules: Rules, plan: Plan) -> Canvas:
    return Canvas(_cloth(rules, plan, current_language()).copy())


@lru_cache(maxsize=48)
def _cloth(rules: Rules, plan: Plan, language: str) -> Image.Image:
    """`language` is the current one, passed only as a key for the cache."""
    canvas = Canvas.blank(WIDTH, plan.height)
    canvas.panel(OPEN_TRAY_BOX if plan.is_open else layout.TRAY_BOX, Ink.PANEL, radius=14)
    for row in range(8):
        box = plan.foundation_box(row)
        _outline(canvas, box, Ink.PANEL)
        canvas.place(pieces.suits(30, Ink.SOFT, Ink.PANEL)[row // 2], *box.centre)
    numbers_y = plan.columns_top + layout.NUMBERS_Y - layout.COLUMNS_TOP
    for column in range(COLUMNS):
        number = label(str(column + 1), 28, Ink.WHITE, Ink.FELT)
        canvas.place(number, plan.space_box(column).centre[0], numbers_y)
    if plan.is_open:
        _print_open_table(canvas)
    else:
        _print_dealt_table(canvas, rules)
    canvas.fill(Box(0, plan.caption_top, WIDTH, plan.height), Ink.PANEL)
    return canvas.image


def _print_open_table(canvas: Canvas) -> None:
    home, waste = pgettext("name of a pile", "home"), pgettext("name of a pile", "waste")
    canvas.write(home, OPEN_HOME_NAME_BOX, Ink.SOFT, Ink.PANEL, LEFT)
    canvas.write(waste, OPEN_WASTE_NAME_BOX, Ink.SOFT, align=LEFT)
    _outline(canvas, OPEN_WASTE_BOX.grown(-1), Ink.FELT)


def _print_dealt_table(canvas: Canvas, rules: Rules) -> None:
    for box in (layout.STOCK_BOX, layout.WASTE_BOX):
        canvas.paste(pieces.space(), box.x, box.y)
    waste = label(pgettext("name of a pile", "waste"), 24, Ink.SOFT, Ink.FELT, 88)
    canvas.place(waste, *layout.WASTE_BOX.centre)
    canvas.row(pieces.suits(26, Ink.PRINT, Ink.FELT), WIDTH // 2, 616, 18, CENTRE)
    title = " ".join(VARIANTS[rules.game].title.upper())
    canvas.write(title, Box(0, 644, WIDTH, 44), Ink.PRINT)
    canvas.write(building_rule(rules.build), Box(12, 696, WIDTH - 24, 28), Ink.PRINT)


def _outline(canvas: Canvas, box: Box, ground: Ink) -> None:
    canvas.panel(box, Ink.PRINT, ground)
    canvas.panel(box.grown(-2), ground, Ink.PRINT, CORNER - 2)
