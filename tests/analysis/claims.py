"""Checks what a sentence says of a puzzle, by a plain search of the engine's own moves."""

import re
from heapq import heappop, heappush
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import HOME, WASTE
from bot.engine.ordering import neutral_order
from bot.engine.shortcuts import safe_move
from tests.analysis.open_endgames import can_win, pile_of

# A false claim would have the search try every position that can be won.
LIMIT = 3000
NAME = r"(\S+?(?: \((?:column \d|waste)\))?)"


class Play(NamedTuple):
    """A move, as a claim sees it."""

    is_other: bool  # it moves the card that is said to be in need
    onto: str | None  # "home", the card that it lands on, or None for an empty column
    onto_waiting: bool  # it lands on the card that is said to wait
    empties: bool


def _fills(play):
    return play.onto is None


def _other(play):
    return play.is_other


def _other_home(play):
    return play.is_other and play.onto == "home"


def _stages(cause):
    """The other card's name, and the plays that a win must hold, in order."""
    if found := re.fullmatch(f"{NAME} must go home first", cause):
        return found[1], [_other_home]
    if found := re.fullmatch(f"it would keep {NAME} from going home", cause):
        return found[1], [_other_home]
    if found := re.fullmatch(f"{NAME} needs it to land on", cause):
        return found[1], [lambda play: play.is_other and play.onto_waiting]
    if found := re.fullmatch(f"a card must land on it to free {NAME}", cause):
        return found[1], [lambda play: play.onto_waiting, _other]
    if found := re.fullmatch(rf"{NAME} needs the place on (\S+)", cause):
        return found[1], [lambda play: play.is_other and play.onto == found[2]]
    if found := re.fullmatch(f"it uses up a place needed to free {NAME}", cause):
        return found[1], [_other]
    if found := re.fullmatch(f"{NAME} needs the empty column", cause):
        return found[1], [lambda play: play.is_other and _fills(play)]
    if found := re.fullmatch(f"the empty column is needed to free {NAME}", cause):
        return found[1], [_fills, _other]
    found = re.fullmatch(f"{NAME} must borrow the empty column, and give it back", cause)
    return found[1], [lambda play: play.is_other and _fills(play), lambda play: play.empties]


def spots_named(view, name):
    face, _, where = name.partition(" ")
    piles = [WASTE] if "waste" in where else [int(where[-2]) - 1] if where else range(WASTE + 1)
    card = Card.parse(face)
    return {(p, row) for p in piles for row, each in enumerate(pile_of(view, p)) if each == card}


def head_of(view, move):
    return move.source, len(pile_of(view, move.source)) - len(view.lifted(move))


def slips_of(position, name):
    """The losing moves of the card with that name."""
    view = position.view
    moves = [move for move in view.legal_moves() if head_of(view, move) in spots_named(view, name)]
    return [move for move in moves if not can_win(position.play(move))]


def is_true_cause(position, sentence):
    """Whether the card has a slip, and some win does what is said before the card moves so."""
    name, cause = re.fullmatch(rf"{NAME} has to wait: (.*)\.", sentence).groups()
    other, stages = _stages(cause)
    return any(
        _is_in_a_win(position, slip, spots_named(position.view, other), stages)
        for slip in slips_of(position, name)
    )


def _is_in_a_win(start, slip, others, stages):
    waiting, forbidden = head_of(start.view, slip), _landing(start.view, slip)
    pending = [(0, 0, 0, start, waiting, frozenset(others - {waiting}), 0)]
    seen = set()
    while pending and len(seen) < LIMIT:
        *_, position, waiting, others, done = heappop(pending)
        view = position.view
        if not can_win(position):
            continue
        if done == len(stages):
            return True
        for move in [safe] if (safe := safe_move(view)) else neutral_order(view):
            head, onto = head_of(view, move), _landing(view, move)
            if head == waiting and onto == forbidden and not done:
                continue
            after = position.play(move)
            onto_waiting = move.target != HOME and waiting == (
                move.target,
                len(view.columns[move.target]) - 1,
            )
            empties = head[1] == 0 and move.source != WASTE and onto is not None
            reached = done + stages[done](Play(head in others, onto, onto_waiting, empties))
            moved = frozenset(filter(None, (_carried(view, move, spot) for spot in others)))
            still = _carried(view, move, waiting)
            key = (tuple(sorted(after.view.columns)), after.view.waste, reached)
            if key not in seen and (reached or (still and moved)):
                seen.add(key)
                order = (-reached, _disorder(after.view), len(seen))
                heappush(pending, (*order, after, still, moved, reached))
    return False


def _disorder(view):
    """How many cards lie under sequences. Searching by it tries real progress first."""
    return sum(len(pile_of(view, pile)) - len(view.sequence(pile)) for pile in range(WASTE + 1))


def _landing(view, move):
    if move.target == HOME:
        return "home"
    return str(view.top(move.target)) if view.columns[move.target] else None


def _carried(view, move, spot):
    """Where the card at `spot` is after `move`. None once it is home."""
    source, first = head_of(view, move)
    if not spot or spot[0] != source or spot[1] < first:
        return spot
    if move.target == HOME:
        return None
    return move.target, len(view.columns[move.target]) + spot[1] - first
