"""What a win did that its player had never done. It stays true, whatever they win later."""

from typing import NamedTuple

from bot.services.context import Context
from bot.services.playing.game import Game, Outcome
from bot.storage import results


class Firsts(NamedTuple):
    """Deals are compared with deals, and puzzles with puzzles."""

    win: bool = False
    clean_win: bool = False
    win_of_its_kind: bool = False
    """By its rules and difficulty, as are the next two, which only a clean win can beat."""
    beaten_seconds: int | None = None
    beaten_moves: int | None = None


async def firsts_of(context: Context, game: Game) -> Firsts:
    if game.outcome is not Outcome.WON:
        return Firsts()
    earlier = await context.read(results.earlier_wins, game.row)
    row, clean = game.row, not game.row.assisted
    quicker = clean and 0 < (row.table_seconds or 0) < (earlier.best_seconds or 0)
    shorter = clean and not row.finished_early and row.moves < (earlier.fewest_moves or 0)
    return Firsts(
        not earlier.wins,
        clean and not earlier.clean,
        not earlier.alike,
        earlier.best_seconds if quicker else None,
        earlier.fewest_moves if shorter else None,
    )
