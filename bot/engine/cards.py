"""Cards and their names."""

import re
from functools import cache
from typing import NamedTuple

from bot.engine.errors import Unreadable, quoted
from bot.engine.vocabulary import (
    CYRILLIC_T,
    any_of,
    article_words,
    fold,
    number_words,
    numbered,
    one_of,
    rank_words,
    suit_adjectives,
    suit_words,
)
from bot.language import _, current_language, pgettext, speaking
from bot.language.catalogue import ENGLISH

ACE, KING = 1, 13
RANK_CODES = "A23456789TJQK"
SUIT_CODES = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_LABELS = dict(enumerate(("A", *map(str, range(2, 11)), "J", "Q", "K"), ACE))

CARD_PATTERN = r"(?:10|[a2-9tjqk])[cdhs]"
_NAMED_RANKS = (ACE, 11, 12, KING)
_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS, SUIT_CODES.lower())


class Card(int):
    """One of the 52 faces, numbered `AC` 0 to `KS` 51. Its two copies, or twins, are equal."""

    __slots__ = ()

    @classmethod
    def of(cls, rank: int, suit: int) -> "Card":
        """The card of a `rank` from 1 to 13 and a `suit` from 0 to 3."""
        return FACES[suit * 13 + rank - 1]

    @classmethod
    def parse(cls, text: str) -> "Card":
        """The card that `text` names: `TS`, `10♠`, `Q hearts` or `the queen of hearts`.

        Words are read in English and in the current language. Raises `Unreadable`.
        """
        spelling = _spelling(current_language())
        name = fold(text).text.strip(" .")
        for pattern in spelling.alone:
            if found := pattern.fullmatch(name):
                return cls.of(spelling.ranks[found["rank"]], spelling.suits[found["suit"]])
        raise Unreadable(
            _("{text} is not a card; write rank then suit, like 9H or TS", text=quoted(text))
        )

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
        """True for diamonds and hearts."""
        return 13 <= self < 39

    @property
    def code(self) -> str:
        """As records write it: `TS`."""
        return RANK_CODES[self.rank - 1] + SUIT_CODES[self.suit]

    @property
    def spoken(self) -> str:
        """As a screen reader should say it, in the current language: `Queen of spades`."""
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


def card_pattern() -> str:
    """A pattern for a card's name among other words, in folded text of the current language."""
    return _spelling(current_language()).among_words


def normalised(text: str) -> str:
    """Typed text folded, with suit signs as letters and `queen of clubs` as `qc`."""

    def code(found: re.Match[str]) -> str:
        return str(Card.parse(found[0])).lower()

    named = re.sub(rf"(?<!\w){card_pattern()}(?!\w)", code, fold(text).text)
    return named.translate(_SIGNS_AS_LETTERS)


class _Spelling(NamedTuple):
    ranks: dict[str, int]
    suits: dict[str, int]
    alone: tuple[re.Pattern[str], ...]
    among_words: str


@cache
def _spelling(language: str) -> _Spelling:
    with speaking(ENGLISH):
        ranks, english_suits = _rank_spellings(), _suit_spellings()
    with speaking(language):
        ranks, suits = {CYRILLIC_T: 10} | _rank_spellings() | ranks, _suit_spellings()
        adjectives = numbered(suit_adjectives, 0)
        of = any_of(["of", "-", card_name("", "")])
        suit_first = card_name("rank", "suit").startswith("suit")
        article = one_of(article_words)
    rank, suit, join = any_of(ranks), any_of(suits), f" ?(?:{of} ?)?"
    alone = (
        "(?P<rank>10|[a2-9tjqk]) ?(?P<suit>[cdhs])",
        f"(?P<rank>{rank}){join}(?P<suit>{suit})",
        f"(?P<suit>{any_of(suits | adjectives)}){join}(?P<rank>{rank})",
    )
    # Among other words each language keeps to its own order, or `3 Herz 8` would hold two cards.
    worded = f"{rank}{join}{suit}"
    if suit_first:
        own = any_of(suits.keys() - english_suits.keys())
        worded = f"{rank}{join}{any_of(english_suits)}|{own}{join}{rank}"
    elif own_adjectives := adjectives.keys() - english_suits.keys():
        worded += f"|{any_of(own_adjectives)}{join}{rank}"
    return _Spelling(
        ranks,
        suits | adjectives | {code: each for each, code in enumerate(SUIT_CODES.lower())},
        # `card:` is the name of /find's option, which comes along when a command is pasted.
        tuple(re.compile(f"(?:card ?: ?)?(?:{article} )?{each}") for each in alone),
        f"(?:{worded}|{CARD_PATTERN})",
    )


def _rank_spellings() -> dict[str, int]:
    spellings = {word: rank for word, rank in numbered(number_words, 1).items() if rank > ACE}
    spellings |= {word: _NAMED_RANKS[place] for word, place in numbered(rank_words, 0).items()}
    for rank, code in enumerate(RANK_CODES, ACE):
        spellings |= {fold(name).text: rank for name in (code, rank_name(rank))}
    return spellings


def _suit_spellings() -> dict[str, int]:
    spellings = numbered(suit_words, 0)
    for suit, sign in enumerate(SUIT_SIGNS):
        names = (sign, SUIT_NAMES[suit], suit_name(suit), suit_in_card_name(suit))
        spellings |= {fold(name).text: suit for name in names}
    return spellings
