"""Games, and their reviews."""

from dataclasses import asdict, dataclass

from bot.storage.database import Session, assignments, from_row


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
    puzzle: bool = False
    par: int = 0
    undone: str = ""
    """The turns that Redo can play again, the next one first."""
    slips: int = 0
    trail: str = ""
    """A puzzle's judged moves in order: `.` for one that stood and `x` for a slip."""
    slipped: str = ""
    """The slips made so far, each with its position, so that none is charged twice."""
    run_id: int | None = None
    """The first game of the puzzle run that this game belongs to."""


@dataclass(frozen=True)
class ReviewRow:
    game_id: int
    version: int
    at_move: int | None
    verdict: str
    line: str


async def _where(db: Session, condition: str, **values: object) -> list[GameRow]:
    rows = await db.rows(
        "SELECT games.*, deals.rules, deals.difficulty, deals.deck, deals.puzzle, deals.par "
        f"FROM games JOIN deals ON code = deal_code WHERE {condition}",
        **values,
    )
    return [from_row(GameRow, row) for row in rows]


async def add(db: Session, **columns: object) -> None:
    await db.insert("games", **columns)


async def get(db: Session, game_id: int) -> GameRow | None:
    return next(iter(await _where(db, "id = :id", id=game_id)), None)


async def of_player(db: Session, player_id: int) -> list[GameRow]:
    return await _where(db, "player_id = :player ORDER BY id", player=player_id)


async def unfinished(db: Session, player_id: int) -> list[GameRow]:
    """Newest first."""
    condition = "player_id = :player AND status = 'playing' ORDER BY id DESC"
    return await _where(db, condition, player=player_id)


async def attempts(db: Session, challenge_id: int, player_id: int) -> list[GameRow]:
    condition = "challenge_id = :challenge AND player_id = :player ORDER BY round"
    return await _where(db, condition, challenge=challenge_id, player=player_id)


async def still_playing(db: Session, challenge_id: int) -> list[tuple[int, int]]:
    """The game and the player of each unfinished attempt."""
    rows = await db.rows(
        "SELECT id, player_id FROM games WHERE challenge_id = :challenge AND status = 'playing'",
        challenge=challenge_id,
    )
    return [(row["id"], row["player_id"]) for row in rows]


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


async def expire(db: Session, game_id: int) -> None:
    await db.execute(
        "UPDATE games SET status = 'expired', version = version + 1 "
        "WHERE id = :id AND status = 'playing'",
        id=game_id,
    )


async def mark_assisted(db: Session, player_id: int, deal_code: str) -> None:
    """Help with a deal is help with each of the player's unfinished games of it."""
    await db.execute(
        "UPDATE games SET assisted = 1 "
        "WHERE player_id = :player AND deal_code = :code AND status = 'playing'",
        player=player_id,
        code=deal_code,
    )


async def set_board(db: Session, game_id: int, channel_id: int, message_id: int) -> None:
    await db.execute(
        "UPDATE games SET board_channel = :channel, board_message = :message WHERE id = :id",
        id=game_id,
        channel=channel_id,
        message=message_id,
    )


async def review(db: Session, game_id: int, version: int) -> ReviewRow | None:
    query = "SELECT * FROM reviews WHERE game_id = :game AND version = :version"
    row = await db.row(query, game=game_id, version=version)
    return from_row(ReviewRow, row) if row else None


async def save_review(db: Session, review: ReviewRow) -> None:
    await db.execute("DELETE FROM reviews WHERE game_id = :game", game=review.game_id)
    await db.insert("reviews", **asdict(review))
