"""Simulated puzzle players. They are models: none was fitted to how people play.

A player sees a move's trouble only if it comes within so many moves, and now and then does not look
at all. Among the moves that look sound, it follows the rules of thumb.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from bot.analysis.novice import novice_move
from bot.analysis.puzzles.measures import LIVES
from bot.analysis.puzzles.tree import Node, Tree
from bot.engine.moves import Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.shortcuts import automatic_moves
from bot.engine.view import View

# After this many moves that stood, a player who is going round in circles gives up.
PATIENCE = 200


class Model(NamedTuple):
    sight: int
    """It sees that a move loses if every line after it is stuck within this many actions."""
    care: float
    """The chance that it looks ahead at a move before playing it."""


MODELS = (Model(0, 0), Model(3, 0.7), Model(6, 0.85), Model(10, 0.92), Model(16, 0.97))
"""Weakest first."""


class Explored:
    """One puzzle, with what each move leads to worked out once for all players."""

    def __init__(self, start: View) -> None:
        self.start, self._tree = start, Tree()
        self._after, self._moves = cache(self._play), cache(neutral_order)
        self._lasts = cache(self._longest_line)

    def slips(self, model: Model, rng: Random) -> int:
        """The slips of one attempt. `LIVES` means that it was not solved."""
        view, seen, slipped = self.start, {self.start}, set[View]()
        for _turn in range(PATIENCE):
            reached, node = self._after(view, self._choose(model, view, seen, slipped, rng))
            if node.is_plain:
                return len(slipped)
            if node.can_win:
                seen.add(view := reached)
                continue
            slipped.add(reached)
            if len(slipped) == LIVES:
                break
        return LIVES

    def _choose(
        self, model: Model, view: View, seen: set[View], slipped: set[View], rng: Random
    ) -> Move:
        def looks_sound(move: Move) -> bool:
            node = self._after(view, move)[1]
            return node.can_win or rng.random() >= model.care or self._lasts(node) > model.sight

        untried = [move for move in self._moves(view) if self._after(view, move)[0] not in slipped]
        sound = [move for move in untried if looks_sound(move)]
        new = [move for move in sound if self._after(view, move)[0] not in seen] or sound
        natural = novice_move(view, rng)
        return natural if natural in new else rng.choice(new)

    def _play(self, view: View, move: Move) -> tuple[View, Node]:
        position = Position.open(view).play(move)
        reached = position.play_all(automatic_moves(position)).view
        return reached, self._tree.at(reached)

    def _longest_line(self, lost: Node) -> int:
        return max((1 + self._lasts(child) for child in lost.children), default=0)
