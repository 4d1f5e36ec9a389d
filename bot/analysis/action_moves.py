"""The real moves that carry out a search's actions. Sequences are rearranged only when needed."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from bot.analysis.board import DRAW_ACTION, LOOSE, Action, SearchState
from bot.engine.cards import FACES, Card
from bot.engine.moves import COLUMNS, DRAW, HOME, STOCK, WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View


def next_move(view: View, action: Action) -> tuple[Move, bool]:
    """The next move towards `action`, and whether it completes it."""
    if action.source == STOCK:
        return DRAW, True
    card = FACES[action.card]
    if _draws_before(view, action):
        return DRAW, False
    source = pile_of(view, action)
    sequence = view.sequence(source)
    if action.target != HOME:
        move = _lift(view, source, sequence)
        return (move, True) if move else (_make_space(view), False)
    if covering := sequence[sequence.index(card) + 1 :]:
        return _lift(view, source, covering) or _make_space(view), False
    return Move(source, HOME), True


def moves_for(position: Position, actions: Iterable[Action]) -> tuple[Move, ...]:
    """The moves for a series of actions, each one accepted by the engine."""
    moves = []
    board = SearchState.all_seeing(position)
    # With redeals, fetching each card as it is needed takes the place of the line's own draws.
    pending = [action for action in actions if board.stock or action != DRAW_ACTION]
    if position.unseen_stock:
        position = position._replace(view=position.view._replace(stock=position.unseen_stock))
    while pending:
        action = pending.pop(_soonest(position.view, board, pending))
        board = board.after(action)
        done = False
        while not done:
            move, done = next_move(position.view, action)
            position = position.play(move)
            moves.append(move)
    return tuple(moves)


def winning_moves(position: Position, win: Iterable[Action]) -> tuple[Move, ...]:
    """As `moves_for`. Raises `AssertionError` unless the engine confirms that they win."""
    moves = moves_for(position, win)
    if not position.play_all(moves).view.is_won:
        raise AssertionError("the search's win did not win the position")
    return moves


def action_of(position: Position, move: Move) -> Action | None:
    """The action that a legal move completes. None if it only rearranges sequences."""
    state = SearchState.all_seeing(position)
    reached = SearchState.all_seeing(position.play(move)).key()
    if reached == state.key():
        return None
    actions = (*state.actions(), DRAW_ACTION)
    return next(action for action in actions if state.after(action).key() == reached)


def actions_of(start: Position, moves: Sequence[Move]) -> tuple[Action, ...]:
    """The actions that a series of legal moves completes."""
    positions = accumulate(moves, Position.play, initial=start)
    return tuple(filter(None, map(action_of, positions, moves)))


def preparations(view: View, action: Action) -> int:
    """How many moves come before the one that completes `action`."""
    if draws := _draws_before(view, action):
        return draws
    move, completes = next_move(view, action)
    if completes:
        return 0
    # A preparing move turns no card, so the hidden ones are not needed.
    return 1 + preparations(Position(view, (), ()).play(move).view, action)


def _draws_before(view: View, action: Action) -> int:
    """With redeals, how many draws bring the action's card to the top of the waste."""
    if action.source != WASTE or view.top(WASTE) == action.card:
        return 0
    return [None, *reversed(view.stock), None, *view.waste].index(FACES[action.card])


def _soonest(view: View, board: SearchState, pending: list[Action]) -> int:
    """Which pending action to do first, so as not to go round the stock for every card."""
    wait = _draws_before(view, pending[0])
    if not wait:
        return 0
    offered = [action for action in board.actions() if action in pending]
    for action in sorted(offered, key=lambda action: _draws_before(view, action)):
        index = pending.index(action)
        if _draws_before(view, action) < wait and _can_follow(board.after(action), pending[:index]):
            return index
    return 0


def _can_follow(board: SearchState, actions: list[Action]) -> bool:
    for action in actions:
        if action not in board.actions():
            return False
        board = board.after(action)
    return True


def pile_of(view: View, action: Action) -> int:
    """Where the action's card is. Of two loose twins, one that is exposed is preferred."""
    if action.source != LOOSE:
        return action.source
    card = FACES[action.card]
    holders = [column for column in range(COLUMNS) if card in _loose_cards(view, column)]
    return min(holders, key=lambda column: view.top(column) != card)


def _loose_cards(view: View, column: int) -> tuple[Card, ...]:
    sequence = view.sequence(column)
    return sequence if _only_fills_space(view, column, sequence) else sequence[1:]


def _only_fills_space(view: View, column: int, sequence: tuple[Card, ...]) -> bool:
    return (
        bool(sequence)
        and len(sequence) == len(view.columns[column])
        and view.rules.fills_space(sequence[0])
    )


def _lift(view: View, source: int, cards: tuple[Card, ...]) -> Move | None:
    """A move of `cards` onto a card, or failing that into a space."""
    if (target := parent_of(view, cards[0])) is not None:
        return Move(source, target)
    if () in view.columns and view.rules.fills_space(cards[0]):
        return Move(source, view.columns.index(()), 0 if source == WASTE else len(cards))
    return None


def parent_of(view: View, card: Card) -> int | None:
    """A column that takes `card`, avoiding one whose last card could soon go home."""
    tops = {column: top for column in range(COLUMNS) if (top := view.top(column))}
    parents = [column for column, top in tops.items() if view.rules.fits(card, top)]
    return min(parents, key=lambda column: _steps_from_home(view, tops[column]), default=None)


def _steps_from_home(view: View, card: Card) -> int:
    """Negative, so that the card with longest to wait sorts first."""
    tops = view.foundations[card.suit * 2 : card.suit * 2 + 2]
    return max(top for top in tops if top < card.rank) - card.rank


def _make_space(view: View) -> Move:
    """Empty a column that the state already counts as a space."""
    return next(
        Move(column, target)
        for column in range(COLUMNS)
        if _only_fills_space(view, column, sequence := view.sequence(column))
        and (target := parent_of(view, sequence[0])) is not None
    )
