"""The real moves that carry out a board's actions, shuttling only when an action needs it."""

from collections.abc import Iterable

from bot.analysis.board import LOOSE, Action
from bot.engine.cards import FACES, Card
from bot.engine.moves import COLUMNS, DRAW, HOME, STOCK, WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View


def next_move(view: View, action: Action) -> tuple[Move, bool]:
    """The next move towards `action`, and whether it completes it."""
    if action.source == STOCK:
        return DRAW, True
    card = FACES[action.card]
    if action.source == WASTE and view.top(WASTE) != card:
        return DRAW, False
    source = _holder(view, card) if action.source == LOOSE else action.source
    run = view.run(source)
    if action.target != HOME:
        move = _lift(view, source, run)
        return (move, True) if move else (_make_space(view), False)
    if covering := run[run.index(card) + 1 :]:
        return _lift(view, source, covering) or _make_space(view), False
    return Move(source, HOME), True


def moves_for(position: Position, actions: Iterable[Action]) -> tuple[Move, ...]:
    """The moves for a series of actions, each one accepted by the engine."""
    moves = []
    for action in actions:
        done = False
        while not done:
            move, done = next_move(position.view, action)
            position = position.play(move)
            moves.append(move)
    return tuple(moves)


def draws_to_reach(view: View, card: int) -> int:
    """With redeals, how many draws bring a known card to the top of the waste."""
    return [view.top(WASTE), *reversed(view.stock), None, *view.waste].index(FACES[card])


def _holder(view: View, card: Card) -> int:
    """The column where a loose `card` is, preferring one where it is exposed."""
    holders = [column for column in range(COLUMNS) if card in _loose_cards(view, column)]
    return min(holders, key=lambda column: view.top(column) != card)


def _loose_cards(view: View, column: int) -> tuple[Card, ...]:
    run = view.run(column)
    return run if _only_fills_space(view, column, run) else run[1:]


def _only_fills_space(view: View, column: int, run: tuple[Card, ...]) -> bool:
    return bool(run) and len(run) == len(view.columns[column]) and view.rules.fills_space(run[0])


def _lift(view: View, source: int, cards: tuple[Card, ...]) -> Move | None:
    """A move of `cards` onto a card, or failing that into a space."""
    if (target := _parent(view, cards[0])) is not None:
        return Move(source, target)
    if () in view.columns and view.rules.fills_space(cards[0]):
        return Move(source, view.columns.index(()), 0 if source == WASTE else len(cards))
    return None


def _parent(view: View, card: Card) -> int | None:
    """A column that takes `card`, sparing one whose last card could go home."""
    tops = {column: top for column in range(COLUMNS) if (top := view.top(column))}
    parents = [column for column, top in tops.items() if view.rules.fits(card, top)]
    return min(parents, key=lambda column: _steps_from_home(view, tops[column]), default=None)


def _steps_from_home(view: View, card: Card) -> int:
    """Negative, so that the card with longest to wait sorts first."""
    tops = view.foundations[card.suit * 2 : card.suit * 2 + 2]
    return max(top for top in tops if top < card.rank) - card.rank


def _make_space(view: View) -> Move:
    """Empty a column that the board already counts as a space."""
    return next(
        Move(column, target)
        for column in range(COLUMNS)
        if _only_fills_space(view, column, run := view.run(column))
        and (target := _parent(view, run[0])) is not None
    )
