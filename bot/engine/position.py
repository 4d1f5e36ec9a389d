"""A whole position, hidden cards included, and how a move changes it."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.errors import IllegalMove
from bot.engine.layouts import Layout, Start
from bot.engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from bot.engine.objections import objection
from bot.engine.rules import Rules
from bot.engine.view import View

DEALT_HEIGHT = 7


class Position(NamedTuple):
    """The player's view, and the cards that its `None`s stand for, each pile from the bottom."""

    view: View
    face_down: tuple[tuple[Card, ...], ...]
    unseen_stock: tuple[Card, ...]

    @classmethod
    def deal(cls, rules: Rules, deck: Start) -> "Position":
        """The first position of a game, from 104 cards in dealing order or from a layout."""
        if isinstance(deck, Layout):
            return cls.open(deck.view(rules))
        dealt = [deck[n * DEALT_HEIGHT : (n + 1) * DEALT_HEIGHT] for n in range(COLUMNS)]
        stock = deck[COLUMNS * DEALT_HEIGHT :][::-1]
        columns = tuple(
            tuple(None if row % 2 else card for row, card in enumerate(column)) for column in dealt
        )
        view = View(rules, columns, (None,) * len(stock), (), (0,) * 8)
        return cls(view, tuple(column[1::2] for column in dealt), stock)

    @classmethod
    def open(cls, view: View) -> "Position":
        """The position that `view` shows in full. Raises `ValueError` if a card is hidden."""
        if view.unseen:
            raise ValueError("the view has hidden cards")
        return cls(view, ((),) * len(view.columns), ())

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises `IllegalMove`, naming the rule."""
        if not self.view.allows(move):
            raise IllegalMove(objection(self.view, move))
        return self._draw() if move == DRAW else self._carry(move)

    def play_all(self, moves: Iterable[Move]) -> "Position":
        """The position after all of `moves`. Raises `IllegalMove` at the first illegal one."""
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def step(self, move: Move) -> "Step":
        """As `play`, but keeping this position and the move too."""
        return Step(self, move, self.play(move))

    def _draw(self) -> "Position":
        (rules, columns, stock, waste, foundations), face_down, unseen = self
        if not stock:
            return Position(View(rules, columns, waste[::-1], (), foundations), face_down, ())
        waste = (*waste, stock[-1] or unseen[-1])
        return Position(
            View(rules, columns, stock[:-1], waste, foundations), face_down, unseen[:-1]
        )

    def _carry(self, move: Move) -> "Position":
        view, source = self.view, move.source
        cards = view.lifted(move)
        columns, face_down = list(view.columns), list(self.face_down)
        waste, foundations = view.waste, list(view.foundations)
        if source == WASTE:
            waste = waste[:-1]
        else:
            left = columns[source][: -len(cards)]
            if left and left[-1] is None:
                left = (*left[:-1], face_down[source][-1])
                face_down[source] = face_down[source][:-1]
            columns[source] = left
        if move.target == HOME:
            foundations[foundations.index(cards[0].rank - 1, cards[0].suit * 2)] += 1
        else:
            columns[move.target] += cards
        after = View(view.rules, tuple(columns), view.stock, waste, tuple(foundations))
        return Position(after, tuple(face_down), self.unseen_stock)


class Step(NamedTuple):
    """A move that was played, with the positions on either side of it."""

    before: Position
    move: Move
    after: Position

    @property
    def reveals(self) -> bool:
        """Whether it showed the player a card for the first time."""
        return self.after.view.unseen < self.before.view.unseen
