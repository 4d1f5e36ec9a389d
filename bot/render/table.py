"""The piles of a position, laid out on the cloth."""

from collections.abc import Iterator
from functools import cache

from PIL import Image, ImageFilter

from bot.engine.cards import Card
from bot.engine.moves import COLUMNS, HOME, WASTE
from bot.engine.view import View
from bot.language import pgettext
from bot.render import layout, pieces, sprites
from bot.render.canvas import Canvas
from bot.render.cloth import blank_table
from bot.render.layout import CARD_WIDTH, CORNER, WASTE_PEEK
from bot.render.lettering import label
from bot.render.marks import Spot
from bot.render.palette import Ink
from bot.render.plan import DEALT, Plan
from bot.render.sprites import Sprite


def draw_table(view: View, lit: set[Spot], plan: Plan = DEALT) -> Canvas:
    canvas = blank_table(view.rules, plan)
    if plan.is_open:
        _draw_whole_waste(canvas, view, lit, plan)
    else:
        _draw_stock(canvas, view)
        _draw_waste(canvas, view, lit)
    for row, rank in enumerate(view.foundations):
        if rank:
            x, y, width, height = plan.foundation_box(row)
            paper = Ink.GLOW if (HOME, row) in lit else None
            canvas.paste(pieces.tile(Card.of(rank, row // 2), width, height, paper), x, y)
    for column in range(COLUMNS):
        _draw_column(canvas, view, column, lit, plan)
    return canvas


def redraw_names(canvas: Canvas, view: View, lit: set[Spot], plan: Plan = DEALT) -> None:
    """Bring ranks and suits in front of any arrow or frame that crosses them."""
    for column, cards in enumerate(view.columns):
        for row, box in enumerate(plan.card_boxes(column, cards)):
            if card := cards[row]:
                paper = Ink.GLOW if (column, row) in lit else None
                canvas.paste(_name(card, paper), box.x, box.y)
    if plan.is_open:
        for card, sprite, x, y in _whole_waste(view, lit, plan):
            canvas.paste(_ink_only(sprite.image, card), x, y)


def _draw_stock(canvas: Canvas, view: View) -> None:
    box = layout.STOCK_BOX
    if view.stock:
        canvas.paste(pieces.stock(len(view.stock)), box.x, box.y)
    elif view.can_draw:
        canvas.place(pieces.sign("redeal", 54, Ink.WHITE), *box.centre)
    else:
        canvas.place(label(pgettext("the stock", "empty"), 24, Ink.SOFT, Ink.FELT, 88), *box.centre)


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


def _draw_whole_waste(canvas: Canvas, view: View, lit: set[Spot], plan: Plan) -> None:
    for _card, sprite, x, y in _whole_waste(view, lit, plan):
        canvas.paste(sprite, x, y)
    if view.waste:
        canvas.ring(plan.waste_box(0).grown(2), Ink.LINE, 2)


def _whole_waste(view: View, lit: set[Spot], plan: Plan) -> Iterator[tuple[Card, Sprite, int, int]]:
    """Each waste card of an open table with its sprite and position, deepest first."""
    for row, card in enumerate(view.waste):
        depth = len(view.waste) - 1 - row
        box, glow = plan.waste_box(depth), Ink.GLOW if (WASTE, row) in lit else None
        if depth:
            sprite = pieces.buried(card, box.width, box.height, glow or Ink.BURIED)
        else:
            sprite = pieces.tile(card, box.width, box.height, glow)
        yield card, sprite, box.right - sprite.width, box.y


def _draw_column(canvas: Canvas, view: View, column: int, lit: set[Spot], plan: Plan) -> None:
    cards = view.columns[column]
    if not cards:
        canvas.paste(pieces.space(view.rules), layout.column_x(column), plan.columns_top)
    for row, (card, box) in enumerate(zip(cards, plan.card_boxes(column, cards), strict=True)):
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
    strip = sprites.face(card, paper).image.crop((0, 0, CARD_WIDTH, layout.INDEX_HEIGHT))
    return _ink_only(strip, card)


def _ink_only(image: Image.Image, card: Card) -> Sprite:
    """The rank and suit in a picture of `card`, with a thin rim of paper."""
    ink = image.point(lambda index: 255 * (index == card.suit))
    return Sprite(image, ink.filter(ImageFilter.MaxFilter(3)).convert("1"))
