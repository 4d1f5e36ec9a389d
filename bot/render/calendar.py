"""A player's month, as a calendar of points."""

import math
from calendar import monthrange
from collections.abc import Collection, Mapping
from datetime import date, timedelta

from bot.language import _, format_date, number, pgettext
from bot.render import pieces
from bot.render.canvas import LEFT, Canvas
from bot.render.layout import CARD_WIDTH, Box, column_x
from bot.render.lettering import drawable
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.palette import Ink
from bot.render.poster import BANNER_HEIGHT, poster

_GRID_TOP, _DAY_HEIGHT, _WEEK_STEP, _LEGEND_HEIGHT = BANNER_HEIGHT + 48, 76, 83, 50


def calendar_picture(
    title: str,
    month: date,
    points: Mapping[date, int],
    counted: Collection[date],
    won: Collection[date] = (),
    today: date | None = None,
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """The month that holds `month`, in weeks from Monday, with the points of each day played.

    The `counted` days are gold, and the `won` days have a crown. `today` is framed, and the days
    after it are only outlined.
    """
    first = month.replace(day=1)
    days = [first + timedelta(n) for n in range(monthrange(first.year, first.month)[1])]
    bottom = _GRID_TOP + math.ceil((first.weekday() + len(days)) / 7) * _WEEK_STEP
    canvas = poster(drawable(title, format_date(first, "LLLL y")), bottom + _LEGEND_HEIGHT)
    for day in days[:7]:
        heading = Box(column_x(day.weekday()), BANNER_HEIGHT + 12, CARD_WIDTH, 24)
        canvas.write(format_date(day, "ccc"), heading, Ink.SOFT)
    for day in days:
        box = day_box(day)
        if today and day > today:
            _draw_day_to_come(canvas, box, day)
        else:
            _draw_day(canvas, box, day, points.get(day), day in counted, day in won)
        if day == today:
            canvas.ring(box, Ink.POINTER, 6)
    _draw_legend(canvas, bottom + 8, today in days)
    return canvas.png(look)


def day_box(day: date) -> Box:
    week = (day.replace(day=1).weekday() + day.day - 1) // 7
    return Box(column_x(day.weekday()), _GRID_TOP + week * _WEEK_STEP, CARD_WIDTH, _DAY_HEIGHT)


def _draw_day(
    canvas: Canvas, box: Box, day: date, points: int | None, counted: bool, won: bool
) -> None:
    ground, ink = (Ink.GOLD, Ink.LINE) if counted else (Ink.PANEL, Ink.SOFT)
    canvas.panel(box, ground)
    canvas.write(str(day.day), _date_box(box), ink, ground, LEFT)
    if points is not None:
        canvas.write(number(points), Box(box.x + 4, box.y + 34, box.width - 8, 34), ink, ground)
    if won:
        canvas.place(pieces.sign("crown", 24, ink, ground), box.right - 23, box.y + 18)


def _draw_day_to_come(canvas: Canvas, box: Box, day: date) -> None:
    canvas.panel(box, Ink.PRINT)
    canvas.panel(box.grown(-3), Ink.FELT, Ink.PRINT, 6)
    canvas.write(str(day.day), _date_box(box), Ink.SOFT, align=LEFT)


def _date_box(box: Box) -> Box:
    return Box(box.x + 7, box.y + 7, 44, 22)


def _draw_legend(canvas: Canvas, y: int, has_today: bool) -> None:
    def key(x: int, room: int, words: str) -> Box:
        swatch = Box(x, y, 28, 26)
        canvas.write(words, Box(swatch.right + 10, y, room, 26), Ink.WHITE, align=LEFT)
        return swatch

    # Translators: a calendar's key: this day's points count for the season. About 25 letters fit.
    canvas.panel(key(14, 290, _("points that count")), Ink.GOLD, radius=6)
    crown = key(356, 160, pgettext("a calendar's key: a day with a win", "a win"))
    canvas.place(pieces.sign("crown", 26, Ink.WHITE), *crown.centre)
    if has_today:
        canvas.ring(key(568, 144, pgettext("a calendar's key", "today")), Ink.POINTER, 4)
