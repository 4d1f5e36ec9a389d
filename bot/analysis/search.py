"""A best-first search of boards that, given time, tries them all."""

from collections.abc import Iterator
from enum import StrEnum
from heapq import heappop, heappush
from typing import NamedTuple

from bot.analysis.board import DRAW_ACTION, Action, Board
from bot.analysis.judgement import Judge, Weights

# Boards that one search may remember, at about 400 bytes each.
BOARD_LIMIT = 400_000


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    verdict: Verdict
    actions: tuple[Action, ...] = ()


_Trail = tuple[Action, "_Trail"] | None
_Entry = tuple[float, int, Board, Action, _Trail]
"""A board waiting its turn: its cost, its age, the board and action that make it, and the rest."""


def explore(start: Board, weights: Weights) -> Iterator[Finding | None]:
    """Yield None after each small piece of work, and at last the finding.

    Boards compare fairly only at the same point in the game, so each point has its own queue,
    and the queues take turns.
    """
    if start.is_won:
        yield Finding(Verdict.WON)
        return
    score = Judge(start.setting.rules, weights).score
    queues: list[list[_Entry]] = [[] for _ in range(_stage(start) + 1)]
    seen = {start.key()}

    def expand(board: Board, trail: _Trail) -> None:
        for action in _options(board):
            after = board.after(action)
            if (key := after.key()) not in seen:
                seen.add(key)
                heappush(queues[_stage(after)], (-score(after), -len(seen), board, action, trail))

    expand(start, None)
    while any(queues):
        for queue in reversed(queues):
            if queue:
                _, _, before, action, trail = heappop(queue)
                board = before.after(action)
                if board.is_won:
                    yield Finding(Verdict.WON, _unwound((action, trail)))
                    return
                expand(board, (action, trail))
        if len(seen) > BOARD_LIMIT:
            yield Finding(Verdict.UNKNOWN)
            return
        yield None
    yield Finding(Verdict.LOST)


def _stage(board: Board) -> int:
    return len(board.stock) + len(board.waste) * (not board.stock and board.setting.rules.redeals)


def _options(board: Board) -> list[Action]:
    actions = board.choices()
    if board.stock and not (actions and board.is_safe(actions[0])):
        actions.append(DRAW_ACTION)
    return actions


def _unwound(trail: _Trail) -> tuple[Action, ...]:
    actions = []
    while trail:
        action, trail = trail
        actions.append(action)
    return tuple(reversed(actions))
