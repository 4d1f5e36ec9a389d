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
    tied: bool = False
    solved: int = 0
    """Puzzles solved."""
    slips: int = 0
    points: int = 0
    username: str = ""
    puzzle: bool = False
    """Whether the score is of puzzles: solved, slips and moves."""
    days: int = 0


async def live(db: Session, challenge_id: int, guild_id: int) -> list[Standing]:
    """The entrants by their games as they stand, less what the server voided or left off.

    Whoever made no move comes last, or staying away would beat trying.
    """
    rows = await db.rows(
        f"""SELECT rank() OVER (ORDER BY home DESC, moves = 0, moves) AS place,
                   count(*) OVER (PARTITION BY home, moves) > 1 AS tied, scores.* FROM (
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
        "UPDATE entrants SET place = :place, tied = :tied, home = :home, moves = :moves "
        "WHERE challenge_id = :challenge AND player_id = :player_id",
        [vars(standing) | {"challenge": challenge_id} for standing in table],
    )


async def frozen(db: Session, challenge_id: int) -> list[Standing]:
    rows = await db.rows(
        "SELECT place, tied, player_id, name, home, moves "
        "FROM entrants JOIN players ON id = player_id "
        "WHERE challenge_id = :challenge AND place IS NOT NULL ORDER BY place, player_id",
        challenge=challenge_id,
    )
    return [from_row(Standing, row) for row in rows]


async def duel_results(db: Session, player_id: int, rival_id: int | None = None) -> list[str]:
    """`won`, `lost` or `tied` for each duel with a result, or each against one rival."""
    rows = await db.rows(
        """SELECT host_id, guest_id,
                  CASE WHEN tied = 1 THEN 'tied' WHEN place = 1 THEN 'won' ELSE 'lost' END AS result
           FROM entrants JOIN challenges ON id = challenge_id AND kind = 'duel'
           WHERE player_id = :player AND (place = 2 OR moves > 0)""",
        player=player_id,
    )
    return [
        row["result"]
        for row in rows
        if not rival_id or rival_id in (row["host_id"], row["guest_id"])
    ]


async def titles(db: Session, player_id: int) -> list[str]:
    """The competitions that the player won, latest first."""
    return await db.column(
        "SELECT title FROM entrants JOIN challenges ON id = challenge_id "
        "WHERE player_id = :player AND kind = 'competition' AND place = 1 AND home > 0 "
        "ORDER BY ends_at DESC",
        player=player_id,
    )
