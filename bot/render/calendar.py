"""A player's month, as a calendar of points."""

import math
from calendar import monthrange
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from bot.language import _, format_date, number, pgettext
from bot.render import pieces
from bot.render.canvas import LEFT, Canvas
from bot.render.layout import CARD_WIDTH, WIDTH, Box, column_x
from bot.render.lettering import drawable
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.palette import Ink
from bot.render.poster import BANNER_HEIGHT, poster

_GRID_TOP, _DAY_HEIGHT, _WEEK_STEP, _LEGEND_HEIGHT = BANNER_HEIGHT + 44, 68, 74, 46
_MEDALS_HEIGHT = 100
_MEDAL_INKS = (Ink.BRONZE, Ink.SILVER, Ink.GOLD)


class Medals(NamedTuple):
    points: int
    goals: Sequence[tuple[str, int]]
    """The name of bronze, silver and gold, each with the points that it takes."""


def calendar_picture(
    title: str,
    month: date,
    medals: Medals,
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
    medals_top = bottom + _LEGEND_HEIGHT
    canvas = poster(drawable(title, format_date(first, "LLLL y")), medals_top + _MEDALS_HEIGHT)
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
    _draw_medals(canvas, medals_top, medals)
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
        canvas.write(number(points), Box(box.x + 4, box.y + 30, box.width - 8, 33), ink, ground)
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


def _draw_medals(canvas: Canvas, top: int, medals: Medals) -> None:
    """One that is earned is filled and ticked. The next has a bar, which is filled so far."""
    canvas.fill(Box(0, top, WIDTH, _MEDALS_HEIGHT), Ink.PANEL)
    step, before = (WIDTH - 8) // len(_MEDAL_INKS), 0
    for nth, ((name, goal), ink) in enumerate(zip(medals.goals, _MEDAL_INKS, strict=True)):
        box = Box(8 + nth * step, top + 8, step - 8, _MEDALS_HEIGHT - 16)
        letters, ground, figure = ink, Ink.PANEL, number(goal)
        if medals.points >= goal:
            letters, ground = Ink.LINE, ink
            canvas.panel(box, ink, Ink.PANEL)
            canvas.place(pieces.sign("tick", 34, letters, ground), box.right - 30, box.centre[1])
        else:
            bar = Box(box.x + 12, box.y + box.height - 12, box.width - 24, 10)
            canvas.fill(bar, Ink.PRINT)
            if medals.points >= before:
                figure = f"{number(medals.points)} / {figure}"
                canvas.fill(bar._replace(width=bar.width * medals.points // goal), ink)
        for words, y in ((name, 9), (figure, 41)):
            canvas.write(
                words, Box(box.x + 12, box.y + y, box.width - 24, 26), letters, ground, LEFT
            )
        before = goal
