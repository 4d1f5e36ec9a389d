"""The pictures of a game in play."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.cards import Card
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import COLUMNS
from bot.engine.rules import Rules
from bot.engine.view import View
from bot.render import layout, pieces, sprites
from bot.render.canvas import LEFT, Canvas
from bot.render.caption import draw_caption
from bot.render.hint import draw_hint
from bot.render.layout import CARD_WIDTH, HEIGHT, WIDTH, Box
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.marks import NO_MARKS, Marks, Spot, lit_spots
from bot.render.palette import Ink
from bot.render.table import draw_table, redraw_names, spot_box

__all__ = ["Marks", "board_picture", "draw_board", "waste_picture"]

_HEADING_HEIGHT, _TILE_HEIGHT, _TILE_STEP = 64, 56, 64


def board_picture(view: View, look: Look = DEFAULT_LOOK, marks: Marks = NO_MARKS) -> bytes:
    """A PNG of one size for every position."""
    return draw_board(view, marks).png(look, view.rules.build)


def draw_board(view: View, marks: Marks) -> Canvas:
    if view.is_won:
        return Canvas(_victory(view.rules).copy())
    lit = lit_spots(view, marks)
    canvas = draw_table(view, lit)
    if marks.found:
        for box in _frames(view, lit):
            canvas.ring(box, Ink.POINTER, 7)
    elif marks.hint:
        draw_hint(canvas, view, marks.hint)
    else:
        for box in _frames(view, lit):
            canvas.ring(box, Ink.GOLD, 5)
    if marks.found or marks.hint:
        redraw_names(canvas, view, lit)
    draw_caption(canvas, view, marks)
    return canvas


def waste_picture(view: View, look: Look) -> bytes:
    """The waste from its top down and, after a redeal, the stock in the order it will come."""
    piles = {f"Waste: {len(view.waste)}, from the top down": view.waste[::-1]}
    if not view.waste:
        piles = {"The waste is empty": ()}
    if seen := tuple(filter(None, reversed(view.stock))):
        piles[f"Stock: {len(seen)}, next card first"] = seen
    canvas = Canvas.blank(WIDTH, sum(map(_pile_height, piles.values())) + layout.MARGIN)
    top = 0
    for heading, cards in piles.items():
        canvas.write(heading, Box(12, top + 16, WIDTH - 24, 32), Ink.WHITE, align=LEFT)
        for place, card in enumerate(cards):
            row, column = divmod(place, COLUMNS)
            y = top + _HEADING_HEIGHT + row * _TILE_STEP
            box = Box(layout.column_x(column), y, CARD_WIDTH, _TILE_HEIGHT)
            plays = top == place == 0
            paper = Ink.GLOW if plays else None
            canvas.paste(pieces.tile(card, box.width, box.height, paper), box.x, box.y)
            if plays:
                canvas.ring(box, Ink.GOLD, 6)
        top += _pile_height(cards)
    return canvas.png(look, view.rules.build)


def _pile_height(cards: Sequence[Card]) -> int:
    return _HEADING_HEIGHT + len(cards[::COLUMNS]) * _TILE_STEP


def _frames(view: View, spots: set[Spot]) -> list[Box]:
    """A box round each spot, but one round a whole run."""
    frames: list[Box] = []
    for spot in sorted(spots):
        box = spot_box(view, spot)
        if spot.pile < COLUMNS and (spot.pile, spot.row - 1) in spots:
            box = frames.pop().down_to(box)
        frames.append(box)
    return frames


@cache
def _victory(rules: Rules) -> Image.Image:
    canvas = Canvas.blank(WIDTH, HEIGHT, Ink.PANEL)
    scene = sprites.sheet("celebration.png")
    canvas.image.paste(scene)
    canvas.fill(Box(0, scene.height, WIDTH, 5), Ink.GOLD)
    canvas.write("You won!", Box(20, 588, WIDTH - 40, 104), Ink.GOLD, Ink.PANEL)
    canvas.write(f"All {DECK_SIZE} cards home", Box(20, 696, WIDTH - 40, 36), Ink.WHITE, Ink.PANEL)
    canvas.write(rules.title, Box(20, 746, WIDTH - 40, 28), Ink.SOFT, Ink.PANEL)
    return canvas.image
