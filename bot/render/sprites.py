"""The art, cut into sprites on first use. They are cached and shared, so never draw on one."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.engine.cards import Card
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, Box
from bot.render.palette import Ink, ramp, repapering

SIGNS = ("tick", "cross", "arrow", "redeal", "crown")
SYMBOL_CELL, SYMBOL_HEIGHT = 128, 84
_SOLID = [0] + [255] * 255


class Sprite(NamedTuple):
    """Palette indexes, and which of them to paste."""

    image: Image.Image
    mask: Image.Image

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height


@cache
def sheet(name: str) -> Image.Image:
    with (files("cards_images") / name).open("rb") as file, Image.open(file) as image:
        return Image.frombytes("L", image.size, image.tobytes())


@cache
def face(card: Card, paper: Ink | None = None) -> Sprite:
    whole = _cell(card.rank - 1, card.suit)
    return whole if paper is None else whole._replace(image=whole.image.point(repapering(paper)))


@cache
def back() -> Sprite:
    return _cell(13, 0)


@cache
def stock() -> Sprite:
    return _cell(13, 1)


def rank_mask(rank: int, height: int) -> Image.Image:
    return _symbol(rank - 1, height)


def suit_mask(suit: int, height: int) -> Image.Image:
    return _symbol(13 + suit, height)


def sign_mask(name: str, height: int) -> Image.Image:
    return _symbol(17 + SIGNS.index(name), height)


def inked(coverage: Image.Image, ink: Ink, ground: Ink) -> Sprite:
    """A shape in `ink`, its edges blended for lying on `ground`."""
    return Sprite(coverage.point(ramp(ground, ink)), coverage.point(_SOLID, "1"))


@cache
def corner_mask(radius: int) -> Image.Image:
    """A smooth disc, whose quarters round off a rectangle."""
    disc = Image.new("L", (radius * 8, radius * 8))
    ImageDraw.Draw(disc).ellipse((0, 0, radius * 8 - 1, radius * 8 - 1), 255)
    return disc.reduce(4)


def rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    for left, x in ((0, 0), (radius, width - radius)):
        for top, y in ((0, 0), (radius, height - radius)):
            mask.paste(corner_mask(radius).crop(Box(left, top, radius, radius).edges), (x, y))
    return mask


@lru_cache(maxsize=32)
def card_outline(width: int, height: int) -> Image.Image:
    return rounded_mask(width, height, CORNER).point(lambda cover: 255 * (cover > 127), "1")


def _cell(column: int, row: int) -> Sprite:
    image = sheet("deck.png").crop(Box(column * CARD_WIDTH, row * CARD_HEIGHT).edges)
    return Sprite(image, card_outline(CARD_WIDTH, CARD_HEIGHT))


@lru_cache(maxsize=128)
def _symbol(place: int, height: int) -> Image.Image:
    cell = sheet("symbols.png").crop(Box(place * SYMBOL_CELL, 0, SYMBOL_CELL, SYMBOL_CELL).edges)
    side = round(SYMBOL_CELL * height / SYMBOL_HEIGHT)
    scaled = cell.resize((side, side), Image.Resampling.HAMMING)
    return scaled.crop(scaled.getbbox())
