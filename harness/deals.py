"""Games with known results, and deals that take no time to make."""

import gzip
import json
from functools import cache
from pathlib import Path

from bot.analysis.builder import BuiltDeal
from bot.analysis.puzzles.builder import BuiltPuzzle
from bot.analysis.puzzles.judging import hand_moves
from bot.analysis.puzzles.par import shortest_solution
from bot.analysis.puzzles.tree import Tree
from bot.engine.cards import Card
from bot.engine.decks import parse_deck
from bot.engine.layouts import Layout, parse_start
from bot.engine.moves import moves_from_codes
from bot.engine.records import Record
from bot.engine.rules import rules_for

# In each, at least three of the first moves are slips.
KNOWN_PUZZLES = {
    "alternations": "QH 9H KC / TD KD QC / QS 9S KH / - / QS 9D KS / QD QC TS KC / 9S TS JC KS"
    " | JC JH TH QH JS JD KH JS",
    "interchange": "QS JC 9H KS / TC JS KD / TH QC QD JC / - / TD KS KC / JH QD KH KH QH"
    " / KC TS KD | JD JH QS QC TC JD QH",
}


@cache
def conformance_games():
    """Generated games whose legal moves were judged by PySolFC's pile classes."""
    with gzip.open(Path(__file__).with_name("games.jsonl.gz"), "rt") as lines:
        return [json.loads(line) for line in lines]


def record_of(game):
    rules = rules_for(game["game"], game.get("build"), game.get("spaces"))
    return Record(rules, parse_deck(game["deck"]), moves_from_codes(game["moves"]))


@cache
def _known_win(rules):
    won = (record_of(each) for each in conformance_games() if each["status"] == "won")
    return next(record for record in won if record.rules == rules)


def quick_deal(rules, difficulty, rng):
    """Takes the builder's place: a known win, with its columns in a new order."""
    _, deck, moves = _known_win(rules)
    # The first column always moves, so this is never the known deck itself.
    order = [*rng.sample(range(1, 7), 6), 0]
    moved = {old: new for new, old in enumerate(order)}
    columns = [card for old in order for card in deck[old * 7 : old * 7 + 7]]
    solution = [
        move._replace(
            source=moved.get(move.source, move.source), target=moved.get(move.target, move.target)
        )
        for move in moves
    ]
    return BuiltDeal((*columns, *deck[49:]), tuple(solution))


def quick_puzzle(rules, difficulty, rng):
    """Takes the puzzle builder's place: a known puzzle, with its suits and columns reordered."""
    known = parse_start(KNOWN_PUZZLES[rules.game])
    # Two suits of one colour stay of one colour.
    (clubs, spades), (diamonds, hearts) = rng.sample(
        [rng.sample((0, 3), 2), rng.sample((1, 2), 2)], 2
    )
    suits = (clubs, diamonds, hearts, spades)
    *columns, waste = (
        tuple(Card.of(card.rank, suits[card.suit]) for card in pile)
        for pile in (*rng.sample(known.columns, 7), known.waste)
    )
    puzzle = _solved(rules, Layout(tuple(columns), waste))
    # The order of the columns can decide how soon the rest counts as plain.
    return puzzle if puzzle.par >= 3 else quick_puzzle(rules, difficulty, rng)


@cache
def _solved(rules, layout):
    view = layout.view(rules)
    solution = shortest_solution(Tree(), view)
    return BuiltPuzzle(layout, solution, len(hand_moves(view, solution)))
