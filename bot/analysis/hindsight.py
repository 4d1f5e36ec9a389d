"""What a review's better move achieves, and whether the player could have known."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.analysis.action_moves import action_of, actions_of, next_move
from bot.analysis.board import DRAW_ACTION, Action, SearchState
from bot.analysis.hints import hint_prefers
from bot.analysis.reasons import reason_for
from bot.engine.cards import Card
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.view import View
from bot.engine.wording import twin_name
from bot.language import _


class Hindsight(NamedTuple):
    """Two sentences in the current language."""

    achievement: str
    foresight: str
    """Whether the cards in sight told the two moves apart. Empty if the player had stopped."""


def hindsight(record: Record, at: int, win: Sequence[Move]) -> Hindsight:
    """For the first move of `win`, which wins from the position after `at` moves of `record`."""
    position = record.start.play_all(record.moves[:at])
    played = record.moves[at] if at < len(record.moves) else None
    told = _foresight(position, win, played) if played else ""
    return Hindsight(_achievement(position, win, played), told)


def _achievement(position: Position, win: Sequence[Move], played: Move | None) -> str:
    view = position.view
    if played and (kept := _kept(position, win, played)):
        return kept
    action = _first_action(position, win)
    if action is DRAW_ACTION:
        drawn = position.play_all(win[: win.index(DRAW) + 1]).view.top(WASTE)
        # Translators: here and below, "It" is the move that would have kept the win.
        return _("It brings up {card}.", card=drawn)
    completes = next_move(view, action) == (win[0], True)
    board, second = SearchState.blind(view), actions_of(position, win)[1:2]
    return reason_for(view, board, action, win[0], completes, lambda named: named in second)


def _foresight(position: Position, win: Sequence[Move], played: Move) -> str:
    view = position.view
    if not view.unseen:
        return _("Every card had been seen, so it could be worked out.")
    if hint_prefers(view, _first_action(position, win), _first_action(position, [played])):
        return _("It could be told from the cards in sight: a hint, seeing only those, prefers it.")
    return _("That was luck: on the cards in sight, a hint rates your move at least as highly.")


def _first_action(position: Position, moves: Sequence[Move]) -> Action:
    """As the player knew the table: while the stock holds an unseen card, a draw is an action."""
    is_stock_unseen = None in position.view.stock
    for move in moves:
        if move == DRAW and is_stock_unseen:
            break
        if action := action_of(position, move):
            return action
        position = position.play(move)
    return DRAW_ACTION


def _kept(position: Position, win: Sequence[Move], played: Move) -> str | None:
    """What `win` does with the place that `played` used up, if it gives it to another card."""
    view = position.view
    column = played.source if played.target == HOME else played.target
    if played == DRAW or column == WASTE:
        return None
    landing = _first_to_land(position, win, column)
    if not landing:
        return None
    card, pile = landing
    if card == view.lifted(played)[0]:
        return None
    name = twin_name(view, card, pile)
    if onto := view.top(column):
        return _("It leaves {onto} free for {card}.", onto=onto, card=name)
    return _("It leaves the empty column for {card}.", card=name)


def _first_to_land(position: Position, win: Sequence[Move], column: int) -> tuple[Card, int] | None:
    """A card and its pile, for the card that now ends `column` or else for any empty column.

    None if it can't be told from a twin that is in sight now.
    """
    start = position.view
    place = start.columns[column]
    for number, move in enumerate(win):
        view = position.view
        if place and move.source == column:
            return None
        if _lands(view, move, column if place else None):
            card = view.lifted(move)[0]
            piles = [n for n, pile in enumerate((*start.columns, start.waste)) if card in pile]
            return (card, move.source) if number and (move.source in piles or not piles) else None
        position = position.play(move)
    return None


def _lands(view: View, move: Move, column: int | None) -> bool:
    if move == DRAW or move.target == HOME:
        return False
    return not view.columns[move.target] if column is None else move.target == column
