"""Why a hint is worth following, in one sentence."""

from bot.analysis.board import DRAW_ACTION, LOOSE, UNSEEN, Action, SearchState
from bot.engine.cards import FACES
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.view import View

SAFE = "No other card needs it, so it is safe to send home."
WON = "Every card is home, so nothing is left to do."
NOTHING_LEFT = (
    "Nothing useful is left: no series of moves turns a card, sends one home "
    "or plays from the waste."
)


def reason_for(view: View, board: SearchState, action: Action, move: Move, completes: bool) -> str:
    """Why to play `move`, which completes `action` or prepares for it."""
    if action is DRAW_ACTION:
        if any(legal != DRAW for legal in view.legal_moves()):
            return "The moves on the table gain little for now, so see the next card."
        return "Nothing on the table can move, so see the next card."
    if completes:
        return _gain(view, board, action, move)
    card = FACES[action.card]
    if move == DRAW:
        return f"{card} can be played when it comes round again."
    if action.target != HOME:
        return f"It empties a column, which makes room for {card}."
    if view.lifted(move) == view.columns[move.source]:
        return f"It empties a column, which helps to free {card} to go home."
    return f"It uncovers {card}, which can then go home."


def _gain(view: View, board: SearchState, action: Action, move: Move) -> str:
    after = board.after(action)
    if move.source != WASTE:
        left = view.columns[move.source][: -len(view.lifted(move))]
        if not left:
            return f"It empties column {move.source + 1}."
        if left[-1] is None:
            return f"It turns up a face-down card in column {move.source + 1}."
    if opening := _opening(board, after):
        card = FACES[opening.card]
        return f"It lets {card} {'go home' if opening.target == HOME else 'move'} next."
    if action.source == WASTE:
        if action.target == HOME:
            return "It is one more card home, and one fewer in the waste."
        if board.stock:
            return "It keeps the card in play, where the next draw would bury it."
        return "It is one card fewer to clear from the waste."
    if action.source == LOOSE:
        return "It is one more card home, and frees the card beneath to be built on."
    column = board.columns[action.source]
    goal = "the face-down card below" if UNSEEN in column else "emptying the column"
    return f"It uncovers {FACES[column[-2]]}, a step towards {goal}."


def _opening(board: SearchState, after: SearchState) -> Action | None:
    """An action that has become possible, preferring one that goes home."""
    before = {(action.card, action.target) for action in board.actions()}
    new = [action for action in after.actions() if (action.card, action.target) not in before]
    return min(new, key=lambda action: action.target != HOME, default=None)
