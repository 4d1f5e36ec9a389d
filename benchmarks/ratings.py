"""Puzzle ratings, tried on simulated players: `python -m benchmarks.ratings`.

The services choose each puzzle and rate each result. The players' moves are made outside them.
"""

import argparse
import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import correlation, fmean, median
from time import process_time
from typing import NamedTuple

from benchmarks.puzzles import made_puzzle
from benchmarks.rating_players import MODELS, Explored, Model
from bot.analysis.difficulty import PUZZLE_GRADES, Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES, BuiltPuzzle
from bot.analysis.puzzles.first_rating import first_rating
from bot.analysis.puzzles.ideas import main_idea
from bot.analysis.puzzles.measures import LIVES
from bot.cli.wiring import built_services
from bot.config import load_settings
from bot.engine.layouts import format_start
from bot.engine.moves import format_moves
from bot.engine.rules import Rules, rules_for
from bot.services.context import Visitor
from bot.services.deals import dealing
from bot.services.hub import Services
from bot.services.playing.game import Game, Outcome
from bot.services.rating import attempts
from bot.services.rating.shown import current_rating
from bot.storage import games, rated_puzzles
from bot.storage.db.database import insertion
from bot.storage.deals import Deal
from harness.rig import scratch_database

ATTEMPTS, SETTLING, SCORED = 20, 30, 30
MET, CHOICES = 1000, 200


class Puzzle(NamedTuple):
    rules: Rules
    grade: Difficulty
    built: BuiltPuzzle
    rating: float
    idea: str
    explored: Explored


def made(game: str, grade: Difficulty, number: int, folder: Path | None) -> Puzzle:
    rules = rules_for(game)
    built, _seconds = made_puzzle(rules, grade, number, folder)
    view = built.layout.view(rules)
    measured = first_rating(view, built.solution), main_idea(view, built.solution).value
    return Puzzle(rules, grade, built, *measured, Explored(view))


def report_first_ratings(puzzles: Sequence[Puzzle], rng: Random) -> None:
    slips = [
        fmean(each.explored.slips(model, rng) for model in MODELS for _ in range(ATTEMPTS))
        for each in puzzles
    ]
    ratings = [each.rating for each in puzzles]
    print(f"Rank correlation with slips: {correlation(ranks(ratings), ranks(slips)):.2f}")
    for grade in PUZZLE_GRADES:
        pairs = [(p.rating, s) for p, s in zip(puzzles, slips, strict=True) if p.grade is grade]
        rated, slipped = zip(*pairs, strict=True)
        within = correlation(ranks(rated), ranks(slipped))
        figures = f"{median(rated):.0f} ({min(rated):.0f}-{max(rated):.0f})"
        print(f"  {grade}: first ratings {figures}, correlation within the grade {within:.2f}")


def ranks(values: Sequence[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


@asynccontextmanager
async def scratch_services() -> AsyncIterator[Services]:
    async with scratch_database(None) as url:
        settings = load_settings({"DATABASE_URL": url, "POOL_SIZE": "0"}, Path("no.env"))
        async with built_services(settings) as services:
            yield services


async def finish(services: Services, game: Game, slips: int) -> None:
    status = Outcome.WON if slips < LIVES else Outcome.LOST
    async with services.context.database.transaction() as db:
        await games.advance(db, game.id, game.version, status=status, slips=slips)
        await attempts.rate_decided(db, game.row.player_id, services.context.now())


async def report_players(services: Services, puzzles: Sequence[Puzzle], sets: int) -> None:
    """Each set has one player of each strength. All take turns, and alternate the two games."""
    context, rng, by_code = services.context, Random("players"), {}
    async with context.database.transaction() as db:
        for each in puzzles:
            deal = await dealing.store(db, context, each.rules, each.grade, each.built, True)
            await rated_puzzles.set_measured(db, deal.code, each.rating, each.idea)
            by_code[deal.code] = each.explored
    players = dict(enumerate(MODELS * sets, 1))
    ratings: dict[int, float] = {}
    scores: dict[int, list[float]] = {number: [] for number in players}
    for turn, (number, model) in product(range(SETTLING + SCORED), players.items()):
        if turn == SETTLING:
            async with context.database.reading() as db:
                ratings[number] = (await current_rating(db, number, context.now())).rating
        game = await services.puzzles.practise(
            Visitor(number, ""), PUZZLE_GAMES[turn % 2], "", True
        )
        slips = by_code[game.row.deal_code].slips(model, rng)
        await finish(services, game, slips)
        scores[number].append(1 - slips / LIVES)

    def spread(model: Model, figures: dict[int, float], form: str) -> str:
        own = [figures[number] for number in players if players[number] == model]
        return f"{fmean(own):{form}} ({min(own):{form}}-{max(own):{form}})"

    later = {number: fmean(each[SETTLING:]) for number, each in scores.items()}
    print(f"| Sight | Care | Rating after {SETTLING} | Score on the next {SCORED} |")
    for model in MODELS:
        figures = spread(model, ratings, ".0f"), spread(model, later, ".2f")
        print(f"| {model.sight} | {model.care:.0%} | {' | '.join(figures)} |")
    by_set = [
        list(ratings.values())[at:][: len(MODELS)] for at in range(0, len(players), len(MODELS))
    ]
    print(
        f"Sets in the order of strength: {sum(each == sorted(each) for each in by_set)} of {sets}"
    )


async def report_choosing(services: Services, puzzles: Sequence[Puzzle], stored: int) -> None:
    """Copies of the puzzles, all of one game and half of them played, stand for a large store."""
    context, rng, visitor = services.context, Random("choosing"), Visitor(1, "")
    rows = []
    for number, each in enumerate(rng.choices(puzzles, k=stored)):
        cards = format_start(each.built.layout), format_moves(each.built.solution)
        deal = Deal(
            f"P{number}", puzzles[0].rules.key, each.grade, False, str(number), *cards, True
        )
        figures = {"rating": rng.gauss(each.rating, 50), "deviation": 150, "volatility": 0.06}
        rows.append(asdict(replace(deal, **figures, plays=number % 2, idea=each.idea)))
    async with context.database.transaction() as db:
        db.allow_slow_statements()
        await db.execute_many(insertion("deals", list(rows[0])), rows)
    del rows
    seconds = []
    for turn in range(MET + CHOICES):
        idea = rng.choice(puzzles).idea if turn % 2 else ""
        began = process_time()
        game = await services.puzzles.practise(visitor, None, None, True, idea)
        seconds.append(process_time() - began)
        await finish(services, game, rng.randrange(LIVES))
    timed = [1000 * each for each in seconds[MET:]]
    print(
        f"Choosing and starting a puzzle among {stored:,}, for a player who has met {MET:,}: "
        f"median {median(timed):.1f} ms, worst of {CHOICES} {max(timed):.1f} ms"
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="puzzles of each game and grade")
    parser.add_argument("--sets", type=int, default=10, help="players of each strength")
    parser.add_argument("--stored", type=int, default=100_000, help="puzzles to choose among")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the puzzles between runs")
    options = parser.parse_args()
    if options.count * len(PUZZLE_GAMES) < SETTLING + SCORED:
        parser.error("--count is too small: a player may need one grade for every turn")
    kinds = list(product(range(options.count), PUZZLE_GAMES, PUZZLE_GRADES))
    # The strongest take the hardest first. With no spare ones, they would be scored on the rest.
    kinds += product(range(options.count, 2 * options.count), PUZZLE_GAMES, [Difficulty.HARD])
    puzzles = [made(game, grade, number, options.keep) for number, game, grade in kinds]
    report_first_ratings(puzzles, Random("first ratings"))
    async with scratch_services() as services:
        await report_players(services, puzzles, options.sets)
    async with scratch_services() as services:
        await report_choosing(services, puzzles, options.stored)


if __name__ == "__main__":
    asyncio.run(main())
