"""Text in Pillow's built-in font, which has little beyond ASCII."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.render.palette import Ink
from bot.render.sprites import Sprite, inked

_DRAWABLE = frozenset(map(chr, range(32, 127))) | frozenset("·‘’“”…")
# Letters that Unicode does not split into a plain letter and an accent, and dashes.
_STAND_INS = str.maketrans(
    dict(zip("øØłŁđĐðÐıħĦ–—−×•", "oOlLdDdDihH---x·", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
)
_LONGEST = 120


def drawable(text: str, fallback: str = "") -> str:
    """`text` without accents or emoji, or `fallback` if most of its letters would be lost."""
    plain = unicodedata.normalize("NFKD", text[:_LONGEST]).translate(_STAND_INS)
    kept = "".join(char for char in " ".join(plain.split()) if char in _DRAWABLE)
    letters, kept_letters = sum(map(str.isalnum, plain)), sum(map(str.isalnum, kept))
    if not kept_letters or kept_letters * 2 < letters:
        return fallback
    return " ".join(kept.split())


def lettering(text: str, size: int, ink: Ink, ground: Ink, width: int | None = None) -> Sprite:
    """One line, its capitals centred top to bottom. To fit `width` it shrinks, then is cut."""
    if width is not None:
        smallest = max(min(size, 22), size * 2 // 3)
        while size > smallest and _length(text, size) > width:
            size -= 1
        while len(text) > 1 and _length(text, size) > width:
            text = text[:-2].rstrip() + "…"
    coverage = Image.new("L", (_length(text, size), size * 3 // 2))
    origin = (1 + size // 20, round(size * 1.1))
    ImageDraw.Draw(coverage).text(origin, text, 255, _font(size), "ls", stroke_width=size / 48)
    return inked(coverage, ink, ground)


@lru_cache(maxsize=512)
def label(text: str, size: int, ink: Ink, ground: Ink) -> Sprite:
    """`lettering` for the board's own few words and numbers, which every press needs."""
    return lettering(text, size, ink, ground)


def _length(text: str, size: int) -> int:
    return round(_font(size).getlength(text)) + 2 + size // 10


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
