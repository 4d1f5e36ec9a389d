"""Why a move is illegal, in words that teach the rule."""

from bot.engine.cards import ACE, KING, RANK_NAMES, Card
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.rules import Build, Rules
from bot.engine.view import View
from bot.engine.wording import counted


def objection(view: View, move: Move) -> str:
    """The reason that `view` does not allow `move`."""
    source, target, count = move
    if move == DRAW:
        if view.rules.redeals:
            return "the stock and the waste are both empty"
        return "the stock is empty, and this game has no redeal"
    if source > WASTE:
        return "nothing comes back from a foundation"
    if target != HOME and target >= WASTE:
        return "cards reach the waste only by being drawn"
    run = view.run(source)
    if not run:
        return f"{pile_name(source)} is empty"
    if source == target:
        return f"{run[-1]} is already in {pile_name(source)}"
    if count > len(run):
        return f"only {counted(len(run), 'card')} can move from {pile_name(source)}: {_listed(run)}"
    if target == HOME:
        return "cards go home one at a time" if count > 1 else _home_objection(view, run[-1])
    onto = view.top(target)
    head = run[-count] if count else run[0]
    if onto is None:
        if view.rules.fills_space(head):
            return "say how many cards go to the empty column, like 35x2"
        return f"an empty column takes only a King or a run headed by one, not {head}"
    if not count:
        head = next((card for card in run if card.rank == onto.rank - 1), head)
    return f"{place_needed(view.rules, head)}; {pile_name(target)} ends in {onto}"


def place_needed(rules: Rules, card: Card) -> str:
    """What `card` may be built on: `9♥ needs a black 10`."""
    if card.rank == KING:
        return f"{card} can move only to an empty column or home"
    rank = RANK_NAMES[card.rank + 1]
    parent = {
        Build.ALTERNATE: f"a {'black' if card.is_red else 'red'} {rank}",
        Build.ANY: f"any {rank}",
        Build.SUIT: str(Card.of(card.rank + 1, card.suit)),
    }[rules.build]
    return f"{card} needs {parent}"


def pile_name(pile: int) -> str:
    return "the waste" if pile == WASTE else f"column {pile + 1}"


def _home_objection(view: View, card: Card) -> str:
    tops = view.foundations[card.suit * 2 : card.suit * 2 + 2]
    wanted = sorted({Card.of(top + ACE, card.suit) for top in tops if top < KING})
    return (
        f"{card} can't go home yet: foundations go up from the Ace, "
        f"and its suit needs {' or '.join(map(str, wanted))} next"
    )


def _listed(run: tuple[Card, ...]) -> str:
    return " ".join(map(str, run))
