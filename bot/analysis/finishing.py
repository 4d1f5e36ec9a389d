"""Whether a deal is decided, and playing it out. Both go by the player's view alone.

A deal is decided when no column hides a card, and a quick simulated player wins it under every one
of many random orders of the cards not yet seen. That is no proof, so Finish keeps checking.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from bot.analysis.action_moves import next_move
from bot.analysis.board import DRAW_ACTION, Action, SearchState
from bot.analysis.player import Player
from bot.analysis.styles import finishing_style
from bot.engine.cards import FACES, Card
from bot.engine.moves import WASTE, Move
from bot.engine.position import Position
from bot.engine.view import View

# Finish is offered if this many games are all won. They are played a few at a time, so that
# other jobs can come between.
GAMES, GAMES_A_BATCH = 40, 2
# An offer is kept on less evidence than it is made on, or chance alone would often withdraw it:
# if the first few games are won, or else if no more than a few of many are lost.
FIRST_GAMES, MANY_GAMES, MOST_LOST = 3, 16, 3
# Finish checks again after this many draws, and sooner if the waste grows.
DRAWS_A_CHECK = 8
# The odds change slowly, so a game with no offer is checked only once in this many turns.
TURNS_A_CHECK = 3


def batches(view: View) -> list[range]:
    """The games that must all be won, by number. None at all while a column hides a card."""
    if view.is_won or any(None in column for column in view.columns):
        return []
    games = GAMES if view.unseen > 1 else 1
    return [range(at, min(at + GAMES_A_BATCH, games)) for at in range(0, games, GAMES_A_BATCH)]


def wins_all(view: View, games: range) -> bool:
    """Whether every game of one of the view's `batches` is won."""
    return all(_Finisher(view).outcomes(view, games))


def is_still_sure(view: View) -> bool:
    """Whether a deal that was decided some moves ago still is."""
    return _Finisher(view).is_still_sure(view)


def play_on(position: Position) -> list[Move]:
    """The moves to the win, or to the draw after which it is no longer sure. There may be none.

    No column may hide a card. A card of the stock is looked at only once it has been drawn.
    """
    finisher, moves = _Finisher(position.view), list[Move]()
    unchecked, waste = DRAWS_A_CHECK, len(position.view.waste)
    while True:
        actions, after = finisher.until_draw(SearchState.blind(position.view))
        if unchecked >= DRAWS_A_CHECK or len(after.waste) > waste or not after.stock:
            if not finisher.is_still_sure(position.view):
                return moves
            unchecked = 0
        for action in [*actions, DRAW_ACTION] if after.stock else actions:
            is_done = False
            while not is_done:
                move, is_done = next_move(position.view, action)
                position = position.play(move)
                moves.append(move)
        if not after.stock:
            return moves
        unchecked, waste = unchecked + 1, len(after.waste)


class _Finisher:
    """The simulated player. It neither wavers nor overlooks a move, so its dice change nothing."""

    def __init__(self, view: View) -> None:
        self._player = Player(view.rules, finishing_style(SearchState.blind(view)))
        self._dice = Random(0)

    def is_still_sure(self, view: View) -> bool:
        if view.unseen <= 1:
            return all(self.outcomes(view, range(1)))
        lost = 0
        for played, is_won in enumerate(self.outcomes(view, range(MANY_GAMES)), 1):
            lost += not is_won
            if lost > MOST_LOST or (played == FIRST_GAMES and not lost):
                break
        return lost <= MOST_LOST

    def outcomes(self, view: View, games: range) -> Iterator[bool]:
        """A game's number seeds its order of the stock, so one view always gets one answer."""
        unseen, start = _unseen_cards(view), self.until_draw(SearchState.blind(view))[1]
        for number in games:
            state = start
            for card in Random(number).sample(unseen, len(unseen)):
                state = self.until_draw(state.after(DRAW_ACTION).turned(WASTE, card))[1]
            yield state.is_won

    def until_draw(self, state: SearchState) -> tuple[list[Action], SearchState]:
        """What it plays before it would draw or has nothing left, and the state then."""
        actions: list[Action] = []
        while True:
            self._player.style = finishing_style(state)
            action = self._player.choose(state, self._dice)
            if action is None or action == DRAW_ACTION:
                return actions, state
            actions.append(action)
            state = state.after(action)


def _unseen_cards(view: View) -> list[Card]:
    left = Counter(FACES * 2)
    for pile, top in enumerate(view.foundations):
        left.subtract(Card.of(rank + 1, pile // 2) for rank in range(top))
    for cards in (*view.columns, view.stock, view.waste):
        left.subtract(filter(None, cards))
    return list(left.elements())
