"""New puzzles of each game and grade, measured in CPU time: `python -m benchmarks.puzzles`."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from time import process_time
from typing import NamedTuple

from bot.analysis.difficulty import PUZZLE_GRADES, Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES, BuiltPuzzle, build_puzzle
from bot.analysis.puzzles.explanations import explain_slip
from bot.analysis.puzzles.ideas import Idea, main_idea
from bot.analysis.puzzles.judging import hand_moves, judge
from bot.analysis.puzzles.measures import LIVES, decisions, novice_solves
from bot.analysis.puzzles.tree import Tree
from bot.engine.layouts import Layout, format_start, parse_start
from bot.engine.moves import Move, format_moves, moves_from_codes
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
    novice: float
    guesser: float
    verdict_seconds: list[float]
    reason_seconds: list[float]
    idea: Idea
    lowest_rank: int


def made_puzzle(
    rules: Rules, grade: Difficulty, number: int, folder: Path | None
) -> tuple[BuiltPuzzle, float]:
    """A puzzle and the CPU seconds that making it took. `folder` keeps both between runs."""
    file = folder / f"puzzle-{rules.game}-{grade}-{number}" if folder else None
    if file and file.exists():
        layout, solution, par, took = file.read_text().splitlines()
        start = parse_start(layout)
        assert isinstance(start, Layout)
        return BuiltPuzzle(start, moves_from_codes(solution), int(par)), float(took)
    began = process_time()
    built = build_puzzle(rules, grade, Random(f"build {rules.key} {grade} {number}"))
    seconds = process_time() - began
    if file:
        lines = format_start(built.layout), format_moves(built.solution), built.par, seconds
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(map(str, lines)))
    return built, seconds


def trial(rules: Rules, difficulty: Difficulty, number: int, folder: Path | None) -> Trial:
    name = f"{rules.key} {difficulty} {number}"
    (layout, solution, par), seconds = made_puzzle(rules, difficulty, number, folder)
    if not Record(rules, layout, solution).end.view.is_won:
        raise AssertionError(f"the solution of {name} does not win")
    start, tree, rng = layout.view(rules), Tree(), Random(f"check {name}")
    turns = hand_moves(start, solution)
    verdict_seconds, reason_seconds = _judging_seconds(start, turns)
    return Trial(
        seconds,
        len(layout.cards),
        par,
        decisions(tree, start, turns),
        fmean(novice_solves(tree, start, rng) for _ in range(ATTEMPTS)),
        _guessed_share(tree, start, rng),
        verdict_seconds,
        reason_seconds,
        main_idea(start, solution),
        min(card.rank for card in layout.cards),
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


def _judging_seconds(
    start: View, turns: Sequence[Sequence[Move]]
) -> tuple[list[float], list[float]]:
    """For every move on offer along the solution, and every slip's reason. Each starts afresh."""
    position, verdicts, reasons = Position.open(start), [], []
    for turn in turns:
        for move in neutral_order(position.view):
            began = process_time()
            is_slip = judge(position.view, move).slip
            verdicts.append(process_time() - began)
            if is_slip:
                began = process_time()
                explain_slip(position.view, move)
                reasons.append(process_time() - began)
        position = position.play_all(turn)
    return verdicts, reasons


def table_row(title: str, trials: Sequence[Trial]) -> str:
    seconds, cards, pars, risks, novice, guesser, timings, *_ = zip(*trials, strict=True)
    verdicts = [1000 * each for timing in timings for each in timing]
    cells = (
        title,
        f"{median(seconds):.1f} s ({max(seconds):.1f})",
        *(f"{median(each):g} ({min(each)}-{max(each)})" for each in (cards, pars, risks)),
        f"{fmean(novice):.1%}",
        f"{fmean(guesser):.0%}",
        _slowest(verdicts),
    )
    return f"| {' | '.join(cells)} |"


def _slowest(milliseconds: Sequence[float]) -> str:
    return f"{quantiles(milliseconds, n=100)[-1]:.0f} ms ({max(milliseconds):.0f})"


def variety(trials: Sequence[Trial]) -> Iterator[str]:
    ideas = Counter(each.idea for each in trials)
    yield "Main ideas: " + ", ".join(f"{idea} {ideas[idea] / len(trials):.0%}" for idea in Idea)
    lowest = Counter(each.lowest_rank for each in trials)
    yield "Puzzles by lowest rank: " + ", ".join(f"{n}: {lowest[n]}" for n in sorted(lowest))
    risky, turns = sum(each.decisions for each in trials), sum(each.par for each in trials)
    yield f"Decisions: {risky} of {turns} turns"
    reasons = [1000 * seconds for each in trials for seconds in each.reason_seconds]
    yield f"A slip's reason, p99 (worst): {_slowest(reasons)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="puzzles of each game and grade")
    parser.add_argument("--games", nargs="+", choices=PUZZLE_GAMES, default=PUZZLE_GAMES)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the puzzles between runs")
    options = parser.parse_args()
    print(
        "| Puzzles | Making, median (worst) | Cards | Par | Decisions | Rules of thumb | Guesser "
        "| Verdict, p99 (worst) |"
    )
    every = []
    for rules in map(rules_for, options.games):
        for grade in PUZZLE_GRADES:
            trials = [trial(rules, grade, number, options.keep) for number in range(options.count)]
            print(table_row(f"{rules.title}, {grade}", trials), flush=True)
            every += trials
    print(*variety(every), sep="\n")


if __name__ == "__main__":
    main()
