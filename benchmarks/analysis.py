"""Hints, the deal builder, the solver and Finish, in CPU time: `python -m benchmarks.analysis`."""

import argparse
import resource
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time

from benchmarks.analysis_deals import measure_deals
from benchmarks.analysis_finish import measure_finish
from bot.analysis.hints import hint, likeliest_first
from bot.analysis.solver import solve
from bot.engine.decks import shuffled_deck
from bot.engine.position import Position
from bot.engine.rules import ALL_RULES, VARIANTS, Rules, rules_for

HINTED_DEALS = 200
# For each game: how many plain shuffles, and the seconds for each.
SOLVER_TRIALS = {"interchange": (200, 1.0), "alternations": (100, 3.0)}
STANDARD_RULES = [rules_for(game) for game in VARIANTS]


def plain_shuffle(rules: Rules, number: int) -> Position:
    return Position.deal(rules, shuffled_deck(Random(number)))


def measure_hints(rules: Rules) -> None:
    homes: list[int] = []
    hint_times: list[float] = []
    order_times: list[float] = []
    for number in range(HINTED_DEALS):
        position = plain_shuffle(rules, number)
        while True:
            began = process_time()
            move = hint(position.view).move
            hinted = process_time()
            likeliest_first(position.view)
            hint_times.append(hinted - began)
            order_times.append(process_time() - hinted)
            if move is None:
                break
            position = position.play(move)
        homes.append(position.view.home)
    print(
        f"{rules.title}: following hints on {HINTED_DEALS} shuffles gets a median of "
        f"{median(homes)} cards home (mean {fmean(homes):.1f}, {homes.count(104)} won); "
        f"a hint takes {_timing(hint_times)}; ordering moves takes {_timing(order_times)}",
        flush=True,
    )


def measure_solver(game: str, deals: int, seconds: float) -> None:
    verdicts: Counter[str] = Counter()
    longest = 0.0
    for number in range(deals):
        began = process_time()
        verdicts[solve(plain_shuffle(rules_for(game), number), seconds).verdict] += 1
        longest = max(longest, process_time() - began)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{game} shuffles 0-{deals - 1} at {seconds:g} s: {verdicts['won']} won, "
        f"{verdicts['lost']} proved lost, {verdicts['unknown']} unknown; "
        f"longest {longest:.2f} s; peak memory {megabytes:.0f} MB",
        flush=True,
    )


def _timing(seconds: list[float]) -> str:
    return f"{fmean(seconds) * 1000:.2f} ms (worst {max(seconds) * 1000:.0f})"


def main() -> None:
    parts = ["hints", "deals", "house-rules", "solver", "finish"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--deals", type=int, default=7, help="built deals of each game and grade")
    parser.add_argument("--house-deals", type=int, default=1, help="the same for each house rule")
    parser.add_argument("--finish-deals", type=int, default=50, help="easy ones, and medium too")
    parser.add_argument("--games", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the deals between runs")
    options = parser.parse_args()
    for part in options.parts:
        if part == "solver":
            for game, trial in SOLVER_TRIALS.items():
                measure_solver(game, *trial)
        for rules in (each for each in ALL_RULES if each.game in options.games):
            standard = rules in STANDARD_RULES
            if part == "hints" and standard:
                measure_hints(rules)
            elif part == "deals" and standard:
                measure_deals(rules, options.deals, options.keep)
            elif part == "house-rules" and not standard:
                measure_deals(rules, options.house_deals, options.keep)
            elif part == "finish" and standard:
                measure_finish(rules, options.finish_deals, options.keep)


if __name__ == "__main__":
    main()
