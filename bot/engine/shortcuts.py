"""Several moves for one press. Each is chosen from the player's view alone."""

from collections.abc import Callable, Iterator
from itertools import count

from bot.engine.cards import ACE, FACES, Card
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View

# How many positions `finishing_moves` may try: it runs after each move once no card is hidden.
FINISH_LIMIT = 150


def is_safe_home(view: View, card: Card) -> bool:
    """Whether sending `card` home can never cost a win.

    Its twin must not need the same foundation, and nothing that could be built on it may still
    be out. An Ace never needs a card to rest on, so it does not count.
    """
    if view.foundations[card.suit * 2 + 1] < card.rank - 1:
        return False
    below = card.rank - 1
    return below <= ACE or all(
        view.foundations[child.suit * 2 + 1] >= below
        for child in FACES[below - 1 :: 13]
        if view.rules.fits(child, card)
    )


def home_moves(view: View) -> dict[Move, Card]:
    """Every legal move home, with the card that it sends."""
    tops = ((pile, view.top(pile)) for pile in range(WASTE + 1))
    return {Move(pile, HOME): card for pile, card in tops if card and view.goes_home(card)}


def safe_move(view: View) -> Move | None:
    """The first move home that `is_safe_home` allows, if there is one."""
    return next((move for move, card in home_moves(view).items() if is_safe_home(view, card)), None)


def undisputed_home_move(view: View) -> Move | None:
    """A move home, unless twins compete for one foundation: that choice is the player's."""
    moves = home_moves(view)
    cards = list(moves.values())
    for move, card in moves.items():
        pair = view.foundations[card.suit * 2 : card.suit * 2 + 2]
        if cards.count(card) <= pair.count(card.rank - 1):
            return move
    return None


def automatic_moves(position: Position) -> list[Move]:
    """Each `safe_move` in turn, until none is left. The list may be empty."""
    return list(_follow(position, safe_move))


def send_all_home(position: Position) -> list[Move]:
    """Moves home, safe or not, until none is left but a choice between twins."""
    return list(_follow(position, undisputed_home_move))


def draw_until_playable(position: Position) -> list[Move]:
    """The draws up to a waste card with a move, the stock's end, or one full round of redeals."""
    view = position.view
    most = len(view.stock)
    if view.rules.redeals and view.waste:
        most += len(view.waste) + 1
    for drawn in range(1, most + 1):
        position = position.play(DRAW)
        if position.view.moves_from(WASTE):
            return [DRAW] * drawn
    return [DRAW] * most


def draw_until_choice(position: Position) -> list[Move]:
    """As `draw_until_playable`, but go on if the card goes safely home and adds no new move."""
    passed_over = _options(position.view)
    line: list[Move] = []
    while draws := draw_until_playable(position):
        position = position.play_all(draws)
        automatic = automatic_moves(position)
        position = position.play_all(automatic)
        line += draws + automatic
        if not automatic or not _options(position.view) <= passed_over:
            break
    return line


def finishing_moves(view: View) -> list[Move] | None:
    """Moves that win by drawing, playing the waste and sending cards home.

    None if a card is still hidden, the game is already won, or a short search finds no such win.
    """
    if view.unseen or view.is_won:
        return None
    tried = count(1)
    seen: set[View] = set()
    pending: list[tuple[Position, tuple[Move, ...]]] = [(Position.open(view), ())]
    while pending and next(tried) <= FINISH_LIMIT:
        position, line = pending.pop()
        if position.view.is_won:
            return list(line)
        for moves in reversed(_ways_forward(position.view)):
            after = position.play_all(moves)
            if after.view not in seen:
                seen.add(after.view)
                pending.append((after, (*line, *moves)))
    return None


def _ways_forward(view: View) -> list[list[Move]]:
    if safe := safe_move(view):
        return [[safe]]
    homeward = home_moves(view)
    if homeward:
        # Only the choice between twins can matter, so branch on the lowest card alone.
        lowest = min(homeward.values(), key=lambda card: card.rank)
        return [[move] for move, card in homeward.items() if card == lowest]
    if view.rules.redeals:
        upcoming = [*reversed(view.stock), None, *view.waste]
        for draws, card in enumerate(upcoming, 1):
            if card and view.goes_home(card):
                return [[DRAW] * draws]
    return [[move] for move in view.moves_from(WASTE)[:2]]


def _options(view: View) -> set[tuple[Move, tuple[Card, ...]]]:
    return {(move, view.lifted(move)) for move in view.legal_moves()}


def _follow(position: Position, choose: Callable[[View], Move | None]) -> Iterator[Move]:
    while move := choose(position.view):
        yield move
        position = position.play(move)
