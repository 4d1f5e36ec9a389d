"""A whole game as an animated GIF."""

from collections.abc import Iterator
from itertools import islice

from PIL import GifImagePlugin, Image, ImageChops

from bot.engine.layouts import Layout
from bot.engine.records import Record
from bot.render.board import draw_board
from bot.render.looks import DEFAULT_LOOK, Look
from bot.render.marks import Marks
from bot.render.palette import UNUSED, palette
from bot.render.plan import DEALT, open_plan

SIZE_LIMIT = 3_000_000
MOST_FRAMES = 300
_FIRST_MS, _MOVE_MS, _LAST_MS = 1200, 260, 4000
_KEEP_PREVIOUS_FRAME = 1
_UNCHANGED = [255] + [0] * 255


def replay_gif(record: Record, look: Look = DEFAULT_LOOK) -> bytes:
    """A frame for each move, or for every few if the game is too long for `SIZE_LIMIT`."""
    stride = len(record.moves) // MOST_FRAMES + 1
    while len(gif := b"".join(_chunks(record, look, stride))) > SIZE_LIMIT:
        stride = stride * len(gif) // SIZE_LIMIT + 1
    return gif


def _chunks(record: Record, look: Look, stride: int) -> Iterator[bytes]:
    """Frame by frame, since Pillow's `save_all` would hold every frame in memory."""
    is_open = isinstance(record.deck, Layout)
    start = record.start.view
    plan = open_plan([start, *(step.after.view for step in record.steps())]) if is_open else DEALT
    canvas = draw_board(start, Marks(open_table=is_open), plan)
    first = canvas.image.copy()
    first.putpalette(palette(look, record.rules.build))
    yield from GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0]
    yield from GifImagePlugin.getdata(first, duration=_FIRST_MS, disposal=_KEEP_PREVIOUS_FRAME)
    steps = record.steps()
    for played in range(0, len(record.moves), stride):
        batch = list(islice(steps, stride))
        last = Marks(((batch[-1].before.view, batch[-1].move),), open_table=is_open)
        previous, canvas = canvas, draw_board(batch[-1].after.view, last, plan)
        duration = _LAST_MS if played + stride >= len(record.moves) else _MOVE_MS
        yield from _changes(previous.image, canvas.image, duration)
    yield b";"


def _changes(previous: Image.Image, frame: Image.Image, duration: int) -> list[bytes]:
    difference = ImageChops.difference(previous, frame)
    edges = difference.getbbox() or (0, 0, 1, 1)
    patch = frame.crop(edges)
    patch.paste(UNUSED, mask=difference.crop(edges).point(_UNCHANGED, "1"))
    return GifImagePlugin.getdata(
        patch, edges[:2], duration=duration, transparency=UNUSED, disposal=_KEEP_PREVIOUS_FRAME
    )
