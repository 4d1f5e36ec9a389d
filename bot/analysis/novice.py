"""A simulated newcomer, who follows rules of thumb on real moves and never looks ahead.

It shares no scoring with the players who build deals, so it is an independent check on them.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from random import Random

from bot.engine.cards import Card
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.shortcuts import safe_move
from bot.engine.view import View

OVERSIGHT = 0.1
# A card is low if it is at most this many ranks above the lowest foundation.
LOW_CARD_LEAD = 2


class Rule(IntEnum):
    """The rules of thumb, in the order in which they are tried."""

    LOW_CARD_HOME = auto()
    TURN_A_CARD_UP = auto()
    PLAY_THE_WASTE = auto()
    MOVE_A_WHOLE_SEQUENCE = auto()
    ANY_CARD_HOME = auto()
    FILL_AN_EMPTY_COLUMN = auto()
    FREE_A_CARD_FOR_HOME = auto()


def novice_move(view: View, rng: Random, oversight: float = OVERSIGHT) -> Move | None:
    """A move by the first rule that applies, else a draw, else None.

    Each move is overlooked with the chance `oversight`. With nothing to draw and no move
    noticed, the player looks again. Moves that follow the same rule are equally likely.
    """
    options = list(_options(view))
    noticed = [option for option in options if rng.random() >= oversight]
    if not noticed and view.can_draw:
        return DRAW
    if not options:
        return None
    first = min(rule for rule, _ in noticed or options)
    return rng.choice([move for rule, move in noticed or options if rule is first])


def novice_wins(position: Position, rng: Random) -> bool:
    """Whether it wins one game, with automatic moves on and no undo."""
    draws = 0
    while move := safe_move(position.view) or novice_move(position.view, rng):
        position = position.play(move)
        draws = draws + 1 if move == DRAW else 0
        # With redeals, it gives up after going twice through the stock without a move.
        if draws > 2 * (len(position.view.stock) + len(position.view.waste) + 1):
            break
    return position.view.is_won


def _options(view: View) -> Iterator[tuple[Rule, Move]]:
    for move in view.legal_moves():
        if move != DRAW and (rule := rule_for(view, move)):
            yield rule, move


def rule_for(view: View, move: Move) -> Rule | None:
    """The first rule that calls for `move`; None if it only shifts cards about."""
    cards = view.lifted(move)
    if move.target == HOME and _is_low(view, cards[0]):
        return Rule.LOW_CARD_HOME
    to_empty = move.target != HOME and not view.columns[move.target]
    if move.source == WASTE:
        return Rule.FILL_AN_EMPTY_COLUMN if to_empty else Rule.PLAY_THE_WASTE
    left = view.columns[move.source][: -len(cards)]
    bared = left[-1] if left else None
    if left and bared is None:
        return Rule.TURN_A_CARD_UP
    if move.target == HOME:
        return Rule.ANY_CARD_HOME
    if bared and view.rules.fits(cards[0], bared):
        return Rule.FREE_A_CARD_FOR_HOME if view.goes_home(bared) else None
    if to_empty:
        return Rule.FILL_AN_EMPTY_COLUMN if left else None
    covered = view.top(move.target)
    # A sequence that was moved to a space to free a card must not go straight back onto that card.
    return None if not left and covered and view.goes_home(covered) else Rule.MOVE_A_WHOLE_SEQUENCE


def _is_low(view: View, card: Card) -> bool:
    return card.rank <= min(view.foundations) + LOW_CARD_LEAD
