"""Text in Pillow's built-in font, which has little beyond ASCII."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFont

from bot.render.palette import Ink
from bot.render.sprites import Sprite, inked

_DRAWABLE = frozenset(map(chr, range(32, 127))) | frozenset("·‘’“”…")
# Letters that Unicode does not split into a plain letter and an accent, and dashes.
_STAND_INS = str.maketrans(
    dict(zip("øØłŁđĐðÐıħĦ–—−×•", "oOlLdDdDihH---x·", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "þ": "th", "Þ": "Th"}
)
_LONGEST = 120
_SPACE = 0.3
_OVERSAMPLING = 2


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
        while size > smallest and (length := _length(text, size)) > width:
            size = max(smallest, size * width // length)
        while len(text) > 1 and (length := _length(text, size)) > width:
            text = text[: min(len(text) - 2, len(text) * width // length)].rstrip() + "…"
    return inked(_coverage(text, size), ink, ground)


@lru_cache(maxsize=512)
def label(text: str, size: int, ink: Ink, ground: Ink) -> Sprite:
    """`lettering` for the board's own few words and numbers, which every press needs."""
    return lettering(text, size, ink, ground)


def _coverage(text: str, size: int) -> Image.Image:
    """The font has no bold, so the text is drawn large, smeared sideways and reduced."""
    large = size * _OVERSAMPLING
    plain = Image.new("L", (_length(text, size) * _OVERSAMPLING, size * 3 // 2 * _OVERSAMPLING))
    draw, x = ImageDraw.Draw(plain), float(_OVERSAMPLING)
    # Word by word, since the font's own space is too narrow for bold letters.
    for word in text.split(" "):
        draw.text((round(x), round(large * 1.1)), word, 255, _font(size), "ls", stroke_width=0.6)
        x += _font(size).getlength(word) + _SPACE * large
    return ImageChops.lighter(plain, ImageChops.offset(plain, large // 26, 0)).reduce(_OVERSAMPLING)


def _length(text: str, size: int) -> int:
    words = sum(map(_font(size).getlength, text.split(" "))) / _OVERSAMPLING
    return round(words + text.count(" ") * _SPACE * size) + 3 + size // 16


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _OVERSAMPLING)
