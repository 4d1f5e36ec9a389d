"""What becomes of a lost puzzle: which card is stuck, and the line that shows it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.analysis.action_moves import moves_for
from bot.analysis.board import Action, SearchState
from bot.analysis.puzzles.clashes import TableCard
from bot.analysis.puzzles.tree import Node, Tree, most_natural_first
from bot.engine.cards import FACES, Card
from bot.engine.moves import HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.shortcuts import is_safe_home
from bot.engine.view import View
from bot.language import _, ngettext


class Stuck(NamedTuple):
    """A card, and a higher one above it that never moves."""

    card: TableCard
    cover: Card


class DeadEnd(NamedTuple):
    turns: tuple[tuple[Move, ...], ...]
    """The slip, and the best play after it. Each is a move by hand, then the safe moves home."""
    stuck: Stuck


def stuck_for_good(lost: Node) -> Stuck | None:
    """The lowest card that lies under a higher one which no series of moves can shift."""
    return _stuck(each.state for each in lost.reachable())


def why_lost(lost: Node) -> str:
    """One sentence in the current language."""
    if not (stuck := stuck_for_good(lost)):
        return ngettext(
            "However the game went on, at least {n} card would never get home.",
            "However the game went on, at least {n} cards would never get home.",
            min(each.state.cards_out for each in lost.reachable()),
        )
    (card, pile, _row), cover = stuck
    if pile == WASTE:
        # Translators: {card} and {cover} are cards, such as 9♣ and K♠.
        return _("{card} would be stuck under {cover} in the waste.", card=card, cover=cover)
    # Translators: {card} and {cover} are cards, such as 9♣ and K♠.
    return _(
        "{card} would be stuck under {cover} in column {column}.",
        card=card,
        cover=cover,
        column=pile + 1,
    )


def dead_end(view: View, slip: Move) -> DeadEnd:
    """`slip`, played on so as to get as many cards home as can be.

    Raises `IllegalMove`, and `ValueError` if the move keeps the win.
    """
    tree, start = Tree(), Position.open(view)
    after = start.play(slip)
    lost = tree.at(after.view)
    if lost.can_win:
        raise ValueError("that move is no slip")
    moves = moves_for(after, _best_play(tree, SearchState.blind(after.view)))
    stuck = stuck_for_good(lost) or _stuck([SearchState.blind(after.play_all(moves).view)])
    assert stuck, "a table on which no card covers a lower one can be won"
    return DeadEnd(_in_turns(start, (slip, *moves)), stuck)


def _stuck(states: Iterable[SearchState]) -> Stuck | None:
    piles = zip(*((*state.columns, state.waste) for state in states), strict=True)
    found = [
        Stuck(TableCard(FACES[card], pile, row), FACES[left[-1]])
        for pile, left in enumerate(min(versions, key=len) for versions in piles)
        for row, card in enumerate(left[:-1])
        if FACES[card].rank < FACES[left[-1]].rank
    ]

    def order(each: Stuck) -> tuple[int, bool]:
        return each.card.card.rank, each.card.card.suit != each.cover.suit

    return min(found, key=order, default=None)


def _best_play(tree: Tree, state: SearchState) -> Iterator[Action]:
    @cache
    def fewest_out(node: Node) -> int:
        return min(map(fewest_out, node.children), default=node.state.cards_out)

    while actions := most_natural_first(state, state.choices()):
        left = [fewest_out(tree.node(state.after(each))) for each in actions]
        action = actions[left.index(min(left))]
        yield action
        state = state.after(action)


def _in_turns(position: Position, moves: Iterable[Move]) -> tuple[tuple[Move, ...], ...]:
    turns: list[tuple[Move, ...]] = []
    for move in moves:
        view = position.view
        if turns and move.target == HOME and is_safe_home(view, view.lifted(move)[0]):
            turns[-1] += (move,)
        else:
            turns.append((move,))
        position = position.play(move)
    return tuple(turns)
