"""The files of cards_images/, each with the function that draws it."""

from collections.abc import Callable

from PIL import Image

from bot.engine.cards import FACES, Card
from bot.engine.rules import Build
from bot.render.art.cards import draw_back, draw_face, draw_stock
from bot.render.art.pen import Pen
from bot.render.art.symbols import draw_rank, draw_sign, draw_suit
from bot.render.layout import CARD_HEIGHT, CARD_WIDTH, WIDTH
from bot.render.looks import DEFAULT_LOOK
from bot.render.palette import Ink, palette
from bot.render.sprites import SIGNS, SYMBOL_CELL, SYMBOL_HEIGHT

_CONFETTI = (
    *((76, 34), (170, 50), (262, 30), (340, 62), (128, 122)),
    *((222, 128), (306, 146), (172, 196), (258, 212), (346, 236)),
)


def deck() -> Image.Image:
    """A row for each suit; the last column holds the back and the stock."""
    pen = Pen.on(14 * CARD_WIDTH, 4 * CARD_HEIGHT, Ink.LINE)
    for card in FACES:
        draw_face(pen.at((card.rank - 1) * CARD_WIDTH, card.suit * CARD_HEIGHT), card)
    draw_back(pen.at(13 * CARD_WIDTH, 0))
    draw_stock(pen.at(13 * CARD_WIDTH, CARD_HEIGHT))
    return _coloured(pen)


def symbols() -> Image.Image:
    """One row of masks: the ranks, the suits, then the signs."""
    count = 13 + 4 + len(SIGNS)
    pen = Pen.on(count * SYMBOL_CELL, SYMBOL_CELL, 0)
    cells = (pen.at((n + 0.5) * SYMBOL_CELL, SYMBOL_CELL / 2) for n in range(count))
    for rank in range(1, 14):
        draw_rank(next(cells).at(0, 0, SYMBOL_HEIGHT / 28), rank, 255)
    for suit in range(4):
        draw_suit(next(cells).at(0, 0, SYMBOL_HEIGHT / 100), suit, 255)
    for name in SIGNS:
        draw_sign(next(cells).at(0, 0, SYMBOL_HEIGHT / 100), name, 255)
    return pen.coverage()


def celebration() -> Image.Image:
    """The court fanned out under a crown, in a sunburst with confetti."""
    pen = Pen.on(WIDTH, 560, Ink.FELT)
    centre = pen.at(WIDTH / 2, 400)
    for ray in range(14):
        centre.at(0, 0, degrees=ray * 360 / 14).fill("M0 0 L-70 -640 70 -640 0 0", Ink.PRINT)
    for side, half in enumerate(pen.at(WIDTH / 2, 0).both_sides()):
        for piece, (x, y) in enumerate(_CONFETTI):
            turn = piece * 3 + side * 2
            tumbled = half.at(x, y + side * 14, 0.26 + turn % 4 * 0.03, turn * 23 % 70 - 35)
            draw_suit(tumbled, (piece + side * 2) % 4, Ink.GOLD if turn % 5 < 3 else Ink.WHITE)
    draw_sign(pen.at(WIDTH / 2, 136, 1.5), "crown", Ink.GOLD)
    for code, degrees in (("JC", -24), ("JD", 24), ("QH", -10), ("KS", 7)):
        held = pen.at(WIDTH / 2, 900, degrees=degrees)
        draw_face(held.at(-CARD_WIDTH, -660, 2), Card.parse(code))
    return _coloured(pen)


def _coloured(pen: Pen) -> Image.Image:
    image = pen.indexes()
    image.putpalette(palette(DEFAULT_LOOK, Build.SUIT))
    return image


SHEETS: dict[str, Callable[[], Image.Image]] = {
    "deck.png": deck,
    "symbols.png": symbols,
    "celebration.png": celebration,
}
