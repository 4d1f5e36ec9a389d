"""Why a slip loses, and what a solution's moves are for, in the current language."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.analysis.action_moves import action_of
from bot.analysis.board import Action, SearchState
from bot.analysis.puzzles.clashes import Clash, Loss, TableCard, Win, clash_of
from bot.analysis.puzzles.dead_ends import stuck_for_good, why_lost
from bot.analysis.puzzles.ideas import Turn, idea_of, turns_of
from bot.analysis.puzzles.tree import Tree, most_natural_first
from bot.engine.cards import FACES, Card
from bot.engine.layouts import Layout
from bot.engine.moves import HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View
from bot.engine.wording import twin_name
from bot.language import _


class Explanation(NamedTuple):
    text: str
    cards: tuple[TableCard, ...] = ()
    """The cards to look at, as they lie before the move."""
    idea: str = ""
    """For a slip, the idea that it misses."""


def explain_slip(view: View, slip: Move) -> Explanation:
    """Two sentences: what the slip leads to, and what it takes from the win.

    Raises `IllegalMove`, and `ValueError` if the move keeps the win.
    """
    cause = slip_cause(view, slip)
    lost = Tree().at(Position.open(view).play(slip).view)
    stuck = stuck_for_good(lost)
    cards = (stuck.card, *cause.cards) if stuck else cause.cards
    return Explanation(f"{why_lost(lost)} {cause.text}", cards, cause.idea)


def slip_cause(view: View, slip: Move) -> Explanation:
    """The second sentence of `explain_slip`, which raises the same errors."""
    tree = Tree()
    if tree.at(Position.open(view).play(slip).view).can_win:
        raise ValueError("that move is no slip")
    clash = clash_of(view, slip, _any_win(tree))
    return _cause(view, clash)._replace(idea=idea_of(clash).value)


def purposes(start: View, solution: Sequence[Move]) -> list[Explanation]:
    """One for each move by hand. Its text is empty where no move could have lost."""
    found, said = [], set[tuple[Card, Card]]()
    for turn in turns_of(start, solution):
        if not turn.clashes:
            found.append(Explanation(""))
            continue
        clash = min(turn.clashes, key=lambda each: (each.wait > 0, _topic(each) in said))
        found.append(_purpose(turn, clash, is_repeat=_topic(clash) in said))
        said.add(_topic(clash))
    return found


def _any_win(tree: Tree) -> Win:
    def win(state: SearchState, allowed: Callable[[Action], bool]) -> Action | None:
        actions = filter(allowed, most_natural_first(state, state.actions()))
        return next((each for each in actions if tree.node(state.after(each)).can_win), None)

    return win


def _topic(clash: Clash) -> tuple[Card, Card]:
    return clash.moved.card, clash.other


def _purpose(turn: Turn, clash: Clash, is_repeat: bool) -> Explanation:
    view, move, _clashes = turn
    # The move may itself take what the slip would have taken.
    is_rival = clash.is_direct and clash.loss is not Loss.OWN_PLACE and _is_needed(turn, clash)
    if is_rival and clash.heir:
        heir = twin_name(view, FACES[clash.heir.card], clash.heir.source)
        # Translators: here and below, "It" is the move of a solution that has just been named.
        text = _("It only borrows the empty column: there is one again for {card}.", card=heir)
        return Explanation(text)
    low = _dug_for(view, move)
    if is_rival and clash.is_between_twins and not low and move.source != WASTE:
        text = _("This twin goes first, to empty column {column}.", column=move.source + 1)
        return Explanation(text)
    if not low or not (is_repeat or is_rival):
        return _cause(view, clash)
    names = {"low": low.card, "card": _name(view, clash.moved)}
    if not is_rival:
        text = _("It digs towards {low}, while {card} has to wait.", **names)
    elif clash.is_between_twins:
        text = _("This twin goes first, to dig out {low}.", low=low.card)
    elif clash.loss is Loss.SPACE:
        text = _("It takes the empty column ahead of {card}, to dig out {low}.", **names)
    else:
        text = _("It takes this place ahead of {card}, to dig out {low}.", **names)
    return Explanation(text, (low,))


def _cause(view: View, clash: Clash) -> Explanation:
    places = clash.places_of_other(view)
    other = _name(view, places[0]) if len(places) == 1 else str(clash.other)
    names = {"card": _name(view, clash.moved), "other": other}
    return Explanation(_cause_text(view, clash, names), tuple(places))


def _cause_text(view: View, clash: Clash, names: dict[str, str]) -> str:
    if clash.loss is Loss.FOUNDATION:
        # Translators: here and below, {card} is the card of a losing move. {other}, {onto},
        # {heir} and {low} are cards too. Each may have its pile after it: "9♥ (column 3)".
        return _("{card} has to wait: {other} must go home first.", **names)
    if clash.loss is Loss.OWN_PLACE:
        if clash.is_direct:
            return _("{card} has to wait: {other} needs it to land on.", **names)
        return _("{card} has to wait: a card must land on it to free {other}.", **names)
    if clash.loss is Loss.PLACE:
        onto = view.top(clash.slip.target)
        if clash.needed.target == HOME and clash.other == onto:
            return _("{card} has to wait: it would keep {other} from going home.", **names)
        if clash.is_direct:
            return _("{card} has to wait: {other} needs the place on {onto}.", onto=onto, **names)
        return _("{card} has to wait: it uses up a place needed to free {other}.", **names)
    if clash.heir:
        return _(
            "{card} has to wait: {other} must borrow the empty column, and give it back.", **names
        )
    if clash.is_direct:
        return _("{card} has to wait: {other} needs the empty column.", **names)
    return _("{card} has to wait: the empty column is needed to free {other}.", **names)


def _is_needed(turn: Turn, clash: Clash) -> bool:
    return not clash.wait and action_of(Position.open(turn.view), turn.move) == clash.needed


def _dug_for(view: View, move: Move) -> TableCard | None:
    """The lowest card under those that `move` carries or, if it splits a sequence, the next one."""
    count, layout = len(view.lifted(move)), Layout.of(view)
    pile = layout.waste if move.source == WASTE else layout.columns[move.source]
    beneath = [TableCard(card, move.source, row) for row, card in enumerate(pile[:-count])]
    if count < len(view.sequence(move.source)) and move.target != HOME:
        return beneath[-1]
    return min(reversed(beneath), key=lambda each: each.card.rank, default=None)


def _name(view: View, which: TableCard) -> str:
    return twin_name(view, which.card, which.pile)
