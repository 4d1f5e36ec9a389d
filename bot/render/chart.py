"""A bar chart of recent dailies."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.engine.decks import DECK_SIZE
from bot.language import _, format_date
from bot.render import pieces
from bot.render.canvas import LEFT, RIGHT, Canvas
from bot.render.layout import Box
from bot.render.lettering import drawable, label, lettering
from bot.render.palette import Ink

DAYS = 14
_SERIES = (Ink.GOLD, Ink.POINTER, Ink.SILVER)
_AXIS_WIDTH, _STUB = 62, 6


def draw_days(canvas: Canvas, box: Box, days: Sequence[tuple[date, Mapping[str, int]]]) -> None:
    """A bar for each game played, oldest day first, with a crown on each win."""
    canvas.panel(box, Ink.PANEL, radius=16)
    heading = Box(box.x + 14, box.y + 16, 300, 28)
    canvas.write(_("Dailies: cards home"), heading, Ink.WHITE, Ink.PANEL, LEFT)
    recent = sorted(days, key=lambda day: day[0])[-DAYS:]
    games = sorted({game for _day, played in recent for game in played})
    inks = dict(zip(games, _SERIES, strict=False))
    if not inks:
        canvas.place(
            label(_("No daily deals this past week."), 32, Ink.SOFT, Ink.PANEL, box.width - 28),
            *box.centre,
        )
        return
    room = (box.right - heading.right - 14) // len(inks) - 18
    legend = [lettering(drawable(game), 26, ink, Ink.PANEL, room) for game, ink in inks.items()]
    canvas.row(legend, box.right - 14, heading.centre[1], 18, RIGHT)
    plot = Box(box.x + _AXIS_WIDTH, box.y + 84, box.width - _AXIS_WIDTH - 12, box.height - 154)
    for home in (0, DECK_SIZE // 2, DECK_SIZE):
        y = plot.bottom - plot.height * home // DECK_SIZE
        canvas.fill(Box(plot.x, y, plot.width, 2), Ink.PRINT)
        canvas.place(label(str(home), 24, Ink.SOFT, Ink.PANEL), plot.x - 6, y, RIGHT)
    step = plot.width // DAYS
    for place, (day, played) in enumerate(recent):
        slot = plot._replace(x=plot.x + place * step, width=step)
        middle = slot.centre[0]
        canvas.place(
            label(format_date(day, "ccccc"), 22, Ink.SOFT, Ink.PANEL), middle, slot.bottom + 22
        )
        canvas.place(label(str(day.day), 24, Ink.WHITE, Ink.PANEL), middle, slot.bottom + 48)
        _draw_bars(canvas, slot, [(ink, played.get(game)) for game, ink in inks.items()])


def _draw_bars(canvas: Canvas, slot: Box, bars: Sequence[tuple[Ink, int | None]]) -> None:
    width = (slot.width - 7) // len(bars)
    for place, (ink, home) in enumerate(bars):
        if home is not None:
            # A game played with no card home still shows.
            height = max(_STUB, slot.height * home // DECK_SIZE)
            bar = Box(slot.x + 4 + place * width, slot.bottom - height, width - 2, height)
            canvas.panel(bar, ink, Ink.PANEL, 3)
            if home == DECK_SIZE:
                canvas.place(pieces.sign("crown", 19, ink, Ink.PANEL), bar.centre[0], bar.y - 13)
