"""How often a panel of wavering blind players wins a deal."""

from collections.abc import Iterator
from itertools import cycle, islice
from math import sqrt
from random import Random
from typing import NamedTuple

from bot.analysis.player import Player, play_deal
from bot.analysis.styles import panel
from bot.engine.decks import Deck
from bot.engine.rules import Rules

ROUND = 8
MOST_REPLAYS = 320
# Standard errors by which a win rate must clear its band's edges, and may miss the band's core.
SURE, HOPELESS = 2.0, 1.5


class Band(NamedTuple):
    """The share of replays that a grade's deals are won in."""

    low: float
    high: float


def replays(rules: Rules, deck: Deck, rng: Random) -> Iterator[bool]:
    """Without end, whether each member of the panel in turn wins a game."""
    for player in cycle([Player(rules, style) for style in panel(rules).values()]):
        *_, (_, last) = play_deal(player, rules, deck, rng)
        yield last.is_won


def is_in_band(rules: Rules, deck: Deck, band: Band, rng: Random) -> bool:
    """Replay until the win rate is surely within the band, or unlikely ever to be."""
    outcomes, wins = replays(rules, deck, rng), 0
    core = _narrowed(band, MOST_REPLAYS, SURE)
    for played in range(ROUND, MOST_REPLAYS + 1, ROUND):
        wins += sum(islice(outcomes, ROUND))
        sure, hopeful = _narrowed(band, played, SURE), _narrowed(core, played, -HOPELESS)
        if sure.low <= wins / played <= sure.high:
            return True
        if not hopeful.low <= wins / played <= hopeful.high:
            return False
    return False


def _narrowed(band: Band, played: int, errors: float) -> Band:
    low, high = (errors * sqrt(edge * (1 - edge) / played) for edge in band)
    return Band(band.low + low, band.high - high)
