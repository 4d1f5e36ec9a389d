"""New puzzles of each game and grade, measured in CPU time: `python -m benchmarks.puzzles`."""

import argparse
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from statistics import fmean, median, quantiles
from time import process_time
from typing import NamedTuple

from bot.analysis.difficulty import GRADES, Difficulty
from bot.analysis.puzzles import PUZZLE_GAMES, build_puzzle, hand_moves, judge
from bot.analysis.puzzles.measures import LIVES, decisions, thumb_solves
from bot.analysis.puzzles.tree import Tree
from bot.engine.moves import Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.rules import Rules, rules_for
from bot.engine.shortcuts import automatic_moves
from bot.engine.view import View

ATTEMPTS = 40


class Trial(NamedTuple):
    seconds: float
    cards: int
    par: int
    decisions: int
    thumb: float
    guesser: float
    verdict_seconds: list[float]


def trial(rules: Rules, difficulty: Difficulty, number: int) -> Trial:
    name = f"{rules.key} {difficulty} {number}"
    began = process_time()
    layout, solution, par = build_puzzle(rules, difficulty, Random(f"build {name}"))
    seconds = process_time() - began
    if not Record(rules, layout, solution).end.view.is_won:
        raise AssertionError(f"the solution of {name} does not win")
    start, tree, rng = layout.view(rules), Tree(), Random(f"check {name}")
    turns = hand_moves(start, solution)
    return Trial(
        seconds,
        len(layout.cards),
        par,
        decisions(tree, start, turns),
        fmean(thumb_solves(tree, start, rng) for _ in range(ATTEMPTS)),
        _guessed_share(tree, start, rng),
        list(_verdict_seconds(start, turns)),
    )


def _guessed_share(tree: Tree, start: View, rng: Random) -> float:
    """The share of attempts solved by pressing moves at random, never the same slip twice."""

    @cache
    def after(view: View, move: Move) -> tuple[View, bool, bool]:
        position = Position.open(view).play(move)
        node = tree.at(position.view)
        return position.play_all(automatic_moves(position)).view, node.can_win, node.is_plain

    def attempt() -> bool:
        view, slips = start, set[tuple[View, Move]]()
        while len(slips) < LIVES:
            move = rng.choice([each for each in neutral_order(view) if (view, each) not in slips])
            reached, stands, solved = after(view, move)
            if solved:
                return True
            if stands:
                view = reached
            else:
                slips.add((view, move))
        return False

    return fmean(attempt() for _ in range(ATTEMPTS))


def _verdict_seconds(start: View, turns: Sequence[Sequence[Move]]) -> Iterator[float]:
    """For every move on offer at each turn of the solution. Each verdict starts from nothing."""
    position = Position.open(start)
    for turn in turns:
        for move in neutral_order(position.view):
            began = process_time()
            judge(position.view, move)
            yield process_time() - began
        position = position.play_all(turn)


def table_row(title: str, trials: Sequence[Trial]) -> str:
    seconds, cards, pars, risks, thumb, guesser, timings = zip(*trials, strict=True)
    verdicts = [1000 * each for timing in timings for each in timing]
    cells = (
        title,
        f"{median(seconds):.1f} s ({max(seconds):.1f})",
        *(f"{median(each):g} ({min(each)}-{max(each)})" for each in (cards, pars, risks)),
        f"{fmean(thumb):.1%}",
        f"{fmean(guesser):.0%}",
        f"{quantiles(verdicts, n=100)[-1]:.0f} ms ({max(verdicts):.0f})",
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="puzzles of each game and grade")
    parser.add_argument("--games", nargs="+", choices=PUZZLE_GAMES, default=PUZZLE_GAMES)
    options = parser.parse_args()
    print(
        "| Puzzles | Making, median (worst) | Cards | Par | Decisions | Rules of thumb | Guesser "
        "| Verdict, p99 (worst) |"
    )
    for rules in map(rules_for, options.games):
        for grade in GRADES:
            trials = [trial(rules, grade, number) for number in range(options.count)]
            print(table_row(f"{rules.title}, {grade}", trials), flush=True)


if __name__ == "__main__":
    main()
