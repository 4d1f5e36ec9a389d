"""The words that may be typed in a move. The catalogues supply them, and English is always read."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.language import pgettext, speaking
from bot.language.catalogue import ENGLISH

_SAME_AS = {
    **dict(zip("♧♢♡♤❤", "♣♦♥♠♥", strict=True)),
    **dict.fromkeys("‐‒–—―−", "-"),
    **dict.fromkeys("→⇒⇨➔➜➝➞➡⟶⮕▶►", ">"),
    **dict.fromkeys("。、!?\r\n;,", "."),
    # Markdown, quotation marks and bullets come along when a message is copied.
    **dict.fromkeys("*_`~\\/\"'‘’“”„«»•💡", " "),
    # Cyrillic letters, and then Greek ones, whose capitals look like Latin capitals.
    **dict(zip("авекмнорсухѕіј", "abekmhopcyxsij", strict=True)),
    **dict(zip("αβεζηικμνορτυχ", "abezhikmnoptyx", strict=True)),
}
# By itself a Cyrillic Т stays, since `Т♠` is the Ace in Russian and `T♠` is the 10.
CYRILLIC_T = "т"
_T_IN_A_WORD = re.compile(rf"{CYRILLIC_T}(?=\w)|(?<=\w){CYRILLIC_T}")


class Folded(NamedTuple):
    """Text made uniform for reading, and where each of its characters stood in the original."""

    text: str
    places: list[int]


def fold(text: str) -> Folded:
    """`text` in lower case, with single spaces and no accents or invisible marks.

    Every dash becomes `-`, every arrow `>`, and whatever ends a phrase `.`. A letter that looks
    like a Latin one becomes that letter.
    """
    kept: list[str] = []
    places: list[int] = []
    for place, typed in enumerate(text):
        for char in _folded_character(typed):
            if char != " " or kept[-1:] != [" "]:
                kept.append(char)
                places.append(place)
    return Folded(_T_IN_A_WORD.sub("t", "".join(kept)), places)


@lru_cache(1024)
def _folded_character(typed: str) -> str:
    parts = (_SAME_AS.get(char, char) for char in unicodedata.normalize("NFKD", typed).casefold())
    return "".join(
        " " if char.isspace() else char
        for char in parts
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of `phrases` in folded text, the longest first."""
    folded = {fold(phrase).text.strip() for phrase in phrases} - {""}
    ordered = sorted(folded, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, ordered))})"


def with_english(wording: Callable[[], str]) -> list[str]:
    """What `wording` gives in English and in the current language."""
    with speaking(ENGLISH):
        english = wording()
    return [english, wording()]


def one_of(words: Callable[[], str]) -> str:
    """A pattern for one of the lists below, in English or the current language."""
    return any_of(",".join(with_english(words)).split(","))


def numbered(words: Callable[[], str], first: int) -> dict[str, int]:
    """Each folded word of an ordered list below, with its place counted from `first`."""
    return {
        fold(word).text.strip(): place
        for listed in with_english(words)
        for place, forms in enumerate(listed.split(","), first)
        for word in forms.split("/")
    }


def home_words() -> str:
    # Translators: every "typed words" message is a list, with commas between its items, of what a
    # player may type. It may be longer or shorter than the English, which is always read too. Case
    # and accents don't matter. It MUST hold every form that your "move" and "move button" messages
    # use, so that they can be typed back. This one: the foundations.
    return pgettext("typed words", "home, foundation, foundations")


def waste_words() -> str:
    # Translators: the waste pile, in each grammatical case that a move needs.
    return pgettext("typed words", "waste, waste pile")


def column_words() -> str:
    # Translators: what stands before a column's number, in each case that a move needs.
    return pgettext("typed words", "column, col, pile")


def empty_words() -> str:
    # Translators: an empty column, as in "J♠ → empty". It is also read before or after a word for
    # column, and the number comes last: "empty column 4", "column empty 4".
    return pgettext("typed words", "empty, space, empty space")


def draw_words() -> str:
    # Translators: whole phrases that draw a card. Include your "Draw" button, and your "move"
    # messages "draw" and "turn the waste over".
    return pgettext("typed words", "draw, draw card, draw a card, turn the waste over")


def to_words() -> str:
    # Translators: what stands between a card and where it goes. Include your spoken "→".
    return pgettext("typed words", "to, onto, on, into, goes")


def from_words() -> str:
    # Translators: as in "2 cards from column 3" and "9♥ from the waste".
    return pgettext("typed words", "from")


def in_words() -> str:
    # Translators: as in "9♥ in column 3".
    return pgettext("typed words", "in")


def article_words() -> str:
    # Translators: articles, which are passed over before a card or a pile.
    return pgettext("typed words", "the, a, an")


def opening_words() -> str:
    # Translators: words that are passed over at the start of a move.
    return pgettext("typed words", "move, moves, play, put, send, then, and")


def more_words() -> str:
    # Translators: what follows the card in each form of "{card} and {n} more". # is the number.
    return pgettext("typed words", "and # more")


def card_count_words() -> str:
    # Translators: what follows the number in each form of "{n} cards from column…".
    return pgettext("typed words", "card, cards")


def number_words() -> str:
    # Translators: exactly ten items, in this order. Put / between several forms of one item.
    return pgettext("typed words", "one, two, three, four, five, six, seven, eight, nine, ten")


def rank_words() -> str:
    # Translators: exactly four items, in this order: other forms of these ranks that a player may
    # type, such as their letters and other cases. Put / between several forms of one item.
    return pgettext("typed words", "ace, jack, queen, king")


def suit_words() -> str:
    # Translators: exactly four items, in this order: other forms of the suits' names that a player
    # may type. Put / between several forms of one item.
    return pgettext("typed words", "club, diamond, heart, spade")


def suit_adjectives() -> str:
    # Translators: exactly four items, in this order: forms of the suits' names that stand before
    # the rank, where a card's usual name has the rank first. Otherwise repeat the English.
    return pgettext("typed words, before a rank", "club, diamond, heart, spade")
