"""The marks for one move: a suggested one, or a slip that was taken back."""

from PIL import ImageDraw

from bot.engine.moves import DRAW, HOME, Move
from bot.engine.view import View
from bot.render import layout, pieces
from bot.render.canvas import Canvas
from bot.render.layout import Box
from bot.render.marks import Spot, arrivals, departures
from bot.render.palette import Ink
from bot.render.plan import DEALT, Plan

_STEPS = 20
_HEAD_LENGTH, _HEAD_REACH, _SHAFT_REACH = 32, 19, 7


def draw_hint(canvas: Canvas, view: View, move: Move, plan: Plan = DEALT) -> None:
    if move != DRAW:
        source, target = _frame_move(canvas, view, move, plan, Ink.POINTER)
        _draw_arrow(canvas, _anchor(source), _anchor(target), plan)
        return
    stock, waste = layout.STOCK_BOX, layout.WASTE_BOX
    canvas.ring(stock, Ink.POINTER, 7)
    start, tip = (
        (stock.right - 18, waste.centre[0] + 8)
        if view.stock
        else (waste.centre[0], stock.right - 26)
    )
    _draw_arrow(canvas, complex(start, 96), complex(tip, 96), plan)


def draw_slip(canvas: Canvas, view: View, move: Move, plan: Plan) -> None:
    """Red frames and a cross. There is no arrow, because the player still has to read the cards."""
    if move == DRAW:
        canvas.ring(layout.STOCK_BOX, Ink.NO, 7)
        return
    source, target = _frame_move(canvas, view, move, plan, Ink.NO)
    crossed = max(target, source, key=lambda box: box.height)
    cross = pieces.verdict(False, Ink.WHITE)
    if crossed.height > cross.height + layout.INDEX_HEIGHT:
        canvas.place(cross, crossed.centre[0], crossed.centre[1] + layout.INDEX_HEIGHT // 2)


def _frame_move(canvas: Canvas, view: View, move: Move, plan: Plan, ink: Ink) -> tuple[Box, Box]:
    """Frame the moving cards and their target. Returns the last card's box and the target's."""
    lifted = departures(view, move)
    first, last = plan.spot_box(view, lifted[0]), plan.spot_box(view, lifted[-1])
    landing = arrivals(view, move)[0]
    target = plan.spot_box(view, landing if move.target == HOME else Spot(move.target, -1))
    canvas.ring(first.down_to(last), ink, 7)
    canvas.ring(target, ink, 7)
    return last, target


def _anchor(box: Box) -> complex:
    """A point on a card that is clear of its name."""
    return complex(box.centre[0], box.bottom - (42 if box.height > 90 else 6))


def _draw_arrow(canvas: Canvas, start: complex, tip: complex, plan: Plan) -> None:
    sag = (tip - start) * 0.16j
    bend = (start + tip) / 2 + (sag if sag.imag > 0 else -sag)
    bend = complex(bend.real, min(bend.imag, plan.columns_bottom - _HEAD_REACH))
    heading = (tip - bend) / abs(tip - bend)
    neck = tip - heading * _HEAD_LENGTH
    left, right = [], []
    for step in range(_STEPS + 1):
        t = step / _STEPS
        point = (1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * neck
        along = (1 - t) * (bend - start) + t * (tip - bend)
        across = along / abs(along) * 1j * _SHAFT_REACH * (0.6 + 0.4 * t)
        left.append(point + across)
        right.append(point - across)
    barb = heading * 1j * _HEAD_REACH
    outline = [*left, neck + barb, tip, neck - barb, *reversed(right), left[0]]
    points = [(point.real, point.imag) for point in outline]
    draw = ImageDraw.Draw(canvas.image)
    draw.polygon(points, Ink.POINTER)
    draw.line(points, Ink.LINE, 2)
