"""Results, podiums and statistics as pictures. None shows a card of the deal."""

import math
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.engine.decks import DECK_SIZE, parse_cards
from bot.language import _, ngettext, pgettext
from bot.render import pieces, sprites
from bot.render.canvas import LEFT, Canvas
from bot.render.chart import draw_days
from bot.render.curve import draw_curve
from bot.render.layout import WIDTH, Box
from bot.render.lettering import drawable
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.palette import Ink
from bot.render.podium import Entry, draw_podium, podium_height, steps_for
from bot.render.poster import BANNER_HEIGHT, drawn_name, poster

_RESULT_HEIGHT = 500
_PROGRESS_BOX = Box(12, 322, WIDTH - 24, 108)
_CHART_HEIGHT, _SHORT_CHART_HEIGHT = 380, 240
_SLIP = "x"
_LARGEST_SQUARE, _MOST_SQUARES = 76, 200


class Credit(NamedTuple):
    """Whose result it is, of what, and what it has earned."""

    title: str
    name: str
    username: str
    points: int
    note: str


def result_picture(
    credit: Credit, home: int, moves: int, par: int, look: Look = DEFAULT_LOOK
) -> bytes:
    """How far a deal got, with a square for each card. `par` is shown for a win."""
    won = home == DECK_SIZE
    if not won:
        headline = ngettext("{n} home", "{n} home", home)
        # Translators: the line under "40 home".
        detail = ngettext("of 104, in {n} move", "of 104, in {n} moves", moves)
    else:
        headline = pgettext("a game", "Won!")
        detail = ngettext("all 104 home, in {n} move", "all 104 home, in {n} moves", moves)
    canvas = _result(credit, headline)
    _draw_detail(canvas, _against_par(moves, par) if won and par else detail)
    _draw_emblem(canvas, won, pieces.stock(home))
    for card in range(DECK_SIZE):
        column, row = divmod(card, 4)
        ink = Ink.GOLD if card < home else Ink.PRINT
        canvas.panel(Box(31 + column * 27, 332 + row * 23, 23, 19), ink, Ink.PANEL, 4)
    return canvas.png(look)


def puzzle_result_picture(
    credit: Credit, solved: bool, trail: str, moves: int, par: int, look: Look = DEFAULT_LOOK
) -> bytes:
    """How a puzzle went. `trail` has a `.` for each move that stood and an `x` for each slip."""
    headline = pgettext("a puzzle", "Solved!") if solved else pgettext("a puzzle", "Not solved")
    canvas = _result(credit, headline)
    slips = trail.count(_SLIP)
    slipped = ngettext("{n} slip", "{n} slips", slips) if slips else _("no slips")
    _draw_detail(canvas, f"{_against_par(moves, par)} · {slipped}")
    _draw_emblem(canvas, solved, sprites.back())
    shown = trail[-_MOST_SQUARES:]
    for mark, box in zip(shown, trail_boxes(len(shown)), strict=True):
        sign, ink = ("cross", Ink.NO) if mark == _SLIP else ("tick", Ink.YES)
        canvas.panel(box, ink, Ink.PANEL, box.width // 6)
        canvas.place(pieces.sign(sign, box.width * 2 // 3, Ink.WHITE, ink), *box.centre)
    return canvas.png(look)


def trail_boxes(count: int) -> list[Box]:
    """The largest equal squares that fit the result's panel, in reading order."""
    room = _PROGRESS_BOX.grown(-6)
    step = _LARGEST_SQUARE
    while (room.width // step) * (room.height // step) < count:
        step -= 1
    rows = math.ceil(count / (room.width // step)) or 1
    across, gap = math.ceil(count / rows), step // 8
    left = room.centre[0] - (across * step - gap) // 2
    top = room.centre[1] - (rows * step - gap) // 2
    places = (divmod(place, across) for place in range(count))
    return [Box(left + x * step, top + y * step, step - gap, step - gap) for y, x in places]


def podium_picture(
    title: str, heading: str, entries: Sequence[Entry], look: Look = DEFAULT_LOOK
) -> bytes:
    """`entries` come best first. Every tie for one of the first three places is shown."""
    steps = steps_for(entries)
    floor = BANNER_HEIGHT + podium_height(steps)
    canvas = poster(drawable(title, _("Results")), floor + 12)
    canvas.write(drawable(heading), Box(24, BANNER_HEIGHT + 18, WIDTH - 48, 32), Ink.GOLD)
    draw_podium(canvas, steps, floor)
    return canvas.png(look)


def stats_picture(
    name: str,
    figures: Sequence[tuple[str, str]],
    days: Sequence[tuple[date, Mapping[str, int]]],
    look: Look = DEFAULT_LOOK,
    username: str = "",
    ratings: Sequence[int] = (),
) -> bytes:
    """Up to four labelled figures, over charts of the puzzle rating and of each day's cards home.

    An empty chart of days gives way to the rating's.
    """
    shown, with_days = figures[:4], not ratings or any(homes for _day, homes in days)
    top = BANNER_HEIGHT + 12 + (136 if shown else 0)
    curve = Box(12, top, WIDTH - 24, _SHORT_CHART_HEIGHT if with_days else _CHART_HEIGHT)
    bars = Box(12, curve.bottom + 12 if ratings else top, WIDTH - 24, _CHART_HEIGHT)
    canvas = poster(drawn_name(name, username), (bars if with_days else curve).bottom + 12)
    for place, (meaning, value) in enumerate(shown):
        step = (WIDTH - 12) // len(shown)
        box = Box(12 + place * step, BANNER_HEIGHT + 12, step - 12, 124)
        canvas.panel(box, Ink.PANEL, radius=16)
        line = Box(box.x + 6, box.y + 16, box.width - 12, 56)
        canvas.write(drawable(value, "-"), line, Ink.GOLD, Ink.PANEL)
        canvas.write(
            drawable(meaning), line._replace(y=box.y + 82, height=26), Ink.WHITE, Ink.PANEL
        )
    if ratings:
        draw_curve(canvas, curve, ratings)
    if with_days:
        draw_days(canvas, bars, days)
    return canvas.png(look)


def _result(credit: Credit, headline: str) -> Canvas:
    """What both kinds of result show. The points and the note share the last line."""
    title, name, username, points, note = credit
    canvas = poster(drawable(title, _("Solitaire")), _RESULT_HEIGHT)
    canvas.write(drawn_name(name, username), Box(260, 112, 476, 42), Ink.WHITE, align=LEFT)
    canvas.write(headline, Box(256, 168, 480, 88), Ink.GOLD, align=LEFT)
    canvas.panel(_PROGRESS_BOX, Ink.PANEL, radius=16)
    footer = filter(None, (ngettext("{n} point", "{n} points", points), drawable(note)))
    canvas.write(" · ".join(footer), Box(24, 448, WIDTH - 48, 34), Ink.WHITE)
    return canvas


def _draw_detail(canvas: Canvas, detail: str) -> None:
    canvas.write(detail, Box(260, 272, 476, 32), Ink.WHITE, align=LEFT)


def _against_par(moves: int, par: int) -> str:
    return ngettext("{n} move, par {par}", "{n} moves, par {par}", moves, par=par)


def _draw_emblem(canvas: Canvas, won: bool, top_card: sprites.Sprite) -> None:
    """A crowned Queen and King for a win; otherwise a pile with `top_card` on it."""
    if won:
        canvas.place(pieces.sign("crown", 64, Ink.GOLD), 128, 132)
        for place, card in enumerate(parse_cards("QH KS")):
            canvas.paste(sprites.face(card), 25 + place * 106, 176)
    else:
        for x, sprite in ((46, sprites.back()), (78, sprites.back()), (110, top_card)):
            canvas.paste(sprite, x, 140)
