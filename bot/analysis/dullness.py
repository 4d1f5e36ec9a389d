"""Measures of whether a deal is dull: whether it looks sorted, or leaves little to decide."""

from collections.abc import Iterable
from itertools import groupby
from statistics import correlation, fmean
from typing import NamedTuple

from bot.analysis.board import DRAW_ACTION, Action, wanted_home
from bot.analysis.dealer import STOCK_START
from bot.analysis.player import after_dealing, opening
from bot.engine.cards import ACE
from bot.engine.decks import Deck
from bot.engine.position import DEALT_HEIGHT
from bot.engine.rules import Rules

FIRST_DRAWS = 7


class Dullness(NamedTuple):
    straight_home: float  # the share of draws that can go home at once
    parade: int  # the most such draws in a row
    early_aces: int  # exposed in the deal, or among the first draws
    rank_trend: float  # the correlation of rank with place in the stock
    choices: float  # the share of turns with two or more actions besides drawing

    @property
    def is_dull(self) -> bool:
        return (
            self.straight_home > 0.4
            or self.parade > 5
            or self.early_aces > 3
            or abs(self.rank_trend) > 0.3
        )

    @property
    def is_dull_for_easy(self) -> bool:
        """Stricter limits, because drafts that the rule-of-thumb player wins tend to be duller."""
        return self.is_dull or self.straight_home > 0.33 or self.choices < 0.45


def dullness_of(rules: Rules, deck: Deck, actions: Iterable[Action]) -> Dullness:
    """The measures of one game of the deal, in which `actions` are played."""
    board = opening(rules, deck)
    goes_home, has_choice = [], []
    for action in actions:
        if not board.is_safe(action):
            has_choice.append(len(board.actions()) > 1)
        board = after_dealing(board, action, deck)
        if action == DRAW_ACTION:
            goes_home.append(board.waste[-1] in wanted_home(board.foundations))
    stock = deck[STOCK_START:]
    early = (*deck[DEALT_HEIGHT - 1 : STOCK_START : DEALT_HEIGHT], *stock[:FIRST_DRAWS])
    return Dullness(
        straight_home=fmean(goes_home),
        parade=max(sum(draws) for _, draws in groupby(goes_home)),
        early_aces=sum(card.rank == ACE for card in early),
        rank_trend=correlation(range(len(stock)), [card.rank for card in stock]),
        choices=fmean(has_choice),
    )
