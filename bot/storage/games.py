"""Games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.storage.db.database import Session, assignments, insertion, one_of


@dataclass(frozen=True)
class GameRow:
    """A game, with its deal's rules, difficulty and deck."""

    id: int
    player_id: int
    deal_code: str
    challenge_id: int | None
    round: int | None
    private: bool
    started_at: int
    version: int
    status: str
    assisted: bool
    home: int
    moves: int
    board_channel: int | None
    board_message: int | None
    checkpoint: str
    turns: str
    rules: str
    difficulty: str
    deck: str
    kind: str = "casual-deal"
    puzzle: bool = False
    par: int = 0
    undone: str = ""
    """What Redo can play again: a line of turns for each undo, the latest first."""
    slips: int = 0
    trail: str = ""
    """A puzzle's judged moves in order: `.` for one that stood and `x` for a slip."""
    slipped: str = ""
    """Marks for each slip and for the lost position that it led to, so none is charged twice."""
    slip_ideas: str = ""
    """The idea that each slip missed, with spaces between them."""
    to_rate: bool = False
    """Whether its result will be rated, and has not been yet."""
    rated: bool = False
    starter: bool = False
    run_id: int | None = None
    """The first game of its puzzle run. In a run, `round` counts the puzzles."""
    earlier_slips: int = 0
    """The slips made in the run's earlier puzzles."""
    draft: str = ""
    """Typed moves that were not played, which the Type box hands back."""
    chose_difficulty: bool = False
    unplayed: bool = False
    """Whether its player has yet to make a move in it. A restart does not bring this back."""
    helped: bool = False
    """Whether help was asked for during this game. A second try is assisted without that."""
    practising: str = ""
    """What a practice puzzle was chosen for, if anything: `missed`, or an idea. A lesson's name."""
    idea: str = ""
    """A puzzle's main idea. It is empty until the puzzle has been measured."""
    played_at: int | None = None
    """When the player last changed the game. None if never, or before this was noted."""
    table_seconds: int | None = 0
    """How long it was played for, without pauses. None if it began before this was noted."""
    longest_batch: int = 0
    """The most moves that one typed batch of several has played."""
    decided_after: str = ""
    """The turns after which a casual deal was found to be as good as won, if it was."""
    finished_early: bool = False
    """Whether Finish has played on from there, so that its moves are not all the player's."""
    receipts: str = ""
    """Which browser tabs changed it last: see services/playing/receipts.py."""


async def _where(db: Session, condition: str, **values: object) -> list[GameRow]:
    return await db.all(
        GameRow,
        f"""SELECT games.*, rules, difficulty, deck, puzzle, par, idea, starter,
                   EXISTS (SELECT 1 FROM attempts_to_rate WHERE game_id = games.id) AS to_rate,
                   EXISTS (SELECT 1 FROM rated_results WHERE game_id = games.id) AS rated
            FROM games JOIN deals ON code = deal_code WHERE {condition}""",
        **values,
    )


async def add(db: Session, **columns: object) -> None:
    await db.insert("games", **columns)


async def copy(db: Session, game_id: int, new_ids: Mapping[int, int]) -> None:
    """Give each player a copy of a game, under the id given for them, as their current game."""
    (row,) = await db.rows("SELECT * FROM games WHERE id = :id", id=game_id)
    copies = [row | {"player_id": player, "id": new_id} for player, new_id in new_ids.items()]
    await db.execute_many(insertion("games", list(row)), copies)
    await db.execute_many("UPDATE players SET current_game = :id WHERE id = :player_id", copies)


async def get(db: Session, game_id: int) -> GameRow | None:
    return next(iter(await _where(db, "id = :id", id=game_id)), None)


async def version_of(db: Session, game_id: int) -> int | None:
    version: int | None = await db.value("SELECT version FROM games WHERE id = :id", id=game_id)
    return version


async def page_of_player(db: Session, player_id: int, after: int, limit: int) -> list[GameRow]:
    """Oldest first, from the game that follows the id `after`."""
    condition = "player_id = :player AND id > :after ORDER BY id LIMIT :limit"
    return await _where(db, condition, player=player_id, after=after, limit=limit)


async def last_in_a_run(
    db: Session, player_id: int, run_id: int | None = None, rules: str | None = None
) -> GameRow | None:
    """The newest puzzle of this run, or of any of the player's runs under these or any rules."""
    run = f"= {int(run_id)}" if run_id else "IS NOT NULL"
    condition = (
        f"player_id = :player AND run_id {run} AND rules = coalesce(:rules, rules) "
        "ORDER BY id DESC LIMIT 1"
    )
    return next(iter(await _where(db, condition, player=player_id, rules=rules)), None)


async def clean_wins(db: Session, player_id: int, rules: str) -> int:
    """A duel's game waits for the duel's end, as it does in the player's stats."""
    count = await db.value(
        """SELECT count(*) FROM games JOIN deals ON code = deal_code
           WHERE player_id = :player AND status = 'won' AND assisted = 0 AND rules = :rules
             AND puzzle = 0 AND games.kind <> 'lesson' AND NOT EXISTS (
                 SELECT 1 FROM challenges
                 WHERE id = challenge_id AND kind = 'duel' AND settled = 0)""",
        player=player_id,
        rules=rules,
    )
    return int(count)


async def latest_puzzles(db: Session, player_id: int, limit: int) -> list[GameRow]:
    """Newest first."""
    condition = "player_id = :player AND puzzle = 1 ORDER BY id DESC LIMIT :limit"
    return await _where(db, condition, player=player_id, limit=limit)


async def unfinished(db: Session, player_id: int) -> list[GameRow]:
    """Newest first. A lesson is simply left, so none is among them."""
    condition = "player_id = :player AND status = 'playing' AND kind <> 'lesson' ORDER BY id DESC"
    return await _where(db, condition, player=player_id)


async def attempts(db: Session, challenge_id: int, player_id: int) -> list[GameRow]:
    condition = "challenge_id = :challenge AND player_id = :player ORDER BY round"
    return await _where(db, condition, challenge=challenge_id, player=player_id)


async def uncounted(db: Session, daily_id: int, player_ids: Sequence[int]) -> list[GameRow]:
    """These players' finished games of a daily that have no stored result yet."""
    of_players, values = one_of("player_id", player_ids)
    condition = f"""challenge_id = :daily AND {of_players} AND status <> 'playing' AND NOT EXISTS (
        SELECT 1 FROM daily_results WHERE game_id = games.id)"""
    return await _where(db, condition, daily=daily_id, **values)


async def still_playing(db: Session, challenge_id: int) -> list[tuple[int, int]]:
    """The game and the player of each unfinished attempt."""
    rows = await db.rows(
        "SELECT id, player_id FROM games WHERE challenge_id = :challenge AND status = 'playing'",
        challenge=challenge_id,
    )
    return [(row["id"], row["player_id"]) for row in rows]


async def count_of_deal(db: Session, player_id: int, deal_code: str) -> int:
    query = "SELECT count(*) FROM games WHERE player_id = :player AND deal_code = :code"
    return int(await db.value(query, player=player_id, code=deal_code))


async def count_finished(db: Session, challenge_id: int) -> int:
    query = "SELECT count(*) FROM games WHERE challenge_id = :challenge AND status <> 'playing'"
    return int(await db.value(query, challenge=challenge_id))


async def advance(db: Session, game_id: int, seen: int, **changes: object) -> bool:
    """Apply `changes` and raise the version, unless the game has moved on from `seen`."""
    query = (
        f"UPDATE games SET {assignments(changes)}, version = version + 1 "
        "WHERE id = :id AND version = :seen"
    )
    return await db.execute(query, id=game_id, seen=seen, **changes) > 0


async def expire(db: Session, *game_ids: int) -> None:
    of_games, values = one_of("id", game_ids)
    query = "UPDATE games SET status = 'expired', version = version + 1 WHERE status = 'playing'"
    await db.execute(f"{query} AND {of_games}", **values)


async def mark_assisted(db: Session, player_id: int, deal_code: str) -> None:
    """Help with a deal is help with each of the player's unfinished games of it."""
    await db.execute(
        "UPDATE games SET assisted = 1, helped = 1 "
        "WHERE player_id = :player AND deal_code = :code AND status = 'playing'",
        player=player_id,
        code=deal_code,
    )


async def update(db: Session, game_id: int, **changes: object) -> None:
    """Unlike `advance`, it leaves the version as it is, so the player's buttons still work."""
    query = f"UPDATE games SET {assignments(changes)} WHERE id = :id"
    await db.execute(query, id=game_id, **changes)
