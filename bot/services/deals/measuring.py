"""Finding a stored puzzle's first rating and its main idea."""

import logging
from collections.abc import Sequence

from bot.analysis.puzzles.first_rating import first_rating
from bot.analysis.puzzles.ideas import main_idea
from bot.engine.errors import IllegalMove
from bot.engine.layouts import parse_start
from bot.engine.moves import Move, moves_from_codes
from bot.engine.position import Position
from bot.engine.rules import rules_from_key
from bot.engine.view import View
from bot.services.context import Context
from bot.services.workers import Lane
from bot.storage import rated_puzzles
from bot.storage.deals import Deal

log = logging.getLogger(__name__)
# Few enough that a long backlog does not hold up the pool.
_MEASURED_AT_ONCE = 50


async def measure(context: Context, lane: Lane, puzzle: Deal) -> None:
    start = Position.deal(rules_from_key(puzzle.rules), parse_start(puzzle.deck)).view
    try:
        rating, idea = await lane.run(_measures, start, moves_from_codes(puzzle.solution))
    except (IllegalMove, ValueError):
        # Trying it again would fail again, and no deal would be made until it worked.
        log.exception("Could not measure a puzzle, so it keeps its grade's rating")
        rating, idea = puzzle.rating, ""
    async with context.database.one_write() as db:
        await rated_puzzles.set_measured(db, puzzle.code, rating, idea)


async def measure_backlog(context: Context, lane: Lane) -> int:
    """Measure some of the starter and older puzzles that lack it, and return how many."""
    puzzles = await context.read(rated_puzzles.to_measure, _MEASURED_AT_ONCE)
    for puzzle in puzzles:
        await measure(context, lane, puzzle)
    return len(puzzles)


def _measures(start: View, solution: Sequence[Move]) -> tuple[float, str]:
    return first_rating(start, solution), main_idea(start, solution).value
