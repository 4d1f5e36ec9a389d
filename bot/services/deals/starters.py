"""The starter set: public deals and puzzles that are shipped, so that a first game needs no wait.

A file in `starter_set` is named for the command that wrote it. `deal-interchange-easy.jsonl` is
the output of `solitaire-bot deal --game interchange --difficulty easy --json`.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.analysis.builder import BuiltDeal
from bot.analysis.difficulty import Difficulty
from bot.analysis.puzzles.builder import BuiltPuzzle
from bot.engine.decks import cards_from_codes
from bot.engine.layouts import Layout, parse_columns
from bot.engine.moves import moves_from_codes
from bot.engine.rules import Rules, rules_for
from bot.services.context import Context
from bot.services.deals import dealing

_FOLDER = Path(__file__).with_name("starter_set")


class Starter(NamedTuple):
    rules: Rules
    difficulty: Difficulty
    built: BuiltDeal | BuiltPuzzle


def starter_set() -> Iterator[Starter]:
    for file in sorted(_FOLDER.glob("*.jsonl")):
        _command, game, difficulty = file.stem.split("-")
        for line in file.read_text(encoding="utf-8").splitlines():
            yield Starter(rules_for(game), Difficulty(difficulty), _built(line))


async def store_starters(context: Context) -> None:
    """Store those that are missing. They stay out of the pool, since anyone can read them."""
    async with context.database.transaction() as db:
        for starter in starter_set():
            await dealing.store(db, context, *starter, pooled=False, starter=True)


def _built(line: str) -> BuiltDeal | BuiltPuzzle:
    fields = json.loads(line)
    solution = moves_from_codes(fields["solution"])
    if "deck" in fields:
        return BuiltDeal(cards_from_codes(fields["deck"]), solution)
    layout = Layout(parse_columns(fields["columns"]), cards_from_codes(fields["waste"]))
    return BuiltPuzzle(layout, solution, fields["par"])
