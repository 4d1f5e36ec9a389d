"""Why a move is illegal, in words that teach the rule."""

from bot.engine.cards import ACE, KING, Card, rank_name
from bot.engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from bot.engine.rules import Build, Rules
from bot.engine.view import View
from bot.language import _, listed, ngettext


def objection(view: View, move: Move) -> str:
    """The reason that `view` does not allow `move`. It names only visible cards."""
    source, target, count = move
    if move == DRAW:
        if view.rules.redeals:
            return _("the stock and the waste are both empty")
        return _("the stock is empty, and this game has no redeal")
    if source > WASTE:
        return _("nothing comes back from home")
    if target != HOME and target >= WASTE:
        return _("cards reach the waste only by being drawn")
    sequence = view.sequence(source)
    if not sequence:
        if source == WASTE:
            return _("the waste is empty")
        return _("column {column} is empty", column=source + 1)
    if source == target:
        return _("{card} is already in column {column}", card=sequence[-1], column=source + 1)
    if count > len(sequence):
        return _sequence_too_short(source, sequence)
    if target == HOME:
        return (
            _("cards go home one at a time") if count > 1 else _home_objection(view, sequence[-1])
        )
    onto = view.top(target)
    head = sequence[-count] if count else sequence[0]
    if onto is None:
        if view.rules.fills_space(head):
            return _("say how many cards go to the empty column, like 35x2")
        return _("an empty column takes only a King or a run headed by one, not {card}", card=head)
    if not count:
        head = next((card for card in sequence if card.rank == onto.rank - 1), head)
    # Translators: {rule} is a whole clause, such as "9♥ needs a black 10".
    return _(
        "{rule}; column {column} ends in {card}",
        rule=place_needed(view.rules, head),
        column=target + 1,
        card=onto,
    )


def place_needed(rules: Rules, card: Card) -> str:
    """What `card` may be built on: `9♥ needs a black 10`."""
    if card.rank == KING:
        return _("{card} can move only to an empty column or home", card=card)
    if rules.build is Build.SUIT:
        # Translators: both are cards: "9♥ needs 10♥".
        return _("{card} needs {parent}", card=card, parent=Card.of(card.rank + 1, card.suit))
    rank = rank_name(card.rank + 1)
    if rules.build is Build.ANY:
        # Translators: here and in the next two, {rank} is 2 to 10, Jack, Queen or King. If a word
        # would have to agree with it, go round that: "needs a black card: {rank}".
        return _("{card} needs any {rank}", card=card, rank=rank)
    if card.is_red:
        return _("{card} needs a black {rank}", card=card, rank=rank)
    return _("{card} needs a red {rank}", card=card, rank=rank)


def misfit(rules: Rules, card: Card, onto: Card) -> str:
    """Why `card` can't be built on `onto`, wherever they lie."""
    # Translators: {rule} is a whole clause: "9♥ needs a black 10, not 10♦".
    return _("{rule}, not {card}", rule=place_needed(rules, card), card=onto)


def out_of_reach(view: View, card: Card, pile: int | None) -> str:
    """Why `card` can't move from `pile`, or from anywhere if that is None."""
    found = _pile_showing(view, card, pile)
    if found is None:
        return _not_showing(card, pile)
    if found == WASTE:
        return _("{card} can't move: it is in the waste, where only the top card plays", card=card)
    return _("{card} can't move: it is covered in column {column}", card=card, column=found + 1)


def not_exposed(view: View, card: Card, pile: int | None) -> str:
    """Why nothing can be built on `card` in `pile`, or anywhere if that is None."""
    found = _pile_showing(view, card, pile)
    if found is None:
        return _not_showing(card, pile)
    if found == WASTE:
        return _("{card} can't be built on: it is in the waste", card=card)
    return _(
        "{card} can't be built on: it is covered in column {column}", card=card, column=found + 1
    )


def _pile_showing(view: View, card: Card, pile: int | None) -> int | None:
    piles = (*view.columns, view.waste)
    wanted = range(COLUMNS + 1) if pile is None else [pile]
    return next((each for each in wanted if card in piles[each]), None)


def _not_showing(card: Card, pile: int | None) -> str:
    if pile is None:
        return _("no {card} is showing in the columns or the waste", card=card)
    if pile == WASTE:
        return _("no {card} is in the waste", card=card)
    return _("no {card} is showing in column {column}", card=card, column=pile + 1)


def _sequence_too_short(source: int, sequence: tuple[Card, ...]) -> str:
    cards = " ".join(map(str, sequence))
    if source == WASTE:
        return _("only 1 card can move from the waste: {card}", card=cards)
    return ngettext(
        "only {n} card can move from column {column}: {cards}",
        "only {n} cards can move from column {column}: {cards}",
        len(sequence),
        column=source + 1,
        cards=cards,
    )


def _home_objection(view: View, card: Card) -> str:
    tops = view.foundations[card.suit * 2 : card.suit * 2 + 2]
    wanted = sorted({Card.of(top + ACE, card.suit) for top in tops if top < KING})
    # Translators: {wanted} is one card, or two with "or" between them.
    return _(
        "{card} can't go home yet: home goes up from the Ace, and its suit needs {wanted} next",
        card=card,
        wanted=listed([str(each) for each in wanted], "or"),
    )
