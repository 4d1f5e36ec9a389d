"""Games with known results, and deals that take no time to make."""

import gzip
import json
from functools import cache
from pathlib import Path

from bot.analysis.builder import BuiltDeal
from bot.engine.decks import parse_deck
from bot.engine.moves import moves_from_codes
from bot.engine.records import Record
from bot.engine.rules import rules_for


@cache
def conformance_games():
    """Generated games whose legal moves were judged by PySolFC's pile classes."""
    with gzip.open(Path(__file__).with_name("games.jsonl.gz"), "rt") as lines:
        return [json.loads(line) for line in lines]


def record_of(game):
    rules = rules_for(game["game"], game.get("build"), game.get("spaces"))
    return Record(rules, parse_deck(game["deck"]), moves_from_codes(game["moves"]))


def quick_deal(rules, difficulty, rng):
    """Takes the builder's place: a known win, with its columns in a new order."""
    won = (record_of(each) for each in conformance_games() if each["status"] == "won")
    _, deck, moves = next(record for record in won if record.rules == rules)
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
