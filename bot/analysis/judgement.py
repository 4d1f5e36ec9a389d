"""How good a state looks, as a weighted sum."""

from collections.abc import Callable
from typing import NamedTuple

from bot.analysis.board import UNSEEN, SearchState
from bot.engine.cards import FACES, KING
from bot.engine.rules import Rules

MIDDLE_RANK = 7
_RANKS = bytes([*(card.rank for card in FACES), MIDDLE_RANK]).ljust(256)
_CARDS_OF_SUIT_BELOW = [frozenset(range(card - card.rank + 1, card)) for card in FACES]


class Burden(NamedTuple):
    """The cost of each card in a column's fixed part, or in the waste."""

    card: float
    low_card: float  # for each rank below King
    on_low_cards: float  # for each card beneath it, more for low ones
    on_lower_rank: float  # for each rank that it stands above the lowest beneath it
    on_own_suit: float  # if a lower card of its suit is beneath it


class Weights(NamedTuple):
    column: Burden
    waste: Burden
    unseen: float
    home: float
    uneven_home: float  # a foundation that runs ahead takes away cards to build on
    twin_gap: float  # between the two foundations of a suit
    space: float
    first_space: float
    place_rank: float  # a high card has room for a long sequence
    homeless_rank: float  # a high card stays long in a space
    variety: float  # for each different kind of free place
    awaited: float  # for each unseen card that a free place would take


class _Memo(dict[bytes, float]):
    def __init__(self, work_out: Callable[[bytes], float]) -> None:
        self.work_out = work_out

    def __missing__(self, key: bytes) -> float:
        value = self[key] = self.work_out(key)
        return value


class Judge:
    """Scores states, remembering each pile that it has met. Keep one for a game or a search."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._weights = weights
        self._redeals = rules.redeals
        self._columns = _Memo(self._column_cost)
        self._wastes = _Memo(self._waste_cost)
        self._foundations = _Memo(self._home_worth)

    def score(self, board: SearchState) -> float:
        weights, places = self._weights, board.places
        kinds = set(places)
        return (
            self._foundations[board.foundations]
            - sum(map(self._columns.__getitem__, board.columns))
            - self._wastes[board.waste]
            + (board.spaces and weights.first_space + weights.space * board.spaces)
            + weights.place_rank * sum(places)
            - weights.homeless_rank * sum(board.homeless)
            + weights.variety * len(kinds)
            + weights.awaited * sum(map(board.awaited.__getitem__, kinds))
        )

    def _column_cost(self, cards: bytes) -> float:
        if not cards:
            return 0
        # The card on top of an unseen one bears the cost: moving it is what turns that one up.
        hiding = self._weights.unseen if cards[-2:-1] == bytes([UNSEEN]) else 0
        return self._columns[cards[:-1]] + _top_cost(self._weights.column, cards) + hiding

    def _waste_cost(self, cards: bytes) -> float:
        burden = self._weights.waste
        if self._redeals or not cards:
            lowness = KING * len(cards) - sum(cards.translate(_RANKS))
            return burden.card * len(cards) + burden.low_card * lowness
        return self._wastes[cards[:-1]] + _top_cost(burden, cards)

    def _home_worth(self, tops: bytes) -> float:
        weights, lowest = self._weights, min(tops)
        return (
            weights.home * sum(tops)
            - weights.uneven_home * sum((top - lowest) ** 2 for top in tops)
            - weights.twin_gap * (sum(tops[::2]) - sum(tops[1::2]))
        )


def _top_cost(burden: Burden, cards: bytes) -> float:
    card, ranks = cards[-1], cards.translate(_RANKS)
    rank, beneath = ranks[-1], ranks[:-1]
    cost = burden.card + burden.low_card * (KING - rank)
    if beneath:
        cost += burden.on_low_cards * (len(beneath) - sum(beneath) / KING)
        cost += burden.on_lower_rank * max(0, rank - min(beneath))
        if card != UNSEEN and not _CARDS_OF_SUIT_BELOW[card].isdisjoint(cards):
            cost += burden.on_own_suit
    return cost
