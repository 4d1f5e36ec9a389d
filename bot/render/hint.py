"""The arrow that shows a suggested move."""

from PIL import ImageDraw

from bot.engine.moves import DRAW, HOME, Move
from bot.engine.view import View
from bot.render import layout
from bot.render.canvas import Canvas
from bot.render.layout import Box
from bot.render.marks import Spot, arrivals, departures
from bot.render.palette import Ink
from bot.render.table import spot_box

_STEPS = 20
_HEAD_LENGTH, _HEAD_REACH, _SHAFT_REACH = 32, 19, 7


def draw_hint(canvas: Canvas, view: View, move: Move) -> None:
    if move == DRAW:
        source, target = layout.STOCK_BOX, layout.WASTE_BOX
        canvas.ring(source, Ink.POINTER, 7)
        if view.stock:
            _draw_arrow(canvas, complex(source.right - 18, 96), complex(target.centre[0] + 8, 96))
        else:
            _draw_arrow(canvas, complex(target.centre[0], 96), complex(source.right - 26, 96))
        return
    lifted = departures(view, move)
    first, last = spot_box(view, lifted[0]), spot_box(view, lifted[-1])
    landing = arrivals(view, move)[0]
    target = spot_box(view, landing if move.target == HOME else Spot(move.target, -1))
    canvas.ring(first.down_to(last), Ink.POINTER, 7)
    canvas.ring(target, Ink.POINTER, 7)
    _draw_arrow(canvas, _anchor(last), _anchor(target))


def _anchor(box: Box) -> complex:
    """A point on a card that is clear of its name."""
    return complex(box.centre[0], box.bottom - (42 if box.height > 90 else 6))


def _draw_arrow(canvas: Canvas, start: complex, tip: complex) -> None:
    sag = (tip - start) * 0.16j
    bend = (start + tip) / 2 + (sag if sag.imag > 0 else -sag)
    bend = complex(bend.real, min(bend.imag, layout.COLUMNS_BOTTOM - _HEAD_REACH))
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
