"""`hint`, `solve`, `deal` and `puzzle`."""

import json
import textwrap
from argparse import Namespace
from random import Random

from bot.analysis import hints, solver
from bot.analysis.builder import build_deal
from bot.analysis.difficulty import Difficulty
from bot.analysis.puzzles.builder import build_puzzle
from bot.analysis.puzzles.hints import puzzle_hint
from bot.cli.progress import say, with_progress
from bot.cli.records import read_records
from bot.engine.decks import format_cards
from bot.engine.layouts import Layout, format_columns
from bot.engine.moves import format_moves
from bot.engine.records import Record, format_record
from bot.engine.rules import rules_for
from bot.engine.wording import describe


def hint(options: Namespace) -> None:
    for path, record in with_progress(read_records(options), "record"):
        view = record.end.view
        move, reason = puzzle_hint(view) if isinstance(record.deck, Layout) else hints.hint(view)
        if options.json:
            say(json.dumps({"move": str(move) if move else None, "reason": reason}))
        else:
            say(
                f"{path}: {move} ({describe(view, move)}). {reason}"
                if move
                else f"{path}: {reason}"
            )


def solve(options: Namespace) -> None:
    for path, record in with_progress(read_records(options), "record"):
        verdict, moves = solver.solve(record.end, options.seconds)
        if options.json:
            say(json.dumps({"verdict": verdict, "moves": format_moves(moves)}))
        else:
            say(f"{path}: {verdict} {format_moves(moves)}".rstrip())


def deal(options: Namespace) -> None:
    rules, rng = rules_for(options.game, options.build, options.spaces), Random()
    for _ in with_progress(range(options.count), "deal"):
        deck, moves = build_deal(rules, Difficulty(options.difficulty), rng)
        solution = format_moves(moves)
        if options.json:
            say(json.dumps({"deck": format_cards(deck), "solution": solution}))
        else:
            say(format_record(Record(rules, deck)) + _comment("solution", solution))


def puzzle(options: Namespace) -> None:
    rules, rng = rules_for(options.game), Random()
    for _ in with_progress(range(options.count), "puzzle", even_for_one=True):
        layout, moves, par = build_puzzle(rules, Difficulty(options.difficulty), rng)
        solution = format_moves(moves)
        if options.json:
            piles = {"columns": format_columns(layout.columns), "waste": format_cards(layout.waste)}
            say(json.dumps({**piles, "solution": solution, "par": par}))
        else:
            comments = _comment("par", str(par)) + _comment("solution", solution)
            say(format_record(Record(rules, layout)) + comments)


def _comment(name: str, text: str) -> str:
    """Comment lines for a record; none if `text` is empty."""
    lines = textwrap.wrap(text, 90, initial_indent=f"# {name}: ", subsequent_indent="#   ")
    return "".join(f"{line}\n" for line in lines)
