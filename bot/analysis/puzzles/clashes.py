"""What a slip takes away from the win.

The slip is made on a copy of the table, and a win is then played on both tables at once. Since the
copy is lost, the win comes to an action that the copy does not allow: that is the clash.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from bot.analysis.action_moves import action_of
from bot.analysis.board import LOOSE, Action, SearchState
from bot.engine.cards import FACES, Card
from bot.engine.moves import HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View

Win = Callable[[SearchState, Callable[[Action], bool]], Action | None]
"""Gives a winning action in a state, from among those that the second argument allows."""


class Loss(Enum):
    """What the slip uses up."""

    FOUNDATION = auto()  # the one foundation that takes the card
    OWN_PLACE = auto()  # the card itself, as something to build on
    PLACE = auto()  # the card that it is put on
    SPACE = auto()  # an empty column


class TableCard(NamedTuple):
    """A card, its pile, and its row from the bottom."""

    card: Card
    pile: int
    row: int


class Clash(NamedTuple):
    slip: Move
    loss: Loss
    moved: TableCard
    needed: Action
    """The action of the win that the slip rules out."""
    is_direct: bool
    """Whether that action itself takes what was lost, and not some move that prepares it."""
    state: SearchState
    """Where the win has got to by then."""
    wait: int
    """How many actions of the win come before `needed`."""
    heir: Action | None
    """If `needed` only borrows an empty column, the action that takes the column afterwards."""

    @property
    def other(self) -> Card:
        return FACES[self.needed.card]

    @property
    def is_between_twins(self) -> bool:
        """Whether the slip's twin needs just what the slip takes."""
        is_same_card = self.other == self.moved.card
        same_way = (self.needed.target == HOME) == (self.slip.target == HOME)
        return self.loss is Loss.FOUNDATION or (same_way and self.is_direct and is_same_card)

    def places_of_other(self, view: View) -> list[TableCard]:
        """Where `other` lies in `view`. Twins that can change places are both listed."""
        source = self.needed.source
        if source != LOOSE:
            return [TableCard(self.other, source, len(pile_in(self.state, source)) - 1)]
        return [
            TableCard(card, pile, row)
            for pile, cards in enumerate((*view.columns, view.waste))
            for row, card in enumerate(cards)
            if card == self.other and row >= len(pile_in(self.state, pile))
        ]


def pile_in(state: SearchState, pile: int) -> bytes:
    return state.waste if pile == WASTE else state.columns[pile]


def clash_of(view: View, slip: Move, win: Win) -> Clash:
    """The clash of `slip` with `win`, which keeps clear of it for as long as it can."""
    wrong = action_of(Position.open(view), slip)
    if wrong is None:
        raise ValueError("a move that can be undone is no slip")
    good = SearchState.blind(view)
    copy, wait = _Copy(good.after(wrong), wrong), 0
    while action := win(good, copy.allows):
        good, wait = good.after(action), wait + 1
        copy.play(action)
    needed = win(good, _any)
    if needed is None:
        raise ValueError("that move is no slip")
    cards = view.lifted(slip)
    height = len(view.waste if slip.source == WASTE else view.columns[slip.source])
    moved = TableCard(cards[0], slip.source, height - len(cards))
    loss = _loss(view, slip, needed, copy.state)
    is_direct = _is_direct(view, slip, loss, good, needed)
    heir = _heir(good, needed, win) if loss is Loss.SPACE and is_direct else None
    return Clash(slip, loss, moved, needed, is_direct, good, wait, heir)


def following(start: SearchState, actions: Iterable[Action]) -> Win:
    """The win that keeps to `actions`, from any state on their way."""
    next_action = {}
    for action in actions:
        next_action[start.key()] = action
        start = start.after(action)

    def win(state: SearchState, allowed: Callable[[Action], bool]) -> Action | None:
        action = next_action.get(state.key())
        return action if action and allowed(action) else None

    return win


class _Copy:
    """The table on which the slip was made, and where its card has thus left its pile early."""

    def __init__(self, state: SearchState, wrong: Action) -> None:
        self.state = state
        self._ahead_in = None if wrong.source == LOOSE else wrong.source

    def allows(self, action: Action) -> bool:
        return action.source == self._ahead_in or action in self.state.actions()

    def play(self, action: Action) -> None:
        if action.source == self._ahead_in:
            self._ahead_in = None
        else:
            self.state = self.state.after(action)


def _any(_action: Action) -> bool:
    return True


def _loss(view: View, slip: Move, needed: Action, lost: SearchState) -> Loss:
    if slip.target != HOME:
        return Loss.PLACE if view.columns[slip.target] else Loss.SPACE
    table = view._replace(foundations=tuple(lost.foundations))
    is_shut_out = needed.target == HOME and not table.goes_home(FACES[needed.card])
    return Loss.FOUNDATION if is_shut_out else Loss.OWN_PLACE


def _is_direct(view: View, slip: Move, loss: Loss, state: SearchState, needed: Action) -> bool:
    if needed.target == HOME:
        return loss is Loss.FOUNDATION
    if loss is Loss.SPACE:
        return _fills_space(state, needed)
    place = view.top(slip.source if loss is Loss.OWN_PLACE else slip.target)
    assert place
    # If the place has gone home by then, the win lands on another card of its kind.
    pair = slice(place.suit * 2, place.suit * 2 + 2)
    was_home, is_home = (
        sum(top >= place.rank for top in each.foundations[pair]) for each in (view, state)
    )
    is_still_out = loss is Loss.OWN_PLACE or is_home == was_home
    return is_still_out and view.rules.fits(FACES[needed.card], place)


def _heir(state: SearchState, needed: Action, win: Win) -> Action | None:
    """The next action to fill an empty column, if the card that `needed` put there has left."""
    needs, before, after = state.setting.needs, state, state.after(needed)
    kind = needs[needed.card]
    is_back = after.homeless.count(kind) <= before.homeless.count(kind)
    while action := win(after, _any):
        if _fills_space(after, action):
            return action if is_back else None
        before, after = after, after.after(action)
        # A card of the same kind that goes home may leave a column of its own, not the borrower's.
        is_another = needs[action.card] == kind and action.card != needed.card
        is_back |= not is_another and after.homeless.count(kind) < before.homeless.count(kind)
    return None


def _fills_space(state: SearchState, action: Action) -> bool:
    return action.target != HOME and state.setting.needs[action.card] not in state.places
