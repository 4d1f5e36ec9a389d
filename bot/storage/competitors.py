"""Who has joined a competition, and whether they have finished it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.storage.challenges import Challenge
from bot.storage.db.database import Session


@dataclass(frozen=True)
class Competitor:
    id: int
    name: str
    pings: bool
    finished: bool


async def of(db: Session, competition: Challenge) -> list[Competitor]:
    """By name, without those whom the server's admins have hidden."""
    return await db.all(
        Competitor,
        """SELECT id, name, pings, :rounds <= (
                   SELECT count(*) FROM games WHERE challenge_id = :challenge
                   AND games.player_id = players.id AND status <> 'playing') AS finished
           FROM entrants JOIN players ON id = player_id
           WHERE challenge_id = :challenge AND NOT EXISTS (
               SELECT 1 FROM members
               WHERE guild_id = :guild AND members.player_id = players.id AND hidden = 1)
           ORDER BY lower(name), id""",
        challenge=competition.id,
        rounds=competition.rounds,
        guild=competition.guild_id,
    )


async def count(db: Session, competition_id: int) -> int:
    query = "SELECT count(*) FROM entrants WHERE challenge_id = :challenge"
    return int(await db.value(query, challenge=competition_id))


def all_finished(competitors: Sequence[Competitor]) -> bool:
    return bool(competitors) and all(each.finished for each in competitors)
