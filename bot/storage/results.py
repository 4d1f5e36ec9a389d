"""A player's results, without the moves behind them."""

from dataclasses import dataclass

from bot.storage.database import Session, from_row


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


@dataclass(frozen=True)
class Tally:
    """A player's games of one rule set and difficulty."""

    rules: str
    difficulty: str
    played: int
    won: int
    clean: int
    best_home: int
    fewest_moves: int | None


async def ranked(db: Session, player_id: int) -> list[Result]:
    """Latest first."""
    rows = await db.rows(
        """SELECT games.id AS game_id, challenge_id, kind, title, rules, day, guild_id, settled,
                  round, status, home, moves
           FROM games JOIN challenges ON challenges.id = challenge_id
           WHERE player_id = :player ORDER BY games.id DESC""",
        player=player_id,
    )
    return [from_row(Result, row) for row in rows]


async def tallies(db: Session, player_id: int) -> list[Tally]:
    """A duel's games wait for its end, or a rival could look up the score to beat."""
    rows = await db.rows(
        """SELECT rules, difficulty, count(*) AS played,
                  count(*) FILTER (WHERE status = 'won') AS won,
                  count(*) FILTER (WHERE status = 'won' AND assisted = 0) AS clean,
                  max(home) AS best_home,
                  min(moves) FILTER (WHERE status = 'won') AS fewest_moves
           FROM games JOIN deals ON code = deal_code
           WHERE player_id = :player AND (status <> 'playing' OR moves > 0) AND NOT EXISTS (
               SELECT 1 FROM challenges
               WHERE id = challenge_id AND kind = 'duel' AND settled = 0)
           GROUP BY rules, difficulty""",
        player=player_id,
    )
    return [from_row(Tally, row) for row in rows]
