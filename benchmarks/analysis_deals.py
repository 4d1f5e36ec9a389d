"""Built deals: their cost, grades, dullness and presses, and how the solver fares on them."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from benchmarks.analysis_presses import buttons_found, fewest_presses, total_presses
from bot.analysis.builder import BANDS, BuiltDeal, build_deal
from bot.analysis.difficulty import Difficulty
from bot.analysis.dullness import Dullness, dullness_of
from bot.analysis.grading import novice_replays, replays
from bot.analysis.hints import hinted_game
from bot.analysis.player import Player, opening, play_deal
from bot.analysis.search import Verdict
from bot.analysis.solver import solve
from bot.analysis.styles import PANEL
from bot.engine.decks import Deck, cards_from_codes, format_cards, shuffled_deck
from bot.engine.moves import format_moves, moves_from_codes
from bot.engine.position import Position
from bot.engine.rules import Rules, rules_for

FRESH_REPLAYS = 120
SOLVER_SECONDS = 3.0
PLAIN_SHUFFLES = 100


class Trial(NamedTuple):
    deck: Deck
    seconds: float
    win_rate: float
    novice_rate: float | None  # measured on easy deals only
    buttons: list[bool]  # for each card move of the stored solution, whether it has a button
    presses: int | None  # None if following hints does not win
    solved_from_start: bool
    solved_midway: bool


def measure_deals(rules: Rules, count: int, folder: Path | None) -> None:
    print(rules.title)
    shuffles = [shuffled_deck(Random(number)) for number in range(PLAIN_SHUFFLES)]
    print(f"  shuffled: {_dullness(rules, shuffles)}")
    every: list[Trial] = []
    for difficulty, band in BANDS.items():
        trials = [_trial(rules, difficulty, number, folder) for number in range(count)]
        every += trials
        seconds, rates = [each.seconds for each in trials], [each.win_rate for each in trials]
        print(
            f"  {difficulty}: built in a median of {median(seconds):.1f} s "
            f"(worst {max(seconds):.1f}); new replays won {fmean(rates):.0%} "
            f"({min(rates):.0%} to {max(rates):.0%}), "
            f"{sum(band.low <= rate <= band.high for rate in rates)} of {count} in band; "
            f"{_novice(trials)}{_presses(trials)}\n"
            f"    {_dullness(rules, [each.deck for each in trials])}",
            flush=True,
        )
    buttons = [found for each in every for found in each.buttons]
    print(
        f"  all {len(every)}: {len({each.deck for each in every})} different; {_presses(every)}; "
        f"{fmean(buttons):.2%} of the solutions' {len(buttons)} card moves have a button; "
        f"solved {sum(each.solved_from_start for each in every)} from the start and "
        f"{sum(each.solved_midway for each in every)} from mid-game in {SOLVER_SECONDS:g} s",
        flush=True,
    )


def made_deal(
    rules: Rules, difficulty: Difficulty, number: int, folder: Path | None
) -> tuple[BuiltDeal, float]:
    """A deal and the CPU seconds that building it took. `folder` keeps both between runs."""
    name = rules.game if rules == rules_for(rules.game) else rules.key.replace("/", "-")
    file = folder / f"{name}-{difficulty}-{number}" if folder else None
    if file and file.exists():
        deck, solution, took = file.read_text().splitlines()
        return BuiltDeal(cards_from_codes(deck), moves_from_codes(solution)), float(took)
    began = process_time()
    built = build_deal(rules, difficulty, Random(f"build {rules.key} {difficulty} {number}"))
    seconds = process_time() - began
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{format_cards(built.deck)}\n{format_moves(built.solution)}\n{seconds}")
    return built, seconds


def _trial(rules: Rules, difficulty: Difficulty, number: int, folder: Path | None) -> Trial:
    (deck, solution), seconds = made_deal(rules, difficulty, number, folder)
    rng = Random(f"check {rules.key} {difficulty} {number}")
    start = Position.deal(rules, deck)
    midway = start.play_all(solution[: int(len(solution) * rng.uniform(0.2, 0.6))])
    hinted = hinted_game(start)
    hints_win = start.play_all(hinted).view.is_won
    return Trial(
        deck,
        seconds,
        win_rate=fmean(islice(replays(rules, deck, rng), FRESH_REPLAYS)),
        novice_rate=(
            fmean(islice(novice_replays(rules, deck, rng), FRESH_REPLAYS))
            if difficulty is Difficulty.EASY
            else None
        ),
        buttons=buttons_found(start, solution),
        presses=total_presses(fewest_presses(start, hinted)) if hints_win else None,
        solved_from_start=solve(start, SOLVER_SECONDS).verdict is Verdict.WON,
        solved_midway=solve(midway, SOLVER_SECONDS).verdict is Verdict.WON,
    )


def _novice(trials: Sequence[Trial]) -> str:
    rates = [each.novice_rate for each in trials if each.novice_rate is not None]
    if not rates:
        return ""
    return f"rules of thumb won {fmean(rates):.0%} ({min(rates):.0%} to {max(rates):.0%}); "


def _presses(trials: Sequence[Trial]) -> str:
    presses = [each.presses for each in trials if each.presses]
    cost = f" in a median of {median(presses):g} presses" if presses else ""
    return f"hints win {len(presses)}{cost}"


def _dullness(rules: Rules, decks: Sequence[Deck]) -> str:
    """As a member of the panel finds the deals, not the builder whose game chose them."""
    player, rng = Player(rules, PANEL["careful"]), Random(0)
    games = [play_deal(player, opening(rules, deck), deck, rng) for deck in decks]
    dullnesses = [
        dullness_of(rules, deck, game.actions) for deck, game in zip(decks, games, strict=True)
    ]
    mean = dict(zip(Dullness._fields, map(fmean, zip(*dullnesses, strict=True)), strict=True))
    return (
        f"{mean['straight_home']:.0%} of draws go straight home, {mean['parade']:.1f} in a row "
        f"at most; {mean['early_aces']:.1f} early Aces; rank trend {mean['rank_trend']:+.2f}; "
        f"a choice on {mean['choices']:.0%} of turns"
    )
