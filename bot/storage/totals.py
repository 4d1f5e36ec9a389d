"""Leaderboards: one row a player on each board, so that a page is an index scan."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.storage.db.database import Row, Session, insertion, one_of
from bot.storage.standings import Standing

GLOBAL = 0
ALL_GAMES = "all"
# A score orders by cards home, then by fewer moves, so a card must outweigh any move count.
_CARD_WEIGHT = 2**32
_BOARD = "scope = :scope AND period = :period AND game = :game"
_KEY = ("player_id", "scope", "period", "game")
_FIGURES = ("score", "home", "moves", "wins", "points", "days")
_SHOWN = "totals.player_id, name, username, home, moves, wins, points, days"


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


Boards = dict[LeaderboardKey, Total]
"""One player's rows."""


async def replace(db: Session, player_id: int, totals: Boards) -> None:
    """Make these the player's only rows."""
    await db.execute("DELETE FROM totals WHERE player_id = :player", player=player_id)
    await increase(db, {player_id: totals})


async def increase(db: Session, gains: dict[int, Boards]) -> None:
    """Add to these rows of each player. A row that is missing starts from 0."""
    changes = ", ".join(f"{name} = totals.{name} + excluded.{name}" for name in _FIGURES)
    upsert = f"{insertion('totals', _KEY + _FIGURES)} ON CONFLICT ({', '.join(_KEY)})"
    await db.execute_many(f"{upsert} DO UPDATE SET {changes}", _rows(gains))


async def remove_before(
    db: Session, player_ids: Sequence[int], day_period: str, week_period: str
) -> None:
    """Remove the players' rows of earlier days and weeks."""
    of_players, values = one_of("player_id", player_ids)
    await db.execute(
        f"""DELETE FROM totals WHERE {of_players} AND (
            period LIKE 'today%' AND period < :day OR period LIKE 'week%' AND period < :week)""",
        day=day_period,
        week=week_period,
        **values,
    )


async def remove_period(db: Session, scope: int, period: str) -> None:
    query = "DELETE FROM totals WHERE scope = :scope AND period = :period"
    await db.execute(query, scope=scope, period=period)


async def scopes_of(db: Session, player_ids: Sequence[int]) -> dict[int, list[int]]:
    """For each player, the servers whose boards list them, and `GLOBAL` if they have opted in."""
    of_players, values = one_of("player_id", player_ids)
    rows = await db.rows(
        f"""SELECT player_id, scope FROM (
                SELECT player_id, guild_id AS scope FROM members WHERE hidden = 0
                UNION ALL SELECT id, {GLOBAL} FROM players WHERE global_boards = 1
            ) AS listed WHERE {of_players}""",
        **values,
    )
    scopes: dict[int, list[int]] = {player_id: [] for player_id in player_ids}
    for row in rows:
        scopes[row["player_id"]].append(row["scope"])
    return scopes


async def servers_with(db: Session, period: str) -> list[int]:
    """The servers that have anyone on their board of `period`."""
    return await db.column(
        """SELECT guild_id FROM (SELECT DISTINCT guild_id FROM members) AS known
           WHERE EXISTS (SELECT 1 FROM totals WHERE scope = guild_id AND period = :period)""",
        period=period,
    )


async def size(db: Session, board: LeaderboardKey, by: Ranking) -> int:
    query = f"SELECT count(*) FROM totals WHERE {_LISTED[by]}"
    return int(await db.value(query, **board._asdict()))


async def page(
    db: Session, board: LeaderboardKey, limit: int, offset: int, by: Ranking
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
    db: Session, board: LeaderboardKey, player_id: int, by: Ranking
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


def _rows(by_player: dict[int, Boards]) -> list[Row]:
    return [
        {"player_id": player_id, "score": total.score, **board._asdict(), **vars(total)}
        for player_id, totals in by_player.items()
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
