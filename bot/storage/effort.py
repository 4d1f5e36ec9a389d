"""How long ranked games took and how they were entered, for admins who have to judge them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.db.database import Session, one_of

_PLAYERS_AT_ONCE = 500
_IN_MONTH = """games JOIN daily_results USING (player_id)
    WHERE game_id = id AND day BETWEEN :first AND :last"""
_COUNTED = """(games.moves > 0 OR games.slips > 0) AND NOT EXISTS (
    SELECT 1 FROM {voids} AS void WHERE void.game_id = games.id AND guild_id = :guild)"""
# Running out of time raises a game's version too. A null `played_at` makes the whole sum unknown.
_FIGURES = """
    sum(version) - count(*) FILTER (WHERE status = 'expired') AS presses,
    count(*) - count(played_at) AS unknown,
    sum(CASE WHEN played_at > started_at THEN played_at - started_at ELSE 0 END) AS seconds,
    count(*) FILTER (WHERE longest_batch > 1 AND longest_batch >= games.moves) AS in_one_batch,
    max(longest_batch) AS longest_batch"""


class Effort(NamedTuple):
    """Of one game, or of several added up. None is for games from before it was noted."""

    presses: int
    """A typed batch is one press."""
    seconds: int | None = None
    """From opening a game to its last press."""
    typed_in_one_batch: int | None = None
    """How many of the games were."""
    longest_batch: int | None = None


async def of_game(db: Session, player_id: int, game_id: int) -> Effort:
    return (await _by_player(db, "games WHERE id = :game", [player_id], game=game_id))[player_id]


async def in_challenge(
    db: Session, guild_id: int, challenge_id: int, player_ids: Sequence[int]
) -> dict[int, Effort]:
    """Without the games that the server has voided."""
    games = f"games WHERE challenge_id = :challenge AND {_COUNTED.format(voids='voids')}"
    return await _by_player(db, games, player_ids, guild=guild_id, challenge=challenge_id)


async def in_season(
    db: Session, guild_id: int, month: str, frozen: bool, player_ids: Sequence[int]
) -> dict[int, Effort]:
    """Of every daily of the month that is not void, even on days outside a player's best."""
    games = f"{_IN_MONTH} AND {_COUNTED.format(voids='season_voids' if frozen else 'voids')}"
    days = {"first": f"{month}-01", "last": f"{month}-31"}
    return await _by_player(db, games, player_ids, guild=guild_id, **days)


async def _by_player(
    db: Session, games: str, player_ids: Sequence[int], **values: object
) -> dict[int, Effort]:
    efforts = {}
    for start in range(0, len(player_ids), _PLAYERS_AT_ONCE):
        players, ids = one_of("player_id", player_ids[start : start + _PLAYERS_AT_ONCE])
        query = f"SELECT player_id, {_FIGURES} FROM {games} AND {players} GROUP BY player_id"
        for row in await db.rows(query, **values, **ids):
            noted = () if row["unknown"] else ("seconds", "in_one_batch", "longest_batch")
            efforts[row["player_id"]] = Effort(*(int(row[name]) for name in ("presses", *noted)))
    return efforts
