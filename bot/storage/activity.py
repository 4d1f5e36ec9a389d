"""What a server's players have played lately, wherever they played it."""

from bot.storage.db.database import Row, Session

_PLAYERS = """SELECT player_id FROM members WHERE guild_id = :guild AND joined = 1
    UNION SELECT player_id FROM puzzle_servers WHERE guild_id = :guild
    UNION SELECT player_id FROM challenges JOIN entrants ON challenge_id = id
          WHERE guild_id = :guild"""


async def begun_between(db: Session, guild_id: int, first_id: int, end_id: int) -> list[Row]:
    """A row for each player who began any of these games, and moved in it unless it is a lesson.

    It has their counts of `games` and `lessons`, when they began the `latest` of them, and when
    they began their `earliest` game of all.
    """
    return await db.rows(
        f"""SELECT count(*) FILTER (WHERE kind <> 'lesson') AS games,
                   count(*) FILTER (WHERE kind = 'lesson') AS lessons, max(started_at) AS latest,
                   (SELECT started_at FROM games AS every WHERE every.player_id = known.player_id
                    ORDER BY id LIMIT 1) AS earliest
            FROM ({_PLAYERS}) AS known CROSS JOIN games
            WHERE games.player_id = known.player_id AND id >= :first AND id < :end
              AND (unplayed = 0 OR kind = 'lesson') GROUP BY known.player_id""",
        guild=guild_id,
        first=first_id,
        end=end_id,
    )
