"""The card finder: where both copies of a card are, among the cards already seen."""

from bot.engine.cards import Card
from bot.engine.view import Pile, View
from bot.engine.wording import counted


def whereabouts(view: View, card: Card) -> str:
    tops = view.foundations[card.suit * 2 : card.suit * 2 + 2]
    places = ["home" for top in tops if top >= card.rank]
    piles: list[tuple[str, Pile]] = [
        *((f"column {number}", column) for number, column in enumerate(view.columns, 1)),
        ("the waste", view.waste),
        ("the stock", view.stock),
    ]
    for name, pile in piles:
        for depth, each in enumerate(reversed(pile)):
            if each == card:
                above = counted(depth, "card")
                places.append(f"in {name}, under {above}" if depth else f"on top of {name}")
    first, second = [*places, "not yet seen", "not yet seen"][:2]
    if first == second:
        return f"Both copies of {card} are {first}."
    return f"One {card} is {first}. The other is {second}."
