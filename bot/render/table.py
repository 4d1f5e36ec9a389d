"""The piles of a position, laid out on the cloth."""

from functools import cache

from PIL import Image, ImageFilter

from bot.engine.cards import Card
from bot.engine.moves import COLUMNS, HOME, STOCK, WASTE
from bot.engine.rules import BUILD_NAMES, VARIANTS, Rules
from bot.engine.view import View
from bot.render import layout, pieces, sprites
from bot.render.canvas import CENTRE, Canvas
from bot.render.layout import CARD_WIDTH, CORNER, HEIGHT, WASTE_PEEK, WIDTH, Box
from bot.render.lettering import label
from bot.render.marks import Spot
from bot.render.palette import Ink
from bot.render.sprites import Sprite


def draw_table(view: View, lit: set[Spot]) -> Canvas:
    canvas = Canvas(_cloth(view.rules).copy())
    _draw_stock(canvas, view)
    _draw_waste(canvas, view, lit)
    for row, rank in enumerate(view.foundations):
        if rank:
            x, y, width, height = layout.foundation_box(row)
            paper = Ink.GLOW if (HOME, row) in lit else None
            canvas.paste(pieces.tile(Card.of(rank, row // 2), width, height, paper), x, y)
    for column in range(COLUMNS):
        _draw_column(canvas, view, column, lit)
    return canvas


def redraw_names(canvas: Canvas, view: View, lit: set[Spot]) -> None:
    """Bring the columns' ranks and suits in front of any arrow or frame that crosses them."""
    for column, cards in enumerate(view.columns):
        for row, box in enumerate(layout.card_boxes(column, cards)):
            if card := cards[row]:
                paper = Ink.GLOW if (column, row) in lit else None
                canvas.paste(_name(card, paper), box.x, box.y)


def spot_box(view: View, spot: Spot) -> Box:
    """Where a spot shows."""
    if spot.pile == HOME:
        return layout.foundation_box(spot.row)
    if spot.pile == STOCK:
        return layout.STOCK_BOX
    if spot.pile == WASTE:
        depth = len(view.waste) - 1 - spot.row
        if depth > WASTE_PEEK:
            return layout.DEEP_WASTE_BOX
        return layout.peek_box(depth) if depth > 0 else layout.WASTE_BOX
    boxes = layout.card_boxes(spot.pile, view.columns[spot.pile])
    return boxes[spot.row] if boxes else layout.space_box(spot.pile)


def _draw_stock(canvas: Canvas, view: View) -> None:
    box = layout.STOCK_BOX
    if view.stock:
        canvas.paste(pieces.stock(len(view.stock)), box.x, box.y)
    elif view.can_draw:
        canvas.place(pieces.sign("redeal", 54, Ink.WHITE), *box.centre)
    else:
        canvas.place(label("empty", 24, Ink.SOFT, Ink.FELT), *box.centre)


def _draw_waste(canvas: Canvas, view: View, lit: set[Spot]) -> None:
    top = len(view.waste) - 1
    for depth in range(min(top, WASTE_PEEK), 0, -1):
        box = layout.peek_box(depth)
        paper = Ink.GLOW if (WASTE, top - depth) in lit else Ink.BURIED
        edge = pieces.peek(view.waste[top - depth], paper)
        canvas.paste(edge, box.right - edge.width, box.y)
        if depth == WASTE_PEEK < top:
            x, y = layout.DEEP_WASTE_BOX.centre
            canvas.place(label("+", 22, Ink.LINE, paper), x - 1, y - 12)
            canvas.place(label(str(top - depth), 22, Ink.LINE, paper), x - 1, y + 8)
    if view.waste:
        card = sprites.face(view.waste[-1], Ink.GLOW if (WASTE, top) in lit else None)
        canvas.paste(card, layout.WASTE_BOX.x, layout.WASTE_BOX.y)


def _draw_column(canvas: Canvas, view: View, column: int, lit: set[Spot]) -> None:
    cards = view.columns[column]
    if not cards:
        canvas.paste(pieces.space(view.rules), layout.column_x(column), layout.COLUMNS_TOP)
    for row, (card, box) in enumerate(zip(cards, layout.card_boxes(column, cards), strict=True)):
        paper = Ink.GLOW if (column, row) in lit else None
        if row < len(cards) - 1:
            canvas.paste(_covered(card, paper), box.x, box.y)
        elif card:
            canvas.paste(_exposed(card, paper, box.height), box.x, box.y)


@cache
def _covered(card: Card | None, paper: Ink | None) -> Sprite:
    """As much of a card as can show, with enough to fill the corners of the one upon it."""
    image, mask = sprites.face(card, paper) if card else sprites.back()
    edges = (0, 0, CARD_WIDTH, CORNER + (layout.ROOMY_STEP if card else layout.ROOMY_BACK_STEP))
    return Sprite(image.crop(edges), mask.crop(edges))


def _exposed(card: Card, paper: Ink | None, height: int) -> Sprite:
    image = sprites.face(card, paper).image.crop((0, 0, CARD_WIDTH, height))
    return Sprite(image, sprites.card_outline(CARD_WIDTH, height))


@cache
def _name(card: Card, paper: Ink | None) -> Sprite:
    """A card's rank and suit, with a thin rim of paper."""
    strip = sprites.face(card, paper).image.crop((0, 0, CARD_WIDTH, layout.INDEX_HEIGHT))
    ink = strip.point(lambda index: 255 * (index == card.suit))
    return Sprite(strip, ink.filter(ImageFilter.MaxFilter(3)).convert("1"))


@cache
def _cloth(rules: Rules) -> Image.Image:
    """All that stays the same through a game."""
    canvas = Canvas.blank(WIDTH, HEIGHT)
    canvas.panel(layout.TRAY_BOX, Ink.PANEL, radius=14)
    for row in range(8):
        box = layout.foundation_box(row)
        canvas.panel(box, Ink.PRINT, Ink.PANEL)
        canvas.panel(box.grown(-2), Ink.PANEL, Ink.PRINT, CORNER - 2)
        canvas.place(pieces.suits(30, Ink.SOFT, Ink.PANEL)[row // 2], *box.centre)
    for box in (layout.STOCK_BOX, layout.WASTE_BOX):
        canvas.paste(pieces.space(), box.x, box.y)
    canvas.place(label("waste", 24, Ink.SOFT, Ink.FELT), *layout.WASTE_BOX.centre)
    for column in range(COLUMNS):
        number = label(str(column + 1), 28, Ink.WHITE, Ink.FELT)
        canvas.place(number, layout.space_box(column).centre[0], layout.NUMBERS_Y)
    canvas.row(pieces.suits(26, Ink.PRINT, Ink.FELT), WIDTH // 2, 616, 18, CENTRE)
    title = " ".join(VARIANTS[rules.game].title.upper())
    canvas.write(title, Box(0, 644, WIDTH, 44), Ink.PRINT)
    canvas.write(f"build down · {BUILD_NAMES[rules.build]}", Box(0, 696, WIDTH, 28), Ink.PRINT)
    canvas.fill(Box(0, layout.CAPTION_TOP, WIDTH, HEIGHT), Ink.PANEL)
    return canvas.image
