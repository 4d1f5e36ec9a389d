"""Wins and proven dead ends, judged from visible cards alone.

The search ignores how sequences are arranged. Call cards alike if the same cards can be built on
them. While one of them is uncovered, moving sequences between them can uncover any other. So a
state needs only each column's fixed part and the card that heads its sequence, which leaves few
states to search.
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from bot.engine.cards import Card
from bot.engine.view import Pile, View

# Past this many states the answer is "playing", so that the search can't slow a move down.
STATE_LIMIT = 400

_Heads = tuple[Pile, ...]
"""Each column cut off after the head of its sequence."""
_State = tuple[_Heads, tuple[Card, ...]]
"""The cut columns, and the cards that follow the heads."""


class Status(StrEnum):
    """How a position stands. `LOST` is given only for a proven dead end."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def status_of(view: View) -> Status:
    """Won, lost if `is_dead_end` proves it, or else still being played."""
    if view.is_won:
        return Status.WON
    return Status.LOST if is_dead_end(view) else Status.PLAYING


def is_dead_end(view: View) -> bool:
    """Whether no series of moves can turn a card, send one home or play one from the waste.

    True is a proof. False may also mean that the search reached `STATE_LIMIT`.
    """
    if None in view.stock:
        return False
    reserve = view.waste[-1:]
    if view.rules.redeals:
        reserve = (*view.waste, *filter(None, view.stock))
    if any(map(view.goes_home, reserve)):
        return False
    pending = [_cut(view, view.columns, ())]
    seen = {_key(pending[0])}
    while pending:
        for following in _next_states(view, pending.pop(), reserve):
            if following is None or len(seen) > STATE_LIMIT:
                return False
            if (key := _key(following)) not in seen:
                seen.add(key)
                pending.append(following)
    return True


def _next_states(view: View, state: _State, reserve: tuple[Card, ...]) -> Iterator[_State | None]:
    """The states after one move that changes a sequence's head; `None` stands for progress."""
    rules = view.rules
    columns, followers = state
    heads = {index: card for index, column in enumerate(columns) if column and (card := column[-1])}
    movable = (*heads.values(), *followers)
    free = Counter(rules.offers[card] for card in movable)
    free.subtract(rules.needs[card] for card in followers)
    space = columns.index(()) if () in columns else None

    def fits_space(card: Card) -> bool:
        return space is not None and rules.fills_space(card)

    if any(view.goes_home(card) and free[rules.offers[card]] > 0 for card in movable) or any(
        free[rules.needs[card]] > 0 or fits_space(card) for card in reserve
    ):
        yield None
    for index, head in heads.items():
        rest = columns[index][:-1]
        left = _with(columns, index, rest)
        onto_card, into_space = free[rules.needs[head]] > 0, bool(rest) and fits_space(head)
        if (onto_card or into_space) and rest and rest[-1] is None:
            yield None
        if onto_card:
            yield _cut(view, left, (*followers, head))
        if into_space and space is not None:
            yield _cut(view, _with(left, space, (head,)), followers)
    for index, card in enumerate(followers):
        if fits_space(card) and space is not None:
            yield _with(columns, space, (card,)), followers[:index] + followers[index + 1 :]


def _cut(view: View, columns: _Heads, followers: tuple[Card, ...]) -> _State:
    table = view._replace(columns=columns)
    sequences = [table.sequence(index) for index in range(len(columns))]
    heads = tuple(
        column[: len(column) - len(sequence) + 1]
        for column, sequence in zip(columns, sequences, strict=True)
    )
    return heads, (*followers, *(card for sequence in sequences for card in sequence[1:]))


def _with(columns: _Heads, index: int, column: Pile) -> _Heads:
    return (*columns[:index], column, *columns[index + 1 :])


def _key(state: _State) -> frozenset[tuple[Pile, int]]:
    return frozenset(Counter(state[0]).items())
