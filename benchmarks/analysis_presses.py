"""The fewest button presses that follow a given winning game."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.shortcuts import (
    automatic_moves,
    draw_until_choice,
    finishing_moves,
    send_all_home,
)


def fewest_presses(start: Position, moves: Sequence[Move]) -> int:
    """A press is a move or a shortcut, then the automatic moves. It must land on the game's path.

    `moves` must play each automatic move as it arises, as hints do.
    """
    path = list(accumulate(moves, Position.play, initial=start))
    turn_of = {position: turn for turn, position in enumerate(path)}
    presses_left = {len(moves): 0}
    for turn in reversed(range(len(moves))):
        landings = (turn_of.get(after, -1) for after in _presses(path[turn], moves[turn]))
        presses_left[turn] = 1 + min(presses_left[later] for later in landings if later > turn)
    return presses_left[0]


def _presses(position: Position, move: Move) -> Iterator[Position]:
    shortcuts = draw_until_choice(position), send_all_home(position)
    for moves in ([move], *shortcuts, finishing_moves(position.view)):
        if moves:
            after = position.play_all(moves)
            yield after.play_all(automatic_moves(after))
