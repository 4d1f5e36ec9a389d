"""Making puzzles, by swapping pairs of cards in a shuffled endgame until it fits a grade.

Most shuffled endgames are won by almost any play. One that is a single swap away from a lost one
often has only a narrow way to win, so the search first finds a lost one and goes on from there.
"""

import math
from enum import IntEnum, auto
from random import Random
from typing import NamedTuple

from bot.analysis.difficulty import Difficulty
from bot.analysis.puzzles import measures
from bot.analysis.puzzles.judging import hand_moves
from bot.analysis.puzzles.par import shortest_solution
from bot.analysis.puzzles.tree import TooLarge, Tree
from bot.engine.cards import KING, Card
from bot.engine.layouts import Layout
from bot.engine.moves import COLUMNS, Move
from bot.engine.rules import Rules, Spaces, rules_for
from bot.engine.shortcuts import safe_move
from bot.engine.view import View

PUZZLE_GAMES = ("alternations", "interchange")
# How many swaps in a row may bring no gain before the search starts on a new shuffle.
PATIENCE = 250
NOVICE_GAMES = 40
# No card is taken from a foundation that is more than this many ranks below the highest.
FOUNDATION_SPREAD = 6
WASTE_SIZES = (6, 8)
# In some puzzles one suit has barely begun: its foundations have reached these ranks.
_LATE_SUIT_TOPS = ((0, 2), (2, 4))


class BuiltPuzzle(NamedTuple):
    """The engine has replayed `solution` to a win. `par` counts its moves by hand: the fewest."""

    layout: Layout
    solution: tuple[Move, ...]
    par: int


class Target(NamedTuple):
    """What a grade asks for. Each pair is a least and a most."""

    cards: tuple[int, int]
    par: tuple[int, int]
    guessing: tuple[float, float]  # the chance that guessing solves it
    decisions: tuple[float, float]  # turns of the solution at which a move can lose
    novice: float  # the most attempts, as a share, that rules of thumb solve without a slip
    decision_share: float = 0.5  # more than this share of the solution's turns are decisions
    # One colour's foundations are picked this many times as often as the other's. With the colours
    # even, most cards fit somewhere in Alternations, and few endgames have a narrow win.
    colour_bias: int = 3
    # The columns dealt to where only Kings fill a space. A few cards spread thin can't be lost.
    kings_columns: int = COLUMNS
    late_suit: float = 0.25  # the share of puzzles in which one suit has barely begun
    random_games: int = 6  # a layout is passed over if one of so many random games wins it
    states: int = 700  # the most that all the verdicts of one puzzle may need between them
    lost_states: int = 9  # a lost layout with fewer has too few moves to make a puzzle from


TARGETS = {
    Difficulty.BEGINNER: Target(
        cards=(17, 20),
        par=(2, 6),
        guessing=(0.8, 1),
        decisions=(1, 1),
        novice=0.65,
        decision_share=0,
        colour_bias=8,
        kings_columns=5,
        late_suit=0,
        random_games=0,
        states=100,
        lost_states=2,
    ),
    Difficulty.EASY: Target((31, 34), (5, 9), (0.33, 0.75), (2, math.inf), novice=0.25),
    Difficulty.MEDIUM: Target((31, 35), (7, 12), (0.1, 0.25), (3, math.inf), novice=0.1),
    Difficulty.HARD: Target((33, 38), (10, 20), (0, 0.06), (5, math.inf), novice=0.025),
}


class _Stage(IntEnum):
    USELESS = auto()
    LOST = auto()
    NARROW_WIN = auto()


class _Rating(NamedTuple):
    """How near a layout is to a puzzle of the wanted grade. Greater is nearer."""

    stage: _Stage
    nearness: float = 0


def build_puzzle(rules: Rules, difficulty: Difficulty, rng: Random) -> BuiltPuzzle:
    """A new puzzle, whose first position has no automatic move.

    Raises `ValueError` unless `rules` are the standard ones of one of `PUZZLE_GAMES`, and
    `difficulty` is one of `PUZZLE_GRADES`.
    """
    if rules not in map(rules_for, PUZZLE_GAMES) or difficulty not in TARGETS:
        raise ValueError(f"there are no {difficulty} puzzles of {rules.key}")
    # A system generator is slow, and the search draws many numbers.
    dice, target = Random(rng.getrandbits(512)), TARGETS[difficulty]
    has_late_suit = dice.random() < target.late_suit
    while True:
        layout = _shuffled(rules, target, has_late_suit, dice)
        if puzzle := _improve(rules, layout, target, dice):
            return puzzle


def _improve(rules: Rules, layout: Layout, target: Target, rng: Random) -> BuiltPuzzle | None:
    """Keep each swap that does no harm, until there is a puzzle or `PATIENCE` runs out."""
    best, idle = _Rating(_Stage.USELESS), 0
    while (idle := idle + 1) <= PATIENCE:
        swapped = _swapped(layout, rng)
        view, tree = swapped.view(rules), Tree(target.states)
        try:
            rating = _rate(tree, view, target, rng)
            if rating == _Rating(_Stage.NARROW_WIN) and (
                found := _checked(tree, view, target, rng)
            ):
                return found
        except TooLarge:
            continue
        if rating >= best:
            layout, best, idle = swapped, rating, 0 if rating > best else idle
    return None


def _rate(tree: Tree, view: View, target: Target, rng: Random) -> _Rating:
    if safe_move(view):
        return _Rating(_Stage.USELESS)
    start = tree.at(view)
    if any(measures.random_play_wins(start, rng) for _ in range(target.random_games)):
        return _Rating(_Stage.USELESS)
    if not start.can_win:
        return _Rating(_Stage.LOST if len(tree) >= target.lost_states else _Stage.USELESS)
    risks = measures.risks(start)
    if sum(risks) <= target.decision_share * len(risks) or measures.novice_solves(tree, view, rng):
        return _Rating(_Stage.USELESS)
    # Finding the distance settles every position that a player can reach, within the tree's limit.
    par_miss = _miss(start.distance, target.par) / target.par[0]
    guessing_miss = _miss(measures.guessing_chance(start), target.guessing)
    too_risky = max(0, sum(risks) - target.decisions[1])
    return _Rating(_Stage.NARROW_WIN, -par_miss - guessing_miss - too_risky)


def _checked(tree: Tree, view: View, target: Target, rng: Random) -> BuiltPuzzle | None:
    """The puzzle, if it also passes the slower checks, which are made on real moves."""
    solved = sum(measures.novice_solves(tree, view, rng) for _ in range(NOVICE_GAMES))
    if solved > target.novice * NOVICE_GAMES or len(tree.at(view).actions) < 2:
        return None
    solution = shortest_solution(tree, view)
    turns = hand_moves(view, solution)
    if _miss(len(turns), target.par):
        return None
    decisions = measures.decisions(tree, view, turns)
    if _miss(decisions, target.decisions) or decisions <= target.decision_share * len(turns):
        return None
    return BuiltPuzzle(Layout.of(view), solution, len(turns))


def _miss(value: float, bounds: tuple[float, float]) -> float:
    return max(0, bounds[0] - value, value - bounds[1])


def _shuffled(rules: Rules, target: Target, has_late_suit: bool, rng: Random) -> Layout:
    """Cards taken off full foundations, and dealt at random."""
    count, tops = rng.randint(*target.cards), [KING] * 8
    if has_late_suit:
        suit = rng.randrange(4)
        tops[suit * 2 : suit * 2 + 2] = (rng.randint(*ranks) for ranks in _LATE_SUIT_TOPS)
    cards = [Card.of(rank + 1, n // 2) for n, top in enumerate(tops) for rank in range(top, KING)]
    mostly_red = rng.random() < 0.5
    weights = [
        target.colour_bias if Card.of(KING, n // 2).is_red == mostly_red else 1 for n in range(8)
    ]
    for _ in range(count - len(cards)):
        high = [pile for pile, top in enumerate(tops) if top >= max(tops) - FOUNDATION_SPREAD]
        (pile,) = rng.choices(high, [weights[each] for each in high])
        cards.append(Card.of(tops[pile], pile // 2))
        tops[pile] -= 1
    rng.shuffle(cards)
    in_waste = rng.randint(*WASTE_SIZES)
    dealt = target.kings_columns if rules.spaces is Spaces.KINGS else COLUMNS
    columns = [tuple(cards[in_waste + n :: dealt]) if n < dealt else () for n in range(COLUMNS)]
    return Layout(tuple(rng.sample(columns, COLUMNS)), tuple(cards[:in_waste]))


def _swapped(layout: Layout, rng: Random) -> Layout:
    piles = [list(pile) for pile in (*layout.columns, layout.waste)]
    places = [(pile, row) for pile in piles for row in range(len(pile))]
    (one, row), (other, other_row) = rng.sample(places, 2)
    one[row], other[other_row] = other[other_row], one[row]
    return Layout(tuple(map(tuple, piles[:COLUMNS])), tuple(piles[COLUMNS]))
