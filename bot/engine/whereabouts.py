"""The card finder: where both copies of a card are, among the cards already seen."""

from collections.abc import Iterator

from bot.engine.cards import Card
from bot.engine.view import Pile, View
from bot.language import _, ngettext, pgettext


def whereabouts(view: View, card: Card) -> str:
    """A sentence or two on where `card` and its twin are. It tells nothing of hidden cards."""
    unseen = pgettext("where a card is", "not yet seen")
    first, second = [*_places(view, card), unseen, unseen][:2]
    if first == second:
        # Translators: {place} is your "home" or "not yet seen" under "where a card is".
        return _("Both copies of {card} are {place}.", card=card, place=first)
    # Translators: each place is a phrase such as "in column 3, under 2 cards" or "not yet seen".
    # A colon may stand for the verb: "One 9♥: … The other: …".
    return _("One {card} is {first}. The other is {second}.", card=card, first=first, second=second)


def _places(view: View, card: Card) -> Iterator[str]:
    for top in view.foundations[card.suit * 2 : card.suit * 2 + 2]:
        if top >= card.rank:
            yield pgettext("where a card is", "home")
    for number, column in enumerate(view.columns, 1):
        for depth in _depths(column, card):
            yield (
                ngettext(
                    "in column {column}, under {n} card",
                    "in column {column}, under {n} cards",
                    depth,
                    column=number,
                )
                if depth
                else pgettext("where a card is", "on top of column {column}", column=number)
            )
    for depth in _depths(view.waste, card):
        yield (
            ngettext("in the waste, under {n} card", "in the waste, under {n} cards", depth)
            if depth
            else pgettext("where a card is", "on top of the waste")
        )
    for depth in _depths(view.stock, card):
        yield (
            ngettext("in the stock, under {n} card", "in the stock, under {n} cards", depth)
            if depth
            else pgettext("where a card is", "on top of the stock")
        )


def _depths(pile: Pile, card: Card) -> list[int]:
    """How many cards lie on each copy of `card`."""
    return [depth for depth, each in enumerate(reversed(pile)) if each == card]
