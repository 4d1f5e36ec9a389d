"""Drafts of a deal, whose hidden cards are chosen while simulated players play it.

The face-up cards are a plain shuffle. When a player first turns up a hidden card, it becomes the
card, out of a few sampled, that helps the players most. These players are the "builders".
"""

from collections import Counter
from random import Random
from statistics import fmean
from typing import NamedTuple

from bot.analysis.board import DRAW_ACTION, Action, SearchState, wanted_home
from bot.analysis.judgement import MIDDLE_RANK
from bot.analysis.player import Player, opening, place_in_deck, turning_pile
from bot.analysis.styles import BUILDERS, FORGETFUL_BUILDERS
from bot.engine.cards import FACES, KING, Card
from bot.engine.decks import DECK_SIZE, Deck, shuffled_deck
from bot.engine.moves import COLUMNS, WASTE
from bot.engine.position import DEALT_HEIGHT
from bot.engine.rules import Rules

STOCK_START = COLUMNS * DEALT_HEIGHT
_FACE_DOWN = [place for place in range(STOCK_START) if place % DEALT_HEIGHT % 2]

# What a candidate for a hidden card is worth, in the units of a state's score.
MOST_GAIN = 30  # the cap on what playing the card gains
STRAIGHT_HOME = -7  # for a draw that goes home at once, which leaves nothing to decide
PARADE = -5  # added for each such draw in a row before it
BURIES_LOWER = -3  # for each rank that a draw is above the waste's lowest card
SKIPS_RANK = -1  # for each rank that it is below
PLENTIFUL = 0.7  # for each card of its rank not yet placed, so that no rank is left to the end
EVENS_OUT = 0.33  # for moving the mean rank of the cards not yet placed towards the middle
EVENS_OUT_FORGIVING = 0.6  # forgetful builders favour low cards more, so this must be greater


class Help(NamedTuple):
    sample: float  # how many cards each hidden one is chosen from, on average
    waiting: float  # the worth of a draw that can't be played but buries no lower card


class Draft(NamedTuple):
    """A deck, and the actions with which a builder won it."""

    deck: Deck
    win: tuple[Action, ...]


def draft_deal(rules: Rules, help_: Help, rng: Random, forgiving: bool = False) -> Draft | None:
    """A new deal, or None if no builder wins it. A `forgiving` one's builders overlook moves."""
    dealer = _Dealer(help_, EVENS_OUT_FORGIVING if forgiving else EVENS_OUT, rng)
    start = opening(rules, tuple(dealer.deck))
    styles = FORGETFUL_BUILDERS if forgiving else BUILDERS
    seats = [_Seat(Player(rules, style), start) for style in styles]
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
        self.home_in_a_row = 0

    def play(self, action: Action) -> None:
        self.actions.append(action)
        self.board = self.board.after(action)

    def see(self, pile: int, card: Card) -> None:
        self.board = self.board.turned(pile, card)
        if pile == WASTE:
            goes_home = card in wanted_home(self.board.foundations)
            self.home_in_a_row = self.home_in_a_row + 1 if goes_home else 0

    def worth(self, pile: int, card: Card, waiting: float) -> float:
        """What it would be worth to this builder to turn up `card` on `pile`."""
        board = self.board.turned(pile, card)
        actions = [each for each in board.actions() if pile != WASTE or each.source == WASTE]
        now = self.player.score(board)
        gain = min(MOST_GAIN, max([now, *self.player.prospects(board, actions).values()]) - now)
        if pile != WASTE:
            return gain
        if card in wanted_home(board.foundations):
            return gain + STRAIGHT_HOME + PARADE * self.home_in_a_row
        return gain or max(0, waiting + _disorder(card, board.waste[:-1]))


def _disorder(card: Card, waste: bytes) -> float:
    """A penalty: the waste is easiest to clear when each card is just below the one before."""
    rise = card.rank - min((FACES[under].rank for under in waste), default=KING + 1)
    return BURIES_LOWER * rise if rise > 0 else SKIPS_RANK * -rise


class _Dealer:
    def __init__(self, help_: Help, evens_out: float, rng: Random) -> None:
        self.deck = list(shuffled_deck(rng))
        self._undecided = [*_FACE_DOWN, *range(STOCK_START, DECK_SIZE)]
        self._help, self._evens_out, self._rng = help_, evens_out, rng

    def play_until_draw(self, seat: _Seat) -> None:
        while (action := seat.player.choose(seat.board, self._rng)) and action != DRAW_ACTION:
            seat.play(action)
            if seat.board.awaits_card(pile := turning_pile(action)):
                self.turn_up([seat], pile)

    def turn_up(self, seats: list[_Seat], pile: int) -> None:
        deck, place = self.deck, place_in_deck(seats[0].board, pile)
        if place in self._undecided:
            chosen = self._most_helpful(seats, pile)
            deck[place], deck[chosen] = deck[chosen], deck[place]
            self._undecided.remove(place)
        for seat in seats:
            seat.see(pile, deck[place])

    def _most_helpful(self, seats: list[_Seat], pile: int) -> int:
        """The place in the deck of the best card in a sample of those not yet placed."""
        ranks = [self.deck[place].rank for place in self._undecided]
        left, lean = Counter(ranks), fmean(ranks) - MIDDLE_RANK

        def worth(place: int) -> float:
            card = self.deck[place]
            return (
                sum(seat.worth(pile, card, self._help.waiting) for seat in seats) / len(seats)
                + PLENTIFUL * left[card.rank]
                + self._evens_out * lean * (card.rank - MIDDLE_RANK)
            )

        count = min(len(ranks), int(self._help.sample + self._rng.random()))
        return max(self._rng.sample(self._undecided, count), key=worth)
