"""How hard a puzzle is for players who do not work it out."""

from collections.abc import Sequence
from functools import cache
from random import Random

from bot.analysis.novice import novice_move
from bot.analysis.puzzles.tree import Node, Tree
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.shortcuts import automatic_moves
from bot.engine.view import View

LIVES = 3


def random_play_wins(node: Node, rng: Random) -> bool:
    """Whether one game of actions picked at random is won."""
    while node.actions and not node.is_in_order:
        node = node.after(rng.choice(node.actions))
    return node.is_in_order


def risks(start: Node) -> list[bool]:
    """For each step of the most natural win, whether some action would lose."""
    risky = []
    node = start
    while not node.is_plain:
        winning = [child for child in node.children if child.can_win]
        risky.append(len(winning) < len(node.actions))
        node = winning[0]
    return risky


def guessing_chance(start: Node) -> float:
    """The exact chance that actions picked at random solve it, with no slip made twice."""

    @cache
    def chance(node: Node, lives: int) -> float:
        if node.is_plain:
            return 1
        good = [child for child in node.children if child.can_win]
        total, all_slips = 0.0, 1.0
        for slips in range(min(lives, len(node.actions) - len(good) + 1)):
            untried = len(node.actions) - slips
            total += all_slips * sum(chance(child, lives - slips) for child in good) / untried
            all_slips *= 1 - len(good) / untried
        return total

    return chance(start, LIVES)


def novice_solves(tree: Tree, view: View, rng: Random) -> bool:
    """Whether the rule-of-thumb player gets through one attempt without a slip."""
    while (node := tree.at(view)).can_win and not node.is_plain:
        if not (move := novice_move(view, rng)):
            return False
        position = Position.open(view).play(move)
        view = position.play_all(automatic_moves(position)).view
    return node.can_win


def decisions(tree: Tree, start: View, turns: Sequence[Sequence[Move]]) -> int:
    """At how many turns of a solution some move would be a slip."""
    position, found = Position.open(start), 0
    for turn in turns:
        moves = position.view.legal_moves()
        found += not all(tree.at(position.play(move).view).can_win for move in moves)
        position = position.play_all(turn)
    return found
