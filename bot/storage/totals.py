"""Leaderboards: one row a player on each board, so that a page is an index scan."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.storage.database import Row, Session, insertion
from bot.storage.standings import Standing

GLOBAL = 0
ALL_GAMES = "all"
# A score orders by cards home, then by fewer moves, so a card must outweigh any move count.
_CARD_WEIGHT = 2**32
_BOARD = "scope = :scope AND period = :period AND game = :game"
_COLUMNS = ("player_id", "scope", "period", "game", "score", "home", "moves", "wins")


class LeaderboardKey(NamedTuple):
    scope: int
    period: str
    game: str


@dataclass
class Total:
    home: int = 0
    moves: int = 0
    wins: int = 0

    @property
    def score(self) -> int:
        return self.home * _CARD_WEIGHT - self.moves


async def replace(db: Session, player_id: int, totals: dict[LeaderboardKey, Total]) -> None:
    await db.execute("DELETE FROM totals WHERE player_id = :player", player=player_id)
    rows = [
        {"player_id": player_id, "score": total.score, **board._asdict(), **vars(total)}
        for board, total in totals.items()
    ]
    await db.execute_many(insertion("totals", _COLUMNS), rows)


async def size(db: Session, board: LeaderboardKey) -> int:
    return int(await db.value(f"SELECT count(*) FROM totals WHERE {_BOARD}", **board._asdict()))


async def page(db: Session, board: LeaderboardKey, limit: int, offset: int) -> list[Standing]:
    rows = await db.rows(
        f"""SELECT totals.player_id, name, home, moves, wins, totals.score
            FROM (SELECT player_id FROM totals WHERE {_BOARD}
                  ORDER BY score DESC, player_id LIMIT :limit OFFSET :offset) AS listed
            CROSS JOIN totals JOIN players ON id = totals.player_id
            WHERE totals.player_id = listed.player_id AND {_BOARD}""",
        limit=limit,
        offset=offset,
        **board._asdict(),
    )
    rows.sort(key=lambda row: (-row["score"], row["player_id"]))
    scores = [row.pop("score") for row in rows]
    # Only the first score can be shared with an earlier page.
    first = offset + 1 - await _tied_before(db, board, scores[0], rows[0]) if rows else 0
    return [
        Standing(first if score == scores[0] else offset + scores.index(score) + 1, **row)
        for score, row in zip(scores, rows, strict=True)
    ]


async def standing_of(db: Session, board: LeaderboardKey, player_id: int) -> Standing | None:
    row = await db.row(
        "SELECT player_id, name, home, moves, wins, score "
        f"FROM totals JOIN players ON id = player_id WHERE player_id = :player AND {_BOARD}",
        player=player_id,
        **board._asdict(),
    )
    return Standing(await _place(db, board, row.pop("score")), **row) if row else None


async def _place(db: Session, board: LeaderboardKey, score: int) -> int:
    query = f"SELECT count(*) FROM totals WHERE {_BOARD} AND score > :score"
    return int(await db.value(query, score=score, **board._asdict())) + 1


async def _tied_before(db: Session, board: LeaderboardKey, score: int, row: Row) -> int:
    query = f"SELECT count(*) FROM totals WHERE {_BOARD} AND score = :score AND player_id < :player"
    return int(await db.value(query, score=score, player=row["player_id"], **board._asdict()))
