"""The first three places of a table, on steps."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.language import _, ngettext
from bot.render import pieces
from bot.render.canvas import Canvas
from bot.render.layout import WIDTH, Box
from bot.render.lettering import lettering
from bot.render.palette import Ink
from bot.render.poster import drawn_name

_PLACE_INKS = (Ink.GOLD, Ink.SILVER, Ink.BRONZE)
_LEAST_HEIGHT, _STEP_WIDTH, _STEP_GAP = 352, 240, 8
_TOP_STEP_HEIGHT, _STEP_DROP, _NAME_HEIGHT = 190, 22, 38
_MOST_LINES = 6


class Entry(NamedTuple):
    """A player on a podium. Ties share a place."""

    place: int
    name: str
    score: tuple[str, str]
    """Two lines."""
    username: str = ""
    """Drawn if the font lacks the script of `name`."""


class Step(NamedTuple):
    place: int
    names: list[str]
    score: tuple[str, str]

    @property
    def height(self) -> int:
        return _TOP_STEP_HEIGHT - (self.place - 1) * _STEP_DROP


def steps_for(entries: Sequence[Entry]) -> list[Step]:
    """A step for each player, best first. If there are more than three, ties share a step."""
    numbered = list(enumerate((each for each in entries if each.place <= len(_PLACE_INKS)), 1))
    if len(numbered) <= len(_PLACE_INKS):
        return [_step([each]) for each in numbered]
    return [_step(list(tie)) for _place, tie in groupby(numbered, lambda each: each[1].place)]


def podium_height(steps: Sequence[Step]) -> int:
    """The podium's height in pixels, with room above for a heading."""
    stacks = (step.height + (len(step.names) - 1) * _NAME_HEIGHT for step in steps)
    return _LEAST_HEIGHT + max(0, max(stacks, default=0) - _TOP_STEP_HEIGHT)


def draw_podium(canvas: Canvas, steps: Sequence[Step], floor: int) -> None:
    # Of three, the winner stands in the middle.
    in_order = [steps[1], steps[0], steps[2]] if len(steps) == 3 else steps
    left = (WIDTH - len(steps) * (_STEP_WIDTH + _STEP_GAP) + _STEP_GAP) // 2
    for slot, step in enumerate(in_order):
        x = left + slot * (_STEP_WIDTH + _STEP_GAP)
        _draw_step(canvas, Box(x, floor - step.height, _STEP_WIDTH, step.height), step)


def _step(tie: Sequence[tuple[int, Entry]]) -> Step:
    """One step for numbered entries. It shows only the score lines that they all have."""
    names = [
        drawn_name(entry.name, entry.username, _("Player {number}", number=number))
        for number, entry in tie[:_MOST_LINES]
    ]
    if len(tie) > len(names):
        del names[_MOST_LINES - 1 :]
        # Translators: ends a list of players who tied.
        names.append(ngettext("and {n} other", "and {n} others", len(tie) - len(names)))
    scores = zip(*(entry.score for _number, entry in tie), strict=True)
    upper, lower = (lines[0] if len(set(lines)) == 1 else "" for lines in scores)
    return Step(tie[0][1].place, names, (upper, lower))


def _draw_step(canvas: Canvas, box: Box, step: Step) -> None:
    top = box.y - 6 - len(step.names) * _NAME_HEIGHT
    size = 34 if len(step.names) == 1 else 28
    for row, name in enumerate(step.names):
        canvas.write(name, Box(box.x + 4, top + row * _NAME_HEIGHT, box.width - 8, size), Ink.WHITE)
    if step.place == 1:
        canvas.place(pieces.sign("crown", 52, Ink.GOLD), box.centre[0], top - 32)
    ink = _PLACE_INKS[step.place - 1]
    canvas.panel(box, Ink.PANEL, radius=16)
    disc = Box(box.centre[0] - 26, (box.y + box.bottom - 78) // 2 - 26, 52, 52)
    canvas.panel(disc, ink, Ink.PANEL, radius=26)
    canvas.place(lettering(str(step.place), 36, Ink.LINE, ink), *disc.centre)
    line = Box(box.x + 6, box.bottom - 80, box.width - 12, 36)
    canvas.write(step.score[0], line, Ink.WHITE, Ink.PANEL)
    canvas.write(step.score[1], line._replace(y=line.y + 42, height=26), Ink.SOFT, Ink.PANEL)
