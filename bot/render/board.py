"""The pictures of a game in play."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.engine.cards import KING, Card
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import COLUMNS
from bot.engine.rules import Rules
from bot.engine.view import View
from bot.language import _, current_language, ngettext, pgettext
from bot.render import layout, pieces, sprites
from bot.render.canvas import LEFT, Canvas
from bot.render.caption import draw_caption
from bot.render.hint import draw_hint, draw_slip
from bot.render.layout import CARD_WIDTH, HEIGHT, WIDTH, Box
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.marks import NO_MARKS, Marks, Spot, lit_spots
from bot.render.palette import Ink
from bot.render.plan import DEALT, Plan, open_plan
from bot.render.table import draw_table, redraw_names

_HEADING_HEIGHT, _TILE_HEIGHT, _TILE_STEP = 64, 56, 64
_SOLVED_HEIGHT = 300


def board_picture(view: View, look: Look = DEFAULT_LOOK, marks: Marks = NO_MARKS) -> bytes:
    """A PNG. Every position of a dealt game has the same size; an open table is shorter."""
    return draw_board(view, marks).png(look, view.rules.build)


def draw_board(view: View, marks: Marks, plan: Plan | None = None) -> Canvas:
    """`plan` fixes the size, for the frames of an animation."""
    if view.is_won and marks.open_table:
        return _solved(view.rules, plan.height if plan else _SOLVED_HEIGHT)
    if view.is_won:
        return Canvas(_victory(view.rules, current_language()).copy())
    plan = plan or (open_plan([view]) if marks.open_table else DEALT)
    lit = lit_spots(view, marks)
    glowing = lit | set(marks.named)
    canvas = draw_table(view, glowing, plan)
    for spot in marks.named:
        canvas.ring(plan.spot_box(view, spot), Ink.GOLD, 7)
    if marks.found:
        for box in _frames(view, lit, plan):
            canvas.ring(box, Ink.POINTER, 7)
    elif marks.hint:
        draw_hint(canvas, view, marks.hint, plan)
    elif marks.slip:
        draw_slip(canvas, view, marks.slip, plan)
    else:
        for box in _frames(view, lit, plan):
            canvas.ring(box, Ink.GOLD, 5)
    if marks.found or marks.hint or marks.slip or marks.named:
        redraw_names(canvas, view, glowing, plan)
    draw_caption(canvas, view, marks, plan)
    return canvas


def waste_picture(view: View, look: Look) -> bytes:
    """The waste from its top down and, after a redeal, the stock in the order it will come."""
    piles = {_("Waste: {count}, from the top down", count=len(view.waste)): view.waste[::-1]}
    if not view.waste:
        piles = {_("The waste is empty"): ()}
    if seen := tuple(filter(None, reversed(view.stock))):
        piles[_("Stock: {count}, next card first", count=len(seen))] = seen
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


def _frames(view: View, spots: set[Spot], plan: Plan) -> list[Box]:
    """A box round each spot. Neighbouring cards of a column share one box."""
    frames: list[Box] = []
    for spot in sorted(spots):
        box = plan.spot_box(view, spot)
        if spot.pile < COLUMNS and (spot.pile, spot.row - 1) in spots:
            box = frames.pop().down_to(box)
        frames.append(box)
    return frames


def _solved(rules: Rules, height: int) -> Canvas:
    canvas, top = Canvas.blank(WIDTH, height), (height - _SOLVED_HEIGHT) // 2
    canvas.place(pieces.sign("crown", 72, Ink.GOLD), 138, top + 72)
    for suit in range(4):
        canvas.paste(sprites.face(Card.of(KING, 3 - suit)), 22 + suit * 44, top + 126)
    words = Box(280, top + 60, WIDTH - 300, 96)
    canvas.write(pgettext("a puzzle", "Solved!"), words, Ink.GOLD)
    canvas.write(_all_home(), words._replace(y=top + 170, height=36), Ink.WHITE)
    canvas.write(rules.title, words._replace(y=top + 220, height=28), Ink.SOFT)
    return canvas


def _all_home() -> str:
    return ngettext("All {n} card home", "All {n} cards home", DECK_SIZE)


@lru_cache(maxsize=16)
def _victory(rules: Rules, language: str) -> Image.Image:
    """`language` is the current one, passed only as a key for the cache."""
    canvas = Canvas.blank(WIDTH, HEIGHT, Ink.PANEL)
    scene = sprites.sheet("celebration.png")
    canvas.image.paste(scene)
    canvas.fill(Box(0, scene.height, WIDTH, 5), Ink.GOLD)
    canvas.write(pgettext("a game", "Won!"), Box(20, 588, WIDTH - 40, 104), Ink.GOLD, Ink.PANEL)
    canvas.write(_all_home(), Box(20, 696, WIDTH - 40, 36), Ink.WHITE, Ink.PANEL)
    canvas.write(rules.title, Box(20, 746, WIDTH - 40, 28), Ink.SOFT, Ink.PANEL)
    return canvas.image
