"""Small endgames, and a plain search of the engine's own moves to judge them by."""

from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple

from bot.engine.cards import ACE, KING, Card
from bot.engine.position import Position
from bot.engine.view import View

POSITION_LIMIT = 300
SPARE_ACE = Card.of(ACE, 0)
# The first twelve seeds of high and of low endgames that keep within the limit.
SEEDS = {
    "alternations/alternate/any": (
        "2 3 4 5 7 8 10 12 15 16 18 20",
        "0 5 8 12 17 19 20 27 30 31 33 35",
    ),
    "alternations/alternate/kings": ("2 3 4 5 6 7 8 9 10 12 15 16", "0 1 2 4 5 8 9 10 11 12 13 14"),
    "alternations/any/any": (
        "4 5 8 10 12 15 16 18 20 22 26 28",
        "0 5 12 17 19 20 27 30 31 33 35 41",
    ),
    "alternations/any/kings": (
        "4 5 8 10 12 15 16 18 20 22 26 28",
        "0 2 4 5 9 10 12 13 14 17 19 20",
    ),
    "alternations/suit/any": ("3 4 5 6 7 8 10 12 15 16 18 20", "0 1 4 5 7 8 12 14 17 19 20 24"),
    "alternations/suit/kings": ("3 4 5 6 7 8 10 12 15 16 18 20", "0 1 2 3 4 5 7 8 9 10 11 12"),
    "interchange/suit/kings": ("3 4 5 6 7 8 10 12 15 16 18 20", "0 1 2 3 4 5 7 8 9 10 11 12"),
    "unlimited/suit/kings": ("3 4 5 6 7 8 12 15 16 18 22 25", "0 1 2 5 8 9 10 12 13 16 19 20"),
}


class Endgame(NamedTuple):
    """Every position that can be reached from `start`, and those of them that can be won."""

    start: Position
    positions: frozenset
    winnable: frozenset


@cache
def high_endgames(rules):
    """The last few cards of a game. Spare Aces, which hold nothing, wall off most columns."""
    return _searched(rules, _high_cards, SPARE_ACE, SEEDS[rules.key][0])


@cache
def low_endgames(rules):
    """A game of Aces to fours, walled in by Kings. It is won when only the walls are left."""
    return _searched(rules, _low_cards, Card.of(KING, 0), SEEDS[rules.key][1])


def sorted_columns(position):
    """The same position with its columns in a fixed order, since their order never matters."""
    pairs = sorted(zip(position.view.columns, position.face_down, strict=True), key=_column_order)
    columns, face_down = zip(*pairs, strict=True)
    return position._replace(view=position.view._replace(columns=columns), face_down=face_down)


def _column_order(pair):
    column, face_down = pair
    return [-1 if card is None else card for card in column], face_down


def _high_cards(rng):
    heights = [rng.choice((13, 13, 13, 12, 11, 10, 9)) for _ in range(8)]
    return [(top, KING) for top in heights]


def _low_cards(rng):
    return [(rng.choice((0, 1, 2, 3)), 4) if rng.random() < 0.5 else (4, 4) for _ in range(8)]


def _searched(rules, choose_cards, wall, seeds):
    return [_search(*_deal(rules, choose_cards, wall, Random(int(n)))) for n in seeds.split()]


def _deal(rules, choose_cards, wall, rng):
    spans = choose_cards(rng)
    cards = [
        Card.of(rank, pile // 2)
        for pile, (top, last) in enumerate(spans)
        for rank in range(top + 1, last + 1)
    ]
    # Low cards mostly lie deep, or nearly every endgame would be won.
    cards.sort(key=lambda card: card.rank + rng.uniform(0, 6))
    width = rng.choice((2, 3))
    *columns, waste, stock = piles = [[] for _ in range(width + 2)]
    for card in cards:
        rng.choice(piles).append(card)
    shown, face_down = [(wall,)] * (7 - width), [()] * (7 - width)
    for column in columns:
        rows = [row for row in range(len(column) - 1) if rng.random() < 0.3]
        shown.append(tuple(None if row in rows else card for row, card in enumerate(column)))
        face_down.append(tuple(column[row] for row in rows))
    tops = [top for top, _ in spans]
    foundations = tuple(
        top for pile in range(0, 8, 2) for top in sorted(tops[pile : pile + 2], reverse=True)
    )
    view = View(rules, tuple(shown), (None,) * len(stock), tuple(waste), foundations)
    start = sorted_columns(Position(view, tuple(face_down), tuple(stock)))
    return start, sum(last for _, last in spans)


def _search(start, goal):
    parents = defaultdict(list, {start: []})
    pending = [start]
    while pending:
        position = pending.pop()
        for move in position.view.legal_moves():
            after = sorted_columns(position.play(move))
            if after not in parents:
                pending.append(after)
            parents[after].append(position)
        assert len(parents) <= POSITION_LIMIT
    pending = [position for position in parents if position.view.home == goal]
    winnable = set(pending)
    while pending:
        earlier = set(parents[pending.pop()]) - winnable
        winnable |= earlier
        pending += earlier
    return Endgame(start, frozenset(parents), frozenset(winnable))
