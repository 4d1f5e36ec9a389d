"""Results, podiums and statistics as pictures. None shows a card of the deal."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from bot.engine.decks import DECK_SIZE, parse_cards
from bot.engine.wording import counted
from bot.render import pieces, sprites
from bot.render.canvas import CENTRE, LEFT, RIGHT, Canvas
from bot.render.chart import draw_days
from bot.render.layout import WIDTH, Box
from bot.render.lettering import drawable, lettering
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.palette import Ink

_BANNER_HEIGHT, _PODIUM_HEIGHT, _STEP_WIDTH = 84, 352, 240
_MEDALS = (Ink.GOLD, Ink.SILVER, Ink.BRONZE)


class Entry(NamedTuple):
    """A player on a podium. Ties share a place; `home` may be a total over several deals."""

    place: int
    name: str
    home: int
    moves: int


def result_picture(
    title: str, name: str, home: int, moves: int, note: str, look: Look = DEFAULT_LOOK
) -> bytes:
    canvas = _poster(drawable(title, "Solitaire"), 500)
    won = home == DECK_SIZE
    if won:
        canvas.place(pieces.sign("crown", 64, Ink.GOLD), 128, 132)
        for place, card in enumerate(parse_cards("QH KS")):
            canvas.paste(sprites.face(card), 25 + place * 106, 176)
    else:
        for x in (46, 78):
            canvas.paste(sprites.back(), x, 140)
        canvas.paste(pieces.stock(home), 110, 140)
    canvas.write(drawable(name, "Player"), Box(260, 112, 476, 42), Ink.WHITE, align=LEFT)
    headline = "Won!" if won else f"{home} home"
    canvas.write(headline, Box(256, 168, 480, 88), Ink.GOLD, align=LEFT)
    detail = f"all {DECK_SIZE} home" if won else f"of {DECK_SIZE}"
    detail += f", in {counted(moves, 'move')}"
    canvas.write(detail, Box(260, 266, 476, 32), Ink.WHITE, align=LEFT)
    canvas.panel(Box(12, 322, WIDTH - 24, 108), Ink.PANEL, radius=16)
    for number in range(DECK_SIZE):
        column, row = divmod(number, 4)
        ink = Ink.GOLD if number < home else Ink.PRINT
        canvas.panel(Box(31 + column * 27, 332 + row * 23, 23, 19), ink, Ink.PANEL, 4)
    if note := drawable(note):
        canvas.write(note, Box(24, 448, WIDTH - 48, 34), Ink.WHITE)
    else:
        canvas.row(pieces.suits(26, Ink.SOFT, Ink.FELT), WIDTH // 2, 465, 18, CENTRE)
    return canvas.png(look)


def podium_picture(
    title: str, boards: Sequence[tuple[str, Sequence[Entry]]], look: Look = DEFAULT_LOOK
) -> bytes:
    """A podium for each heading and its top three, best first."""
    canvas = _poster(drawable(title, "Results"), _BANNER_HEIGHT + len(boards) * _PODIUM_HEIGHT + 12)
    for number, (heading, entries) in enumerate(boards):
        top = _BANNER_HEIGHT + number * _PODIUM_HEIGHT
        canvas.write(drawable(heading), Box(24, top + 18, WIDTH - 48, 32), Ink.GOLD)
        _podium(canvas, entries[:3], top + _PODIUM_HEIGHT)
    return canvas.png(look)


def stats_picture(
    name: str,
    figures: Sequence[tuple[str, str]],
    days: Sequence[tuple[date, Mapping[str, int]]],
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """Up to four labelled figures, over a chart of each day's cards home by game."""
    shown = figures[:4]
    chart_top = _BANNER_HEIGHT + 12 + (136 if shown else 0)
    canvas = _poster(drawable(name, "Player"), chart_top + 392)
    for place, (meaning, value) in enumerate(shown):
        step = (WIDTH - 12) // len(shown)
        box = Box(12 + place * step, _BANNER_HEIGHT + 12, step - 12, 124)
        canvas.panel(box, Ink.PANEL, radius=16)
        line = Box(box.x + 6, box.y + 16, box.width - 12, 56)
        canvas.write(drawable(value, "-"), line, Ink.GOLD, Ink.PANEL)
        canvas.write(
            drawable(meaning), line._replace(y=box.y + 82, height=26), Ink.WHITE, Ink.PANEL
        )
    draw_days(canvas, Box(12, chart_top, WIDTH - 24, 380), days)
    return canvas.png(look)


def _poster(title: str, height: int) -> Canvas:
    canvas = Canvas.blank(WIDTH, height)
    canvas.fill(Box(0, 0, WIDTH, _BANNER_HEIGHT), Ink.PANEL)
    canvas.fill(Box(0, _BANNER_HEIGHT - 4, WIDTH, 4), Ink.GOLD)
    suits = pieces.suits(22, Ink.GOLD, Ink.PANEL)
    canvas.row(suits[:2], 16, 40, 6, LEFT)
    canvas.row(suits[2:], WIDTH - 16, 40, 6, RIGHT)
    canvas.write(title, Box(76, 19, WIDTH - 152, 42), Ink.WHITE, Ink.PANEL)
    return canvas


def _podium(canvas: Canvas, entries: Sequence[Entry], floor: int) -> None:
    if not entries:
        canvas.place(pieces.stock(0), WIDTH // 2, floor - 190)
        canvas.write("Nobody played", Box(24, floor - 100, WIDTH - 48, 34), Ink.WHITE)
    # Of three, the winner stands in the middle.
    order = (1, 0, 2) if len(entries) == 3 else range(len(entries))
    left = (WIDTH - len(entries) * (_STEP_WIDTH + 8) + 8) // 2
    for slot, index in enumerate(order):
        entry = entries[index]
        level = min(entry.place, len(_MEDALS)) - 1
        height = 190 - level * 22
        step = Box(left + slot * (_STEP_WIDTH + 8), floor - height, _STEP_WIDTH, height)
        name = drawable(entry.name, f"Player {index + 1}")
        canvas.write(name, Box(step.x + 4, step.y - 44, step.width - 8, 34), Ink.WHITE)
        if entry.place == 1:
            canvas.place(pieces.sign("crown", 52, Ink.GOLD), step.centre[0], step.y - 74)
        _podium_step(canvas, step, entry, _MEDALS[level])


def _podium_step(canvas: Canvas, step: Box, entry: Entry, medal: Ink) -> None:
    canvas.panel(step, Ink.PANEL, radius=16)
    disc = Box(step.centre[0] - 26, (step.y + step.bottom - 78) // 2 - 26, 52, 52)
    canvas.panel(disc, medal, Ink.PANEL, radius=26)
    canvas.place(lettering(str(entry.place), 36, Ink.LINE, medal), *disc.centre)
    line = Box(step.x + 6, step.bottom - 80, step.width - 12, 36)
    canvas.write(f"{entry.home:,} home", line, Ink.WHITE, Ink.PANEL)
    line = line._replace(y=line.y + 42, height=26)
    canvas.write(counted(entry.moves, "move"), line, Ink.SOFT, Ink.PANEL)
