"""What a race stores besides its `Challenge`: its host, its card and its entrants' times."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from bot.storage.db.database import Session, assignments

_JOINED = "races JOIN challenges ON id = races.challenge_id"


@dataclass(frozen=True)
class RaceRow:
    challenge_id: int
    host_id: int | None
    """Who made it, and whose limits it counts against."""
    made_at: int
    seconds: int
    """Its time limit."""
    language: str
    """The language of its card."""
    in_reach: bool
    """Whether the bot may edit messages in its channel without an interaction's token."""
    card_id: int | None = None
    card_digest: str = ""
    """Stands for what the card shows, so that an edit which changes nothing is skipped."""
    card_done: bool = False
    """Whether the card shows the end, or is gone."""
    dealt: bool = False
    """Whether those in its lobby have been given the first puzzle."""
    contested: bool = False
    """Whether it ended with moves by two players or more, so that first place is a win."""
    start_asked: bool = False
    """Whether Start was pressed while its puzzles were still being made."""


class Attempt(NamedTuple):
    """An entrant's game of one puzzle."""

    round: int
    status: str
    moves: int
    slips: int


class Entrant(NamedTuple):
    player_id: int
    name: str
    username: str
    solved_ms: int | None
    """From the start to the press that solved their latest puzzle."""
    place: int | None
    """Written once, when the race is settled."""
    attempts: list[Attempt]


class Finish(NamedTuple):
    """A player's result in a settled race."""

    puzzles: int
    won: bool
    solved: int
    solved_ms: int | None
    slips: int


async def add(db: Session, race: RaceRow) -> None:
    await db.insert("races", **asdict(race))


async def get(db: Session, race_id: int) -> RaceRow | None:
    return await db.first(RaceRow, "SELECT * FROM races WHERE challenge_id = :id", id=race_id)


async def update(db: Session, race_id: int, **changes: object) -> None:
    query = f"UPDATE races SET {assignments(changes)} WHERE challenge_id = :id"
    await db.execute(query, id=race_id, **changes)


async def open_in_channel(db: Session, channel_id: int, now: int) -> int:
    query = (
        "SELECT count(*) FROM challenges "
        "WHERE settled = 0 AND ends_at > :now AND kind = 'race' AND channel_id = :channel"
    )
    return int(await db.value(query, channel=channel_id, now=now))


async def open_of_host(db: Session, host_id: int, now: int) -> int:
    """A lobby that the host has left is no longer theirs."""
    query = f"""SELECT count(*) FROM {_JOINED}
        JOIN entrants ON entrants.challenge_id = id AND player_id = races.host_id
        WHERE races.host_id = :host AND ends_at > :now"""
    return int(await db.value(query, host=host_id, now=now))


async def made_since(db: Session, host_id: int, since: int) -> list[int]:
    """When the host made each race after `since`, the latest first."""
    query = "SELECT made_at FROM races WHERE host_id = :host AND made_at > :since ORDER BY 1 DESC"
    return await db.column(query, host=host_id, since=since)


async def unfinished_cards(db: Session, since: int) -> dict[int, int]:
    """The server (or 0) of each race made after `since` whose card has yet to show its end."""
    rows = await db.rows(
        f"SELECT id, guild_id FROM {_JOINED} WHERE card_done = 0 AND made_at > :since", since=since
    )
    return {row["id"]: row["guild_id"] or 0 for row in rows}


async def undealt_for(db: Session, player_id: int) -> int | None:
    """The next of the player's started races whose first puzzle has not been handed out."""
    race_id: int | None = await db.value(
        f"""SELECT id FROM {_JOINED} JOIN entrants ON entrants.challenge_id = id
            WHERE dealt = 0 AND settled = 0 AND state = 'on'
              AND player_id = :player ORDER BY opens_at LIMIT 1""",
        player=player_id,
    )
    return race_id


async def awaiting(db: Session, player_id: int, now: int) -> int | None:
    """A running race in which the player has no puzzle under way, and has one to come."""
    query = f"""SELECT id FROM {_JOINED} JOIN entrants ON entrants.challenge_id = id
        WHERE player_id = :player AND settled = 0 AND state = 'on'
          AND opens_at <= :now AND closes_at > :now AND NOT EXISTS (
              SELECT 1 FROM games WHERE games.challenge_id = challenges.id
                AND games.player_id = :player AND (status = 'playing' OR round = rounds))
        ORDER BY opens_at DESC LIMIT 1"""
    race_id: int | None = await db.value(query, player=player_id, now=now)
    return race_id


async def enter(db: Session, race_id: int, player_id: int) -> None:
    """Add the player after those who are in. The race must be locked."""
    query = "SELECT max(arrival) FROM entrants WHERE challenge_id = :id"
    arrival = (await db.value(query, id=race_id) or 0) + 1
    await db.insert("entrants", challenge_id=race_id, player_id=player_id, arrival=arrival)


async def leave(db: Session, race_id: int, player_id: int) -> None:
    query = "DELETE FROM entrants WHERE challenge_id = :id AND player_id = :player"
    await db.execute(query, id=race_id, player=player_id)


async def entrants(db: Session, race_id: int) -> list[Entrant]:
    """In the order in which they joined. One query, so that times and games are of one moment."""
    rows = await db.rows(
        """SELECT players.id, name, username, solved_ms, place,
                  round, status, games.moves, games.slips
           FROM entrants JOIN players ON players.id = entrants.player_id
           LEFT JOIN games ON games.challenge_id = :id AND games.player_id = players.id
           WHERE entrants.challenge_id = :id ORDER BY arrival""",
        id=race_id,
    )
    found: dict[int, Entrant] = {}
    for row in rows:
        player_id, name, username, solved_ms, place, *game = row.values()
        entrant = found.setdefault(
            player_id, Entrant(player_id, name, username, solved_ms, place, [])
        )
        if row["round"]:
            entrant.attempts.append(Attempt(*game))
    return list(found.values())


async def anyone_racing(db: Session, race_id: int, puzzles: int) -> bool:
    """Whether an entrant has yet to finish the last of the puzzles."""
    query = """SELECT 1 FROM entrants WHERE challenge_id = :id AND NOT EXISTS (
        SELECT 1 FROM games WHERE challenge_id = :id AND player_id = entrants.player_id
          AND round = :last AND status <> 'playing') LIMIT 1"""
    return bool(await db.value(query, id=race_id, last=puzzles))


async def note_solve(db: Session, race_id: int, player_id: int, solved_ms: int) -> None:
    query = "UPDATE entrants SET solved_ms = :ms WHERE challenge_id = :id AND player_id = :player"
    await db.execute(query, id=race_id, player=player_id, ms=solved_ms)


async def freeze(db: Session, race_id: int, places: dict[int, int]) -> None:
    """Store each player's place."""
    await db.execute_many(
        "UPDATE entrants SET place = :place WHERE challenge_id = :id AND player_id = :player",
        [{"id": race_id, "player": player, "place": place} for player, place in places.items()],
    )


async def finishes(db: Session, player_id: int) -> list[Finish]:
    """Of the settled races in which the player made a move."""
    return await db.all(
        Finish,
        """SELECT rounds AS puzzles, place = 1 AND contested = 1 AS won, solved_ms,
                  sum(games.slips) AS slips, count(*) FILTER (WHERE status = 'won') AS solved
           FROM entrants
           JOIN races ON races.challenge_id = entrants.challenge_id
           JOIN challenges ON challenges.id = entrants.challenge_id
           JOIN games ON games.challenge_id = entrants.challenge_id AND games.player_id = :player
           WHERE entrants.player_id = :player AND settled = 1
           GROUP BY challenges.id, rounds, place, contested, solved_ms
           HAVING sum(games.moves + games.slips) > 0""",
        player=player_id,
    )
