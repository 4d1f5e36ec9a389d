"""Small parts that several pictures share, put together from the art and cached."""

from functools import cache, lru_cache

from bot.engine.cards import KING, Card
from bot.engine.rules import Rules, Spaces
from bot.render import sprites
from bot.render.canvas import CENTRE, Canvas
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, CORNER, PEEK_WIDTH, Box
from bot.render.lettering import lettering
from bot.render.palette import PAPERS, SUIT_INKS, Ink
from bot.render.sprites import Sprite, card_outline, inked, rank_mask, suit_mask


@lru_cache(maxsize=256)
def tile(card: Card, width: int, height: int, paper: Ink | None = None) -> Sprite:
    """A card's name alone, on a short card."""
    paper = paper or PAPERS[card.suit]
    canvas = Canvas.blank(width, height, paper)
    size = min(height - 10, 32)
    masks = rank_mask(card.rank, size), suit_mask(card.suit, size)
    name = [inked(mask, SUIT_INKS[card.suit], paper) for mask in masks]
    canvas.row(name, width // 2, height // 2, size // 5, CENTRE)
    return Sprite(canvas.image, card_outline(width, height))


@cache
def peek(card: Card, paper: Ink) -> Sprite:
    """The right edge of a card that lies under another, with its name written downward."""
    width = PEEK_WIDTH + 2 * CORNER
    canvas = Canvas.blank(width, CARD_HEIGHT, Ink.LINE)
    canvas.panel(Box(0, 1, width - 1, CARD_HEIGHT - 2), paper, Ink.LINE, CORNER - 1)
    rank = rank_mask(card.rank, 26)
    rank = rank.resize((min(rank.width, PEEK_WIDTH - 5), rank.height))
    for mask, y in ((rank, 22), (suit_mask(card.suit, 26), 55)):
        canvas.place(inked(mask, SUIT_INKS[card.suit], paper), width - PEEK_WIDTH // 2 - 2, y)
    return Sprite(canvas.image, card_outline(width, CARD_HEIGHT))


@cache
def buried(card: Card, width: int, height: int, paper: Ink) -> Sprite:
    """A short card tucked under its left neighbour. `width` is the part that shows."""
    whole = width + 2 * CORNER
    canvas = Canvas.blank(whole, height, Ink.LINE)
    canvas.panel(Box(0, 1, whole - 2, height - 2), paper, Ink.LINE, CORNER - 1)
    masks = rank_mask(card.rank, 27), suit_mask(card.suit, 27)
    name = [inked(mask, SUIT_INKS[card.suit], paper) for mask in masks]
    canvas.row(name, whole - width // 2 - 1, height // 2, 3, CENTRE)
    return Sprite(canvas.image, card_outline(whole, height))


@cache
def stock(count: int) -> Sprite:
    owl = sprites.stock()
    canvas = Canvas(owl.image.copy())
    canvas.place(lettering(str(count), 38, Ink.LINE, Ink.WHITE), CARD_WIDTH // 2, 85)
    return owl._replace(image=canvas.image)


@cache
def space(rules: Rules | None = None) -> Sprite:
    """The place of a pile. With `rules` it is an empty column, marked K if only Kings fill it."""
    box, canvas = Box(0, 0), Canvas.blank(CARD_WIDTH, CARD_HEIGHT)
    canvas.panel(box, Ink.PRINT)
    canvas.panel(box.grown(-3), Ink.FELT, Ink.PRINT, CORNER - 3)
    if rules and rules.spaces is Spaces.KINGS:
        canvas.place(inked(rank_mask(KING, 42), Ink.SOFT, Ink.FELT), *box.centre)
    return Sprite(canvas.image, card_outline(CARD_WIDTH, CARD_HEIGHT))


@cache
def sign(name: str, height: int, ink: Ink, ground: Ink = Ink.FELT) -> Sprite:
    return inked(sprites.sign_mask(name, height), ink, ground)


@cache
def verdict(allowed: bool, ground: Ink) -> Sprite:
    """A tick on a green disc, or a cross on a red one, with a thin rim of `ground`."""
    name, ink = ("tick", Ink.YES) if allowed else ("cross", Ink.NO)
    canvas = Canvas.blank(50, 50, ground)
    canvas.panel(Box(2, 2, 46, 46), ink, ground, radius=23)
    canvas.place(sign(name, 30, Ink.WHITE, ink), 25, 25)
    return Sprite(canvas.image, inked(sprites.rounded_mask(50, 50, 25), ink, ground).mask)


def suits(height: int, ink: Ink, ground: Ink) -> list[Sprite]:
    return [inked(suit_mask(suit, height), ink, ground) for suit in range(4)]
