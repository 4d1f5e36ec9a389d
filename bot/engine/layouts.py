"""Open positions as values, and the text of whatever a game starts from."""

from collections import Counter
from typing import NamedTuple

from bot.engine.cards import ACE, KING, SUIT_CODES, Card
from bot.engine.decks import Deck, cards_from_codes, format_cards, parse_cards
from bot.engine.errors import Unreadable
from bot.engine.moves import COLUMNS
from bot.engine.rules import Rules
from bot.engine.view import View

Cards = tuple[Card, ...]
_EMPTY_COLUMN = "-"


class Layout(NamedTuple):
    """A position with every card face up and no stock. Cards that it does not list are home.

    Each pile runs from its buried card to its playable one.
    """

    columns: tuple[Cards, ...]
    waste: Cards = ()

    @classmethod
    def of(cls, view: View) -> "Layout":
        """The layout that `view` shows. Raises `ValueError` if it has a stock or a hidden card."""
        if view.stock or view.unseen:
            raise ValueError("a layout has no stock and no hidden card")
        return cls(tuple(tuple(filter(None, column)) for column in view.columns), view.waste)

    @property
    def cards(self) -> Cards:
        """Every card that is not home."""
        return (*(card for column in self.columns for card in column), *self.waste)

    def view(self, rules: Rules) -> View:
        """The table under `rules`. The layout must have no `impossible_card`."""
        tops = [KING] * 8
        for card, copies in Counter(self.cards).items():
            tops[card.suit * 2 + 1] -= 1
            tops[card.suit * 2] -= copies - 1
        return View(rules, self.columns, (), self.waste, tuple(tops))


Start = Deck | Layout
"""What a game starts from."""


def format_columns(columns: tuple[Cards, ...]) -> str:
    """As records write them: `KS 8H / - / 7D / …`."""
    return " / ".join(format_cards(column) or _EMPTY_COLUMN for column in columns)


def parse_columns(text: str) -> tuple[Cards, ...]:
    """Read seven columns as a person may write them. Raises `Unreadable`, naming the column."""
    parts = [part.strip() for part in text.split("/")]
    if len(parts) != COLUMNS:
        raise Unreadable(
            f"a position has {COLUMNS} columns with “/” between them; this one has {len(parts)}"
        )
    columns = []
    for number, part in enumerate(parts, 1):
        if not part:
            raise Unreadable(f"column {number} is blank; write “-” for an empty column")
        try:
            columns.append(parse_cards(part.strip("-–—−")))
        except Unreadable as error:
            raise Unreadable(f"column {number}, {error}") from None
    return tuple(columns)


def impossible_card(layout: Layout) -> tuple[Card, str] | None:
    """The first card that no foundations could leave as `layout` lists it, and the reason."""
    listed = Counter(layout.cards)
    for card, copies in listed.items():
        if copies > 2:
            return card, f"{card.code} is listed {copies} times, and there are only two"
    for suit in range(len(SUIT_CODES)):
        for rank in range(ACE, KING):
            card, above = Card.of(rank, suit), Card.of(rank + 1, suit)
            if listed[above] < listed[card]:
                return card, (
                    f"{card.code} is listed {'once' if listed[card] == 1 else 'twice'}, so "
                    f"{above.code} must be too: it can't go home before {card.code}"
                )
    return None


def format_start(start: Start) -> str:
    """One line for storage: a deck's cards, or a layout's columns, a `|` and its waste."""
    if isinstance(start, Layout):
        return f"{format_columns(start.columns)} | {format_cards(start.waste)}".rstrip()
    return format_cards(start)


def parse_start(text: str) -> Start:
    """The inverse of `format_start`. It is quick and checks nothing, so not for typed text."""
    columns, is_layout, waste = text.partition("|")
    if not is_layout:
        return cards_from_codes(text)
    piles = columns.replace(_EMPTY_COLUMN, "").split("/")
    return Layout(tuple(map(cards_from_codes, piles)), cards_from_codes(waste))
