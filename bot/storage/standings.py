"""Who stands where in one challenge."""

from dataclasses import dataclass

from bot.storage.database import Session, from_row

_NOT_VOID = "NOT EXISTS (SELECT 1 FROM voids WHERE game_id = games.id AND guild_id = :guild)"


@dataclass(frozen=True)
class Standing:
    place: int
    player_id: int
    name: str
    home: int
    moves: int
    wins: int = 0


async def live(db: Session, challenge_id: int, guild_id: int) -> list[Standing]:
    """The entrants by their games as they stand, less what the server voided or left off."""
    rows = await db.rows(
        f"""SELECT rank() OVER (ORDER BY home DESC, moves) AS place, scores.* FROM (
                SELECT players.id AS player_id, name,
                       coalesce(sum(games.home), 0) AS home, coalesce(sum(games.moves), 0) AS moves
                FROM entrants
                JOIN players ON players.id = entrants.player_id
                LEFT JOIN games ON games.challenge_id = entrants.challenge_id
                     AND games.player_id = entrants.player_id AND {_NOT_VOID}
                WHERE entrants.challenge_id = :challenge AND NOT EXISTS (
                    SELECT 1 FROM members
                    WHERE guild_id = :guild AND player_id = players.id AND hidden = 1)
                GROUP BY players.id, name
            ) AS scores ORDER BY place, player_id""",
        challenge=challenge_id,
        guild=guild_id,
    )
    return [from_row(Standing, row) for row in rows]


async def freeze(db: Session, challenge_id: int, table: list[Standing]) -> None:
    await db.execute_many(
        "UPDATE entrants SET place = :place, home = :home, moves = :moves "
        "WHERE challenge_id = :challenge AND player_id = :player_id",
        [vars(standing) | {"challenge": challenge_id} for standing in table],
    )


async def frozen(db: Session, challenge_id: int) -> list[Standing]:
    rows = await db.rows(
        "SELECT place, player_id, name, home, moves FROM entrants JOIN players ON id = player_id "
        "WHERE challenge_id = :challenge AND place IS NOT NULL ORDER BY place, player_id",
        challenge=challenge_id,
    )
    return [from_row(Standing, row) for row in rows]


async def daily_in_server(db: Session, challenge_id: int, guild_id: int) -> list[Standing]:
    # CROSS JOIN makes SQLite start from the server's few members, not the daily's many games.
    rows = await db.rows(
        f"""SELECT rank() OVER (ORDER BY home DESC, moves) AS place, members.player_id, name,
                   home, moves, CASE WHEN status = 'won' THEN 1 ELSE 0 END AS wins
            FROM members CROSS JOIN games JOIN players ON players.id = games.player_id
            WHERE guild_id = :guild AND hidden = 0 AND challenge_id = :challenge
              AND games.player_id = members.player_id AND {_NOT_VOID}
            ORDER BY place, members.player_id""",
        challenge=challenge_id,
        guild=guild_id,
    )
    return [from_row(Standing, row) for row in rows]


async def duel_places(
    db: Session, player_id: int, rival_id: int | None = None
) -> list[tuple[int, int]]:
    """The player's place and the other's in each settled duel, or in those against one rival."""
    rows = await db.rows(
        """SELECT own.place AS own, other.place AS other, other.player_id AS rival
           FROM entrants AS own
           JOIN challenges ON id = own.challenge_id AND kind = 'duel'
           JOIN entrants AS other ON other.challenge_id = id AND other.player_id <> own.player_id
           WHERE own.player_id = :player AND own.moves + other.moves > 0""",
        player=player_id,
    )
    return [(row["own"], row["other"]) for row in rows if rival_id in (None, row["rival"])]


async def titles(db: Session, player_id: int) -> list[str]:
    """The competitions that the player won, latest first."""
    return await db.column(
        "SELECT title FROM entrants JOIN challenges ON id = challenge_id "
        "WHERE player_id = :player AND kind = 'competition' AND place = 1 AND home > 0 "
        "ORDER BY ends_at DESC",
        player=player_id,
    )
