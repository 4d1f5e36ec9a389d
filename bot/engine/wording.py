"""Moves in the player's words. Typed back, each wording means exactly its move.

So a translation of these messages may use only words that its catalogue lists for typing: see
`bot.engine.vocabulary`.
"""

from bot.engine.cards import Card
from bot.engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from bot.engine.view import View
from bot.language import _, ngettext, pgettext


def label(view: View, move: Move) -> str:
    """A legal move in the few characters of a button: `8♥ → 9♣`, `8♥ → home`, `J♠ → empty`.

    A card's pile is added, as in `8♥ (6) → 9♣`, whenever its twin could take its part in a legal
    move. `empty` alone is the leftmost empty column. `J♠ +2 → empty` takes two more cards along.
    """
    if move == DRAW:
        return pgettext("button: take a card from the stock", "Draw")
    card, *rest = view.lifted(move)
    source = str(card)
    if _twin_could_move(view, move, card):
        # Translators: on a narrow button, as in "8♥ (waste) → 9♣". Keep it very short.
        pile = pgettext("move button", "waste") if move.source == WASTE else move.source + 1
        source = f"{card} ({pile})"
    if move.target == HOME:
        # Translators: a foundation, on a narrow button: "8♥ → home". Keep it very short.
        home = pgettext("move button", "home")
        return f"{source} → {home}"
    onto = view.top(move.target)
    if rest and not onto:
        source += f" +{len(rest)}"
    alike = _columns_ending_in(view, onto)
    is_clear = len(alike) == 1 if onto else move.target == alike[0]
    # Translators: an empty column, on a narrow button: "J♠ → empty". Keep it very short.
    target = onto or pgettext("move button", "empty")
    return f"{source} → {target}" if is_clear else f"{source} → {target} ({move.target + 1})"


def describe(view: View, move: Move) -> str:
    """A legal move as a phrase: `9♥ onto 10♠`, or among twins `9♥ (column 3) onto 10♠`."""
    if move == DRAW:
        return pgettext("move", "draw") if view.stock else pgettext("move", "turn the waste over")
    card, *rest = view.lifted(move)
    cards = card_in_pile(card, move.source) if _twin_could_move(view, move, card) else str(card)
    if move.target == HOME:
        # Translators: the card goes to a foundation. In every "move" message, keep the order:
        # first what moves, then where it goes. Use only words from the "typed words" lists.
        return pgettext("move", "{card} home", card=cards)
    if rest:
        # Translators: a sequence, named by its highest card. It fills {cards} in "move" messages.
        cards = ngettext("{card} and {n} more", "{card} and {n} more", len(rest), card=cards)
    onto = view.top(move.target)
    if not onto:
        return pgettext(
            "move", "{cards} to empty column {column}", cards=cards, column=move.target + 1
        )
    target = card_in_pile(onto, move.target) if len(_columns_ending_in(view, onto)) > 1 else onto
    return pgettext("move", "{cards} onto {card}", cards=cards, card=target)


def route(move: Move) -> str:
    """A move by its piles: `column 3 to column 5`, or `2 cards from column 3 to column 5`."""
    source, target = move.source + 1, move.target + 1
    if move == DRAW:
        return pgettext("move", "draw")
    if move.source == WASTE:
        if move.target == HOME:
            return pgettext("move", "waste to home")
        return pgettext("move", "waste to column {target}", target=target)
    if move.target == HOME:
        return pgettext("move", "column {source} to home", source=source)
    if move.count:
        # Translators: a move. Keep this order, and use only words from the "typed words" lists.
        return ngettext(
            "{n} card from column {source} to column {target}",
            "{n} cards from column {source} to column {target}",
            move.count,
            source=source,
            target=target,
        )
    return pgettext("move", "column {source} to column {target}", source=source, target=target)


def card_in_pile(card: Card, pile: int) -> str:
    if pile == WASTE:
        # Translators: says which of two equal cards is meant. Keep the brackets.
        return _("{card} (waste)", card=card)
    # Translators: says which of two equal cards is meant. Keep the brackets.
    return _("{card} (column {column})", card=card, column=pile + 1)


def twin_name(view: View, card: Card, pile: int) -> str:
    """The card that lies in `pile`, with that pile if its twin can be seen in another."""
    piles = [each for each in (*view.columns, view.waste) if card in each]
    return card_in_pile(card, pile) if len(piles) > 1 else str(card)


def _twin_could_move(view: View, move: Move, card: Card) -> bool:
    others = (pile for pile in range(WASTE + 1) if pile != move.source)
    if move.target == HOME:
        return any(view.top(pile) == card for pile in others)
    return any(card in view.sequence(pile) for pile in others)


def _columns_ending_in(view: View, card: Card | None) -> list[int]:
    return [column for column in range(COLUMNS) if view.top(column) == card]
