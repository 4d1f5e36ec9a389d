"""Cards and their names."""

import re
import unicodedata

from bot.engine.errors import Unreadable, quoted
from bot.language import _, pgettext

ACE, KING = 1, 13
RANK_CODES = "A23456789TJQK"
SUIT_CODES = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_LABELS = dict(enumerate(("A", *map(str, range(2, 11)), "J", "Q", "K"), ACE))
RANK_NAMES = RANK_LABELS | {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}

CARD_PATTERN = r"(?:10|[a2-9tjqk])[cdhs]"
# Phones add invisible marks after a suit sign and may offer the hollow signs.
_PLAIN_TEXT = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh", "\ufe0e\ufe0f\u200b\ufeff")
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_CODE_OF_WORD = dict(zip(_RANK_WORDS.split(), RANK_CODES.lower(), strict=True))
_SPOKEN = re.compile(rf"\b(10|[2-9]|{'|'.join(_CODE_OF_WORD)}) (?:of )?({'|'.join(SUIT_NAMES)})\b")


class Card(int):
    """One of the 52 faces, numbered `AC` 0 to `KS` 51. Twins are equal."""

    __slots__ = ()

    @classmethod
    def of(cls, rank: int, suit: int) -> "Card":
        return FACES[suit * 13 + rank - 1]

    @classmethod
    def parse(cls, text: str) -> "Card":
        name = normalised(text).strip()
        if not re.fullmatch(CARD_PATTERN, name):
            raise Unreadable(f"{quoted(text)} is not a card; write rank then suit, like 9H or TS")
        code = name.replace("10", "t").upper()
        return cls.of(RANK_CODES.index(code[0]) + 1, SUIT_CODES.index(code[1]))

    @property
    def rank(self) -> int:
        """Ace is 1 and King 13."""
        return self % 13 + 1

    @property
    def suit(self) -> int:
        """An index into `SUIT_CODES`."""
        return self // 13

    @property
    def is_red(self) -> bool:
        return 13 <= self < 39

    @property
    def code(self) -> str:
        """As records write it: `TS`."""
        return RANK_CODES[self.rank - 1] + SUIT_CODES[self.suit]

    @property
    def spoken(self) -> str:
        """As a screen reader should say it: `Queen of spades`."""
        return card_name(rank_name(self.rank), suit_in_card_name(self.suit))

    def __str__(self) -> str:
        return RANK_LABELS[self.rank] + SUIT_SIGNS[self.suit]

    def __repr__(self) -> str:
        return self.code

    def __bool__(self) -> bool:
        # Otherwise the Ace of clubs, being 0, would pass for no card.
        return True


FACES = tuple(Card(number) for number in range(52))


def rank_name(rank: int) -> str:
    """A rank in the reader's language: `Queen`, `10`."""
    match rank:
        case 1:
            return pgettext("card rank", "Ace")
        case 11:
            return pgettext("card rank", "Jack")
        case 12:
            return pgettext("card rank", "Queen")
        case 13:
            return pgettext("card rank", "King")
    return str(rank)


def suit_name(suit: int) -> str:
    """A suit by itself, in the reader's language: `hearts`."""
    return (
        pgettext("suit", "clubs"),
        pgettext("suit", "diamonds"),
        pgettext("suit", "hearts"),
        pgettext("suit", "spades"),
    )[suit]


def suit_in_card_name(suit: int) -> str:
    """A suit in the form that a card's name needs, which differs in some languages."""
    return (
        pgettext("suit, as it fills '{rank} of {suit}'", "clubs"),
        pgettext("suit, as it fills '{rank} of {suit}'", "diamonds"),
        pgettext("suit, as it fills '{rank} of {suit}'", "hearts"),
        pgettext("suit, as it fills '{rank} of {suit}'", "spades"),
    )[suit]


def card_name(rank: str, suit: str) -> str:
    """A rank's name and a `suit_in_card_name`, joined as the reader's language joins them."""
    # Translators: a card's name, such as "Queen of spades" or "8 of hearts".
    return _("{rank} of {suit}", rank=rank, suit=suit)


def normalised(text: str) -> str:
    """Typed text in lower case, with suit signs as letters and `queen of clubs` as `qc`."""
    lower = unicodedata.normalize("NFKC", text).translate(_PLAIN_TEXT).lower()
    return _SPOKEN.sub(lambda found: _CODE_OF_WORD.get(found[1], found[1]) + found[2][0], lower)
