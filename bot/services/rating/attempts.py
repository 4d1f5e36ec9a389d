"""Rating first attempts at puzzles. Each result is a rating period of its own.

A function that takes a session needs the caller to hold the player's lock.
"""

import zlib
from dataclasses import replace

from bot.analysis.glicko import Rating
from bot.services.context import Context
from bot.services.rating.shown import rating_at
from bot.storage import rated_puzzles, ratings
from bot.storage.db.database import Session
from bot.storage.ratings import Attempt, PlayerRating, RatedResult

# This many slips end a puzzle, or a run of puzzles.
MOST_SLIPS = 3
# Small enough that players' presses don't wait long for the database.
_RATED_AT_ONCE = 50
# Puzzles' locks lie below this, clear of ids and of the few fixed locks.
_PUZZLE_LOCKS = -(2**32)


async def rate_decided(db: Session, player_id: int, now: int) -> None:
    """Rate the player's attempts that are over or helped."""
    await _rate(db, await ratings.decided(db, player_id, now), now)


async def rate_all_due(context: Context) -> None:
    """Rate everyone's attempts that have fallen due, in order. It is safe in any process."""
    now = context.now()
    while True:
        async with context.database.reading() as db:
            player_ids = {each.player_id for each in await ratings.due(db, now, _RATED_AT_ONCE)}
        if not player_ids:
            return
        async with context.locking(*player_ids) as db:
            due = await ratings.due(db, now, _RATED_AT_ONCE)
            await _rate(db, [each for each in due if each.player_id in player_ids], now)


def _score(attempt: Attempt) -> float | None:
    """None for a puzzle whose time ran out before any slip."""
    if attempt.solved and not attempt.assisted:
        return (MOST_SLIPS - attempt.slips) / MOST_SLIPS
    return 0 if attempt.slips or attempt.assisted or attempt.given_up else None


async def _rate(db: Session, attempts: list[Attempt], now: int) -> None:
    if not attempts:
        return
    codes = {each.deal_code for each in attempts}
    for key in sorted(_PUZZLE_LOCKS - zlib.crc32(code.encode()) for code in codes):
        await db.lock(key)
    puzzles = {code: await rated_puzzles.get(db, code) for code in codes}
    players, rated = await ratings.of_players(db, [each.player_id for each in attempts]), []
    for attempt in attempts:
        if (score := _score(attempt)) is None:
            continue
        player_id, moment = attempt.player_id, min(attempt.due_at or now, now)
        stored, puzzle = players.get(player_id), puzzles[attempt.deal_code]
        before = rating_at(stored, moment)
        opponent = Rating(puzzle.rating, puzzle.deviation, puzzle.volatility)
        after, number = before.after([(opponent, score)]), stored.results + 1 if stored else 1
        corrected = opponent.after([(before, 1 - score)])
        puzzles[puzzle.code] = replace(puzzle, **corrected._asdict(), plays=puzzle.plays + 1)
        players[player_id] = PlayerRating(player_id, *after, number, moment)
        figures = score, before.rating, after.rating, after.deviation
        rated.append(RatedResult(attempt.game_id, player_id, number, *figures))
    await rated_puzzles.save(db, list(puzzles.values()))
    await ratings.save(db, list(players.values()), rated)
    await ratings.remove_attempts(db, [each.game_id for each in attempts])
