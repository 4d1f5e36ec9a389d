"""Why a hint is worth following, in one sentence of the current language."""

from collections.abc import Callable

from bot.analysis.action_moves import next_move, parent_of, pile_of
from bot.analysis.board import DRAW_ACTION, LOOSE, UNSEEN, Action, SearchState
from bot.engine.cards import FACES
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View
from bot.engine.wording import twin_name
from bot.language import N_, _

# Translators: follows a suggested move. "It" is the card that the move sends home.
SAFE = N_("No other card needs it, so it is safe to send home.")
WON = N_("Every card is home, so nothing is left to do.")
NOTHING_LEFT = N_(
    "Nothing useful is left: no series of moves turns a card, sends one home "
    "or plays from the waste."
)


def reason_for(
    view: View,
    board: SearchState,
    action: Action,
    move: Move,
    completes: bool,
    may_name: Callable[[Action], bool] = lambda _action: True,
) -> str:
    """Why to play `move`, which completes `action` or prepares for it.

    An action that `action` makes possible is named only if `may_name` allows it. A later move is
    named with its twin and its target, since the other twin or another target may lose.
    """
    if action is DRAW_ACTION:
        if any(legal != DRAW for legal in view.legal_moves()):
            return _("The moves on the table gain little for now, so see the next card.")
        return _("Nothing on the table can move, so see the next card.")
    if completes:
        return _gain(view, board, action, move, may_name)
    if move == DRAW:
        return _when_it_comes_round(view, action)
    card = twin_name(view, FACES[action.card], pile_of(view, action))
    if action.target != HOME:
        # Translators: follows a suggested move. Here and below, "It" is that move.
        return _("It empties a column, which makes room for {card}.", card=card)
    if view.lifted(move) == view.columns[move.source]:
        return _("It empties a column, which helps to free {card} to go home.", card=card)
    return _("It uncovers {card}, which can then go home.", card=card)


def _gain(
    view: View, board: SearchState, action: Action, move: Move, may_name: Callable[[Action], bool]
) -> str:
    if move.source != WASTE:
        left = view.columns[move.source][: -len(view.lifted(move))]
        if not left:
            return _("It empties column {column}.", column=move.source + 1)
        if left[-1] is None:
            return _("It turns up a face-down card in column {column}.", column=move.source + 1)
    # The move turns no card, so the hidden ones are not needed.
    then = Position(view, (), ()).play(move).view
    for opened in filter(may_name, _opened(board, board.after(action))):
        following, completes = next_move(then, opened)
        if completes:
            return _lets(then, following)
    if action.source == WASTE:
        if action.target == HOME:
            return _("It is one more card home, and one fewer in the waste.")
        if board.stock:
            return _("It keeps the card in play, where the next draw would bury it.")
        return _("It is one card fewer to clear from the waste.")
    if action.source == LOOSE:
        return _("It is one more card home, and frees the card beneath to be built on.")
    column = board.columns[action.source]
    card = FACES[column[-2]]
    if UNSEEN in column:
        return _("It uncovers {card}, a step towards the face-down card below.", card=card)
    return _("It uncovers {card}, a step towards emptying the column.", card=card)


def _opened(board: SearchState, after: SearchState) -> list[Action]:
    """The actions that have become possible, those that go home first."""
    before = {(action.card, action.target) for action in board.actions()}
    new = [action for action in after.actions() if (action.card, action.target) not in before]
    return sorted(new, key=lambda action: action.target != HOME)


def _lets(view: View, move: Move) -> str:
    card = twin_name(view, view.lifted(move)[0], move.source)
    if move.target == HOME:
        return _("It lets {card} go home next.", card=card)
    if onto := view.top(move.target):
        return _("It lets {card} move onto {onto} next.", card=card, onto=onto)
    return _("It lets {card} move to an empty column next.", card=card)


def _when_it_comes_round(view: View, action: Action) -> str:
    card = FACES[action.card]
    if action.target == HOME:
        # Translators: here and below, the player is to draw until {card} is on the waste again.
        return _("{card} can go home when it comes round again.", card=card)
    if (column := parent_of(view, card)) is not None:
        onto = view.top(column)
        return _("{card} can go onto {onto} when it comes round again.", card=card, onto=onto)
    return _("{card} can take an empty column when it comes round again.", card=card)
