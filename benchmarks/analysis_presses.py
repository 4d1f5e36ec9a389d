"""How a given winning game fits the buttons: its moves that have one, and its presses."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.chat.screens.controls import MOVE_BUTTONS
from bot.engine.moves import DRAW, Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.shortcuts import (
    automatic_moves,
    draw_until_choice,
    finishing_moves,
    safe_move,
    send_all_home,
)
from bot.engine.view import View

# A move with no button takes More…, a tap to open its menu, and the choice.
MENU_PRESSES = 3


def has_button(view: View, move: Move) -> bool:
    return move == DRAW or move in neutral_order(view)[:MOVE_BUTTONS]


def buttons_found(start: Position, moves: Sequence[Move]) -> list[bool]:
    """For each card move that is not automatic, whether it has a button."""
    views = (position.view for position in accumulate(moves, Position.play, initial=start))
    return [
        has_button(view, move)
        for view, move in zip(views, moves, strict=False)
        if move not in (DRAW, safe_move(view))
    ]


def fewest_presses(start: Position, moves: Sequence[Move]) -> list[tuple[int, Position]]:
    """The turns that follow a game in the fewest presses: each one's presses, and where it leads.

    A turn is a move or a shortcut, then the automatic moves. It must land on the game's path, so
    `moves` must play each automatic move as it arises, as hints do.
    """
    path = list(accumulate(moves, Position.play, initial=start))
    step_of = {position: step for step, position in enumerate(path)}
    best: dict[int, list[tuple[int, Position]]] = {len(moves): []}
    for step in reversed(range(len(moves))):
        ways = (
            [(presses, after), *best[step_of[after]]]
            for presses, after in _presses(path[step], moves[step])
            if step_of.get(after, -1) > step
        )
        best[step] = min(ways, key=total_presses)
    return best[0]


def total_presses(turns: Sequence[tuple[int, Position]]) -> int:
    return sum(presses for presses, _ in turns)


def _presses(position: Position, move: Move) -> Iterator[tuple[int, Position]]:
    """Each way on from `position`: how many presses it takes, and where it leads."""
    shortcuts = draw_until_choice(position), send_all_home(position), finishing_moves(position.view)
    by_hand = 1 if has_button(position.view, move) else MENU_PRESSES
    for presses, moves in ((by_hand, [move]), *((1, each) for each in shortcuts)):
        if moves:
            after = position.play_all(moves)
            yield presses, after.play_all(automatic_moves(after))
