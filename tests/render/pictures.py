"""Ways to look at a picture, and crowded tables to draw."""

from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageStat

from bot.engine.decks import ORDERED_DECK
from bot.engine.rules import ALL_RULES
from bot.engine.view import View
from bot.render.layout import WIDTH

PHONE_SCALE = 350 / WIDTH


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def on_phone(picture, box):
    """A part of the picture at the size that a phone shows it."""
    size = round(box.width * PHONE_SCALE), round(box.height * PHONE_SCALE)
    return picture.resize(size, Image.Resampling.LANCZOS, box.edges)


def distance(first, second):
    """The root mean square difference, from 0 to 255."""
    return max(ImageStat.Stat(ImageChops.difference(first, second)).rms)


def differs(first, second, box):
    return first.crop(box.edges) != second.crop(box.edges)


def crowded_view(seed):
    """Every face-down card still down, and as much as will go built on the columns."""
    rng = Random(seed)
    rules = rng.choice(ALL_RULES)
    cards = rng.sample(ORDERED_DECK, len(ORDERED_DECK))
    cards.sort(key=lambda card: card.rank + rng.random() * (1 + seed % 8))
    heads = [cards.pop() for _ in range(7)]
    sequences = [[head] for head in heads]
    for sequence in sequences * 12:
        fitting = [card for card in cards if rules.fits(card, sequence[-1])]
        if fitting and len(cards) > 42:
            sequence.append(rng.choice(fitting))
            cards.remove(sequence[-1])
    cards.sort(key=lambda card: len(card.spoken))
    columns = tuple(
        (cards.pop(), None, cards.pop(), None, cards.pop(), None, *sequence)
        for sequence in sequences
    )
    return View(rules, columns, (), tuple(cards[21:]), (0,) * 8)
