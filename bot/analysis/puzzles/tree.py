"""An exact search of an endgame that has no stock and no hidden card."""

import math
from collections.abc import Iterator
from functools import cached_property

from bot.analysis.board import Action, Key, SearchState
from bot.engine.moves import HOME
from bot.engine.view import View


class TooLarge(Exception):
    """The search needs more states or positions than it is allowed."""


class Tree:
    """The states met in one endgame. Each is worked out once, and only when it is asked for."""

    def __init__(self, limit: float = math.inf) -> None:
        self.limit = limit
        self._nodes: dict[Key, Node] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def at(self, view: View) -> "Node":
        return self.node(SearchState.blind(view))

    def node(self, state: SearchState) -> "Node":
        """The node for `state` once its safe moves home are made. Raises `TooLarge`."""
        while len(actions := state.choices()) == 1 and state.is_safe(actions[0]):
            state = state.after(actions[0])
        key = state.key()
        if key not in self._nodes:
            if len(self._nodes) >= self.limit:
                raise TooLarge
            self._nodes[key] = Node(self, state, actions)
        return self._nodes[key]


class Node:
    """A state with no safe move home. No series of actions returns to it."""

    def __init__(self, tree: Tree, state: SearchState, actions: list[Action]) -> None:
        self._tree, self.state = tree, state
        # Trying moves home first finds a win sooner.
        self.actions = sorted(actions, key=lambda action: action.target != HOME)
        self._children: dict[Action, Node] = {}

    def after(self, action: Action) -> "Node":
        if action not in self._children:
            self._children[action] = self._tree.node(self.state.after(action))
        return self._children[action]

    @property
    def children(self) -> Iterator["Node"]:
        return map(self.after, self.actions)

    @property
    def obvious_actions(self) -> list[Action]:
        """The actions that send a card home or, if there are none, all of them."""
        return [action for action in self.actions if action.target == HOME] or self.actions

    @cached_property
    def can_win(self) -> bool:
        return self.state.is_won or any(child.can_win for child in self.children)

    @cached_property
    def is_plain(self) -> bool:
        """Whether every series of obvious actions wins, so that no real decision is left."""
        if not self.actions:
            return self.state.is_won
        return all(self.after(action).is_plain for action in self.obvious_actions)

    @cached_property
    def distance(self) -> float:
        """The fewest actions after which the rest is plain. Infinite if there is no win."""
        if not self.can_win:
            return math.inf
        return 0 if self.is_plain else 1 + min(child.distance for child in self.children)

    def reachable(self) -> set["Node"]:
        """This node and every node that can follow it."""
        found, pending = {self}, [self]
        while pending:
            new = set(pending.pop().children) - found
            found |= new
            pending += new
        return found
