"""Leaderboards: one row a player on each board, so that a page is an index scan."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.storage.database import Row, Session, insertion
from bot.storage.standings import Standing

GLOBAL = 0
ALL_GAMES = "all"
# A score orders by cards home, then by fewer moves, so a card must outweigh any move count.
_CARD_WEIGHT = 2**32
_BOARD = "scope = :scope AND period = :period AND game = :game"
_KEY = ("player_id", "scope", "period", "game")
_FIGURES = ("score", "home", "moves", "wins", "points", "days")
_SHOWN = "totals.player_id, name, username, home, moves, wins, points, days"
_UPSERT = f"{insertion('totals', _KEY + _FIGURES)} ON CONFLICT ({', '.join(_KEY)}) DO UPDATE SET "


class Ranking(StrEnum):
    POINTS = "points"
    CARDS = "cards"


# The column that each ranking sorts by, and the rows that it lists.
_SORTED_BY = {Ranking.POINTS: "points", Ranking.CARDS: "score"}
_LISTED = {Ranking.POINTS: _BOARD, Ranking.CARDS: f"{_BOARD} AND score <> 0"}


class LeaderboardKey(NamedTuple):
    scope: int
    period: str
    game: str


@dataclass
class Total:
    """`home` and `moves` count deals only. The other figures count puzzles too."""

    home: int = 0
    moves: int = 0
    wins: int = 0
    points: int = 0
    days: int = 0

    @property
    def score(self) -> int:
        return self.home * _CARD_WEIGHT - self.moves

    def __sub__(self, other: "Total") -> "Total":
        return Total(**{name: value - vars(other)[name] for name, value in vars(self).items()})


async def replace(db: Session, player_id: int, totals: dict[LeaderboardKey, Total]) -> None:
    """Make these the player's only rows."""
    await db.execute("DELETE FROM totals WHERE player_id = :player", player=player_id)
    await put(db, player_id, totals)


async def put(db: Session, player_id: int, totals: dict[LeaderboardKey, Total]) -> None:
    """Write these rows of the player, and keep their others."""
    changes = ", ".join(f"{name} = excluded.{name}" for name in _FIGURES)
    await db.execute_many(_UPSERT + changes, _rows(player_id, totals))


async def increase(db: Session, player_id: int, gains: dict[LeaderboardKey, Total]) -> None:
    changes = ", ".join(f"{name} = totals.{name} + excluded.{name}" for name in _FIGURES)
    await db.execute_many(_UPSERT + changes, _rows(player_id, gains))


async def remove_before(db: Session, player_id: int, day_period: str, week_period: str) -> None:
    """Remove the player's rows of earlier days and weeks."""
    await db.execute(
        """DELETE FROM totals WHERE player_id = :player AND (
           period LIKE 'today%' AND period < :day OR period LIKE 'week%' AND period < :week)""",
        player=player_id,
        day=day_period,
        week=week_period,
    )


async def remove_period(db: Session, scope: int, period: str) -> None:
    query = "DELETE FROM totals WHERE scope = :scope AND period = :period"
    await db.execute(query, scope=scope, period=period)


async def scopes_of(db: Session, player_id: int) -> list[int]:
    """The servers whose boards list the player, and `GLOBAL` if they have opted in."""
    return await db.column(
        "SELECT guild_id FROM members WHERE player_id = :player AND hidden = 0 "
        f"UNION SELECT {GLOBAL} FROM players WHERE id = :player AND global_boards = 1 ORDER BY 1",
        player=player_id,
    )


async def servers_with(db: Session, period: str) -> list[int]:
    """The servers that have anyone on their board of `period`."""
    return await db.column(
        """SELECT guild_id FROM (SELECT DISTINCT guild_id FROM members) AS known
           WHERE EXISTS (SELECT 1 FROM totals WHERE scope = guild_id AND period = :period)""",
        period=period,
    )


async def size(db: Session, board: LeaderboardKey, by: Ranking = Ranking.CARDS) -> int:
    query = f"SELECT count(*) FROM totals WHERE {_LISTED[by]}"
    return int(await db.value(query, **board._asdict()))


async def page(
    db: Session, board: LeaderboardKey, limit: int, offset: int, by: Ranking = Ranking.CARDS
) -> list[Standing]:
    rows = await db.rows(
        f"""SELECT {_SHOWN}, {_SORTED_BY[by]} AS worth
            FROM (SELECT player_id FROM totals WHERE {_LISTED[by]}
                  ORDER BY {_SORTED_BY[by]} DESC, player_id LIMIT :limit OFFSET :offset) AS listed
            CROSS JOIN totals JOIN players ON id = totals.player_id
            WHERE totals.player_id = listed.player_id AND {_BOARD}""",
        limit=limit,
        offset=offset,
        **board._asdict(),
    )
    rows.sort(key=lambda row: (-row["worth"], row["player_id"]))
    worths = [row.pop("worth") for row in rows]
    # Only the first row's place can be shared with an earlier page.
    first = offset + 1 - await _tied_before(db, board, by, worths[0], rows[0]) if rows else 0
    return [
        Standing(first if worth == worths[0] else offset + worths.index(worth) + 1, **row)
        for worth, row in zip(worths, rows, strict=True)
    ]


async def standing_of(
    db: Session, board: LeaderboardKey, player_id: int, by: Ranking = Ranking.CARDS
) -> Standing | None:
    row = await db.row(
        f"SELECT {_SHOWN}, {_SORTED_BY[by]} AS worth FROM totals JOIN players ON id = player_id "
        f"WHERE player_id = :player AND {_LISTED[by]}",
        player=player_id,
        **board._asdict(),
    )
    if not row:
        return None
    query = f"SELECT count(*) FROM totals WHERE {_LISTED[by]} AND {_SORTED_BY[by]} > :worth"
    return Standing(await db.value(query, worth=row.pop("worth"), **board._asdict()) + 1, **row)


def _rows(player_id: int, totals: dict[LeaderboardKey, Total]) -> list[Row]:
    return [
        {"player_id": player_id, "score": total.score, **board._asdict(), **vars(total)}
        for board, total in totals.items()
    ]


async def _tied_before(
    db: Session, board: LeaderboardKey, by: Ranking, worth: int, row: Row
) -> int:
    query = (
        f"SELECT count(*) FROM totals WHERE {_LISTED[by]} "
        f"AND {_SORTED_BY[by]} = :worth AND player_id < :player"
    )
    return int(await db.value(query, worth=worth, player=row["player_id"], **board._asdict()))
