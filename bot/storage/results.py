"""A player's results, without the moves behind them."""

from dataclasses import dataclass

from bot.storage.db.database import Session, from_row
from bot.storage.games import GameRow

# A duel's games wait for its end, or a rival could look up the score to beat.
# A puzzle that was rated counts even with no move, so that the two counts agree.
# As in its table, a ranked game whose moves were all undone does not count.
_COUNTED = """games JOIN deals ON code = deal_code
    WHERE player_id = :player AND games.kind <> 'lesson'
    AND (unplayed = 0 AND (challenge_id IS NULL OR moves > 0 OR slips > 0)
         OR EXISTS (SELECT 1 FROM rated_results WHERE game_id = games.id))
    AND NOT EXISTS (
        SELECT 1 FROM challenges WHERE id = challenge_id AND kind = 'duel' AND settled = 0)"""
# An early Finish plays moves that are not the player's, but the time is theirs.
_BY_HAND = "status = 'won' AND finished_early = 0"
_TIMED = "status = 'won' AND assisted = 0 AND table_seconds > 0"


@dataclass(frozen=True)
class Result:
    """One ranked game."""

    game_id: int
    challenge_id: int
    kind: str
    title: str
    rules: str
    day: str | None
    guild_id: int | None
    settled: bool
    round: int
    status: str
    home: int
    moves: int
    number: int = 0
    puzzle: bool = False
    slips: int = 0


@dataclass(frozen=True)
class Tally:
    """A player's deals of one rule set and difficulty. A clean game is one without assistance."""

    rules: str
    difficulty: str
    played: int
    won: int
    clean: int
    best_home: int
    fewest_moves: int | None
    best_clean_home: int | None = None
    fewest_clean_moves: int | None = None
    best_clean_seconds: int | None = None


@dataclass(frozen=True)
class PuzzleTally:
    played: int
    solved: int
    flawless: int
    """Solved with no slip and no assistance."""
    best_run: int
    """The most solved in one run, before its first assisted puzzle."""


@dataclass(frozen=True)
class EarlierWins:
    """What a player had won before one game: deals if it is a deal, and else puzzles."""

    wins: int
    clean: int
    alike: int
    """Of its rules and difficulty, as are the next two, which are of clean wins."""
    best_seconds: int | None
    fewest_moves: int | None


async def earlier_wins(db: Session, game: GameRow) -> EarlierWins:
    alike = "rules = :rules AND difficulty = :difficulty AND assisted = 0"
    (row,) = await db.rows(
        f"""SELECT count(*) AS wins, count(*) FILTER (WHERE assisted = 0) AS clean,
                   count(*) FILTER (WHERE rules = :rules AND difficulty = :difficulty) AS alike,
                   min(table_seconds) FILTER (WHERE {alike} AND {_TIMED}) AS best_seconds,
                   min(moves) FILTER (WHERE {alike} AND {_BY_HAND}) AS fewest_moves
            FROM {_COUNTED} AND status = 'won' AND puzzle = :puzzle
            AND (coalesce(played_at, 0), games.id) < (:played_at, :id)""",
        player=game.player_id,
        rules=game.rules,
        difficulty=game.difficulty,
        puzzle=game.puzzle,
        played_at=game.played_at or 0,
        id=game.id,
    )
    return from_row(EarlierWins, row)


async def ranked(db: Session, player_id: int) -> list[Result]:
    """Latest first."""
    return await db.all(
        Result,
        """SELECT games.id AS game_id, challenge_id, challenges.kind, title, rules, day, guild_id,
                  settled, round, status, home, moves, number, puzzle, slips
           FROM games JOIN challenges ON challenges.id = challenge_id
           WHERE player_id = :player ORDER BY games.id DESC""",
        player=player_id,
    )


async def tallies(db: Session, player_id: int) -> list[Tally]:
    """Of the deals in which the player made a move."""
    return await db.all(
        Tally,
        f"""SELECT rules, difficulty, count(*) AS played,
                   count(*) FILTER (WHERE status = 'won') AS won,
                   count(*) FILTER (WHERE status = 'won' AND assisted = 0) AS clean,
                   max(home) AS best_home,
                   max(home) FILTER (WHERE assisted = 0) AS best_clean_home,
                   min(moves) FILTER (WHERE {_BY_HAND}) AS fewest_moves,
                   min(moves) FILTER (WHERE {_BY_HAND} AND assisted = 0) AS fewest_clean_moves,
                   min(table_seconds) FILTER (WHERE {_TIMED}) AS best_clean_seconds
            FROM {_COUNTED} AND puzzle = 0 GROUP BY rules, difficulty""",
        player=player_id,
    )


async def puzzle_tally(db: Session, player_id: int) -> PuzzleTally:
    """Of the puzzles in which the player made a move, or that were rated."""
    rows = await db.rows(
        f"""SELECT run_id, count(*) AS played, count(*) FILTER (WHERE status = 'won') AS solved,
                   count(*) FILTER (WHERE status = 'won' AND slips + assisted = 0) AS flawless,
                   min(round) FILTER (WHERE assisted = 1) AS first_assisted
            FROM {_COUNTED} AND puzzle = 1 GROUP BY run_id""",
        player=player_id,
    )
    sums = (sum(row[name] for row in rows) for name in ("played", "solved", "flawless"))
    played, solved, flawless = sums
    runs = (
        row["first_assisted"] - 1 if row["first_assisted"] else row["solved"]
        for row in rows
        if row["run_id"]
    )
    return PuzzleTally(played, solved, flawless, max(runs, default=0))
