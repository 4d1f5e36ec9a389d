"""Reads what a picture says: each piece of lettering or symbol that can be seen, and where."""

from typing import NamedTuple

import pytest
from PIL import Image, ImageChops

from bot.engine.cards import RANK_LABELS, SUIT_SIGNS
from bot.render import board, cloth, lettering, pieces, sprites
from bot.render.canvas import Canvas
from bot.render.layout import Box

SYMBOLS = (*RANK_LABELS.values(), *SUIT_SIGNS, *(f"<{sign}>" for sign in sprites.SIGNS))


class Piece(NamedTuple):
    text: str
    box: Box
    pixels: Image.Image
    mask: Image.Image


class Reading:
    def __init__(self, image):
        self.image = image
        self.drawn = image.info.get("pieces", ())
        self.pieces = [piece for piece in self.drawn if self._is_whole(piece)]

    def within(self, box):
        """The pieces whose middle is in `box`, top to bottom and then left to right."""
        inside = [
            piece
            for piece in self.pieces
            if box.x <= piece.box.centre[0] < box.right
            and box.y <= piece.box.centre[1] < box.bottom
        ]
        lines = []
        for piece in sorted(inside, key=lambda piece: piece.box.centre[1]):
            if not lines or piece.box.centre[1] - lines[-1][0].box.centre[1] > 12:
                lines.append([])
            lines[-1].append(piece)
        return [piece.text for line in lines for piece in sorted(line, key=lambda p: p.box.x)]

    def words(self, box=None):
        """As `within`, without the suit signs that decorate most pictures."""
        texts = self.within(box or Box(0, 0, *self.image.size))
        return [text for text in texts if text not in SUIT_SIGNS]

    def box_of(self, text):
        (box,) = (piece.box for piece in self.pieces if piece.text == text)
        return box

    def spoiled(self):
        """Lettering that is covered, runs off the picture or was cut short."""
        whole = {id(piece) for piece in self.pieces}
        return [
            piece.text
            for piece in self.drawn
            if piece.text not in SYMBOLS and (id(piece) not in whole or piece.text[1:][-1:] == "…")
        ]

    def _is_whole(self, piece):
        difference = ImageChops.difference(self.image.crop(piece.box.edges), piece.pixels)
        return not ImageChops.multiply(difference, piece.mask.convert("L")).getbbox()


def read(draw, *arguments, **options):
    """Call a function that makes a PNG, and return the `Reading` of it."""
    readings = []
    coverage, symbol, paste = lettering._coverage, sprites._symbol, Canvas.paste

    def tagged(image, text):
        image.info["text"] = text
        return image

    def note_and_paste(canvas, sprite, x, y):
        paste(canvas, sprite, x, y)
        found = sprite.image.info.get("pieces", ())
        if (text := sprite.image.info.get("text")) and (edges := sprite.mask.getbbox()):
            pixels = sprite.image.crop(edges)
            found = (Piece(text, Box(*edges[:2], *pixels.size), pixels, sprite.mask.crop(edges)),)
        moved = (p._replace(box=p.box._replace(x=p.box.x + x, y=p.box.y + y)) for p in found)
        canvas.image.info["pieces"] = (*canvas.image.info.get("pieces", ()), *moved)

    # What was cached before now carries no text.
    for module in (board, cloth, lettering, pieces):
        for name, function in vars(module).items():
            if hasattr(function, "cache_clear") and name not in ("_font", "_in_font"):
                function.cache_clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lettering, "_coverage", lambda text, size: tagged(coverage(text, size), text))
        patch.setattr(sprites, "_symbol", lambda n, size: tagged(symbol(n, size), SYMBOLS[n]))
        patch.setattr(Canvas, "paste", note_and_paste)
        patch.setattr(Canvas, "png", lambda canvas, *_: readings.append(Reading(canvas.image)))
        draw(*arguments, **options)
    return readings[0]
