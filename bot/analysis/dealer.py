"""Drafts of a deal, whose hidden cards are named only as blind builders turn them up.

The face-up cards are a plain shuffle. Each hidden one is the most welcome of a few sampled.
"""

from collections import Counter
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.analysis.board import DRAW_ACTION, Action, SearchState, wanted_home
from bot.analysis.judgement import MIDDLE_RANK
from bot.analysis.player import Player, opening, place_in_deck, turning_pile
from bot.analysis.styles import BUILDERS
from bot.engine.cards import FACES, KING, Card
from bot.engine.decks import DECK_SIZE, Deck, shuffled_deck
from bot.engine.moves import COLUMNS, WASTE
from bot.engine.position import DEALT_HEIGHT
from bot.engine.rules import Rules

STOCK_START = COLUMNS * DEALT_HEIGHT
_FACE_DOWN = [place for place in range(STOCK_START) if place % DEALT_HEIGHT % 2]

# What makes a card welcome, in the units of a board's score.
MOST_GAIN = 30
STRAIGHT_HOME = -7  # a draw that goes home asks nothing of the player,
PARADE = -5  # and is duller for each one just before it
BURIES_LOWER, SKIPS_RANK = -3, -1  # for each rank by which a draw spoils the waste's order
PLENTIFUL = 0.7  # for each card of its rank still unnamed, so that no rank bunches up
EVENS_OUT = 0.33  # for drawing the unnamed cards' mean rank back to the middle


class Help(NamedTuple):
    sample: float  # how many cards each hidden one is chosen from, on average
    waiting: float  # the welcome for a draw that can't be played but does no harm in the waste


class Draft(NamedTuple):
    """A deck, and the actions with which a builder won it."""

    deck: Deck
    win: tuple[Action, ...]


def draft_deal(rules: Rules, help_: Help, rng: Random) -> Draft | None:
    """A new deal, or None if no builder wins it."""
    dealer = _Dealer(help_, rng)
    seats = [_Seat(Player(rules, style), opening(rules, tuple(dealer.deck))) for style in BUILDERS]
    while True:
        for seat in seats:
            dealer.play_until_draw(seat)
        if not seats[0].board.stock:
            break
        # The builders draw together, so that each stock card can suit them all.
        for seat in seats:
            seat.play(DRAW_ACTION)
        dealer.turn_up(seats, WASTE)
    wins = (tuple(seat.actions) for seat in seats if seat.board.is_won)
    return next((Draft(tuple(dealer.deck), win) for win in wins), None)


class _Seat:
    """One builder's game."""

    def __init__(self, player: Player, board: SearchState) -> None:
        self.player, self.board = player, board
        self.actions: list[Action] = []
        self.parade = 0

    def play(self, action: Action) -> None:
        self.actions.append(action)
        self.board = self.board.after(action)

    def see(self, pile: int, card: Card) -> None:
        self.board = self.board.turned(pile, card)
        if pile == WASTE:
            self.parade = self.parade + 1 if card in wanted_home(self.board.foundations) else 0

    def welcome(self, pile: int, card: Card, waiting: float) -> float:
        """How glad the builder would be to turn up `card` on `pile`."""
        board = self.board.turned(pile, card)
        actions = [each for each in board.actions() if pile != WASTE or each.source == WASTE]
        now = self.player.score(board)
        gain = min(MOST_GAIN, max([now, *self.player.prospects(board, actions).values()]) - now)
        if pile != WASTE:
            return gain
        if card in wanted_home(board.foundations):
            return gain + STRAIGHT_HOME + PARADE * self.parade
        return gain or max(0, waiting + _disorder(card, board.waste[:-1]))


def _disorder(card: Card, waste: bytes) -> float:
    """The waste unwinds best when each card is just below the last."""
    rise = card.rank - min((FACES[under].rank for under in waste), default=KING + 1)
    return BURIES_LOWER * rise if rise > 0 else SKIPS_RANK * -rise


class _Dealer:
    def __init__(self, help_: Help, rng: Random) -> None:
        self.deck = list(shuffled_deck(rng))
        self._unnamed = [*_FACE_DOWN, *range(STOCK_START, DECK_SIZE)]
        self._help, self._rng = help_, rng

    def play_until_draw(self, seat: _Seat) -> None:
        while (action := seat.player.choose(seat.board, self._rng)) and action != DRAW_ACTION:
            seat.play(action)
            if seat.board.awaits_card(pile := turning_pile(action)):
                self.turn_up([seat], pile)

    def turn_up(self, seats: list[_Seat], pile: int) -> None:
        deck, place = self.deck, place_in_deck(seats[0].board, pile)
        if place in self._unnamed:
            chosen = self._most_welcome(seats, pile)
            deck[place], deck[chosen] = deck[chosen], deck[place]
            self._unnamed.remove(place)
        for seat in seats:
            seat.see(pile, deck[place])

    def _most_welcome(self, seats: list[_Seat], pile: int) -> int:
        """The place in the deck of the best card in a sample of the unnamed ones."""
        ranks = [self.deck[place].rank for place in self._unnamed]
        left, lean = Counter(ranks), fmean(ranks) - MIDDLE_RANK

        def worth(place: int) -> float:
            card = self.deck[place]
            return (
                sum(seat.welcome(pile, card, self._help.waiting) for seat in seats) / len(seats)
                + PLENTIFUL * left[card.rank]
                + EVENS_OUT * lean * (card.rank - MIDDLE_RANK)
            )

        count = min(len(ranks), int(self._help.sample + self._rng.random()))
        return max(self._rng.sample(self._unnamed, count), key=worth)
