"""Decks of 104 cards: seeded, shuffled and typed."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from random import Random

from bot.engine.cards import FACES, Card
from bot.engine.errors import Unreadable
from bot.language import _

Deck = tuple[Card, ...]
ORDERED_DECK: Deck = FACES * 2
DECK_SIZE = len(ORDERED_DECK)
_BY_CODE = {card.code: card for card in FACES}


def seeded_deck(seed: str) -> Deck:
    """The one shuffle that `seed` names, whatever its case or surrounding spaces."""
    name = unicodedata.normalize("NFC", seed.strip()).casefold()

    def digest(number: int) -> bytes:
        return hashlib.sha256(f"{name}:{number}".encode(errors="replace")).digest()

    return tuple(ORDERED_DECK[number] for number in sorted(range(DECK_SIZE), key=digest))


def shuffled_deck(rng: Random) -> Deck:
    """All 104 cards, in an order drawn from `rng`."""
    cards = list(ORDERED_DECK)
    rng.shuffle(cards)
    return tuple(cards)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards with spaces, commas or semicolons between them. Raises `Unreadable`."""
    cards = []
    for place, word in enumerate(re.findall(r"[^\s,;]+", text), 1):
        try:
            cards.append(_BY_CODE.get(word) or Card.parse(word))
        except Unreadable as error:
            # Translators: {place} counts the cards of a typed deck; {reason} is a whole clause.
            raise Unreadable(_("card {place}: {reason}", place=place, reason=error)) from None
    return tuple(cards)


def parse_deck(text: str) -> Deck:
    """Read 104 cards, two of each face. Raises `Unreadable`, naming the cards at fault."""
    deck = parse_cards(text)
    counts = Counter(deck)
    faults = []
    if extra := [card for card in FACES if counts[card] > 2]:
        faults.append(_("too many {cards}", cards=_some(extra)))
    if missing := [card for card in FACES if counts[card] < 2]:
        faults.append(_("missing {cards}", cards=_some(missing)))
    if faults:
        raise Unreadable(
            # Translators: {faults} is "too many AC 2C", "missing KS", or both.
            _(
                "a deck is 104 cards, two of each; this one has {count} ({faults})",
                count=len(deck),
                faults="; ".join(faults),
            )
        )
    return deck


def format_cards(cards: Iterable[Card]) -> str:
    """The codes of `cards`, with spaces between them."""
    return " ".join(card.code for card in cards)


def cards_from_codes(text: str) -> tuple[Card, ...]:
    """The inverse of `format_cards`, for text that the program wrote."""
    return tuple(map(_BY_CODE.__getitem__, text.split()))


def _some(cards: list[Card]) -> str:
    return format_cards(cards[:6]) + (" …" if len(cards) > 6 else "")
