"""Who has entered one challenge, and where they stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.decks import DECK_SIZE
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session

_NOT_VOID = "NOT EXISTS (SELECT 1 FROM voids WHERE game_id = games.id AND guild_id = :guild)"
_SOLVED = "deals.puzzle = 1 AND status = 'won'"
# A puzzle's deck lists the cards that start away from home, and each has one suit letter.
_SENT_HOME = f"""games.home - {DECK_SIZE} + length(deck)
    - length(replace(replace(replace(replace(deck, 'C', ''), 'D', ''), 'H', ''), 'S', ''))"""
_ORDER = "-solved, solved_slips, solved_moves, -home, moves + slips = 0, moves * (1 - puzzle)"


@dataclass(frozen=True)
class Standing:
    place: int
    player_id: int
    name: str
    home: int
    """In a contest on puzzles, the cards sent home in those that were not solved."""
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
    solved_slips: int = 0
    """The slips and moves in the solved puzzles alone. A contest on puzzles ranks by these."""
    solved_moves: int = 0
    provisional: bool = False
    """In a table of ratings, whose `points` are the rating."""

    @property
    def made_a_move(self) -> bool:
        return self.moves > 0 or self.slips > 0


async def live(db: Session, challenge_id: int, guild_id: int) -> list[Standing]:
    """The entrants by their games as they stand, without what the server voided or hid.

    Deals rank by most cards home, then fewest moves. Puzzles rank by most solved, then by fewest
    slips and moves in the solved ones, then by most cards sent home in the others: so giving up
    early never pays. Whoever made no move comes last.
    """
    return await db.all(
        Standing,
        f"""SELECT rank() OVER (ORDER BY {_ORDER}) AS place,
                   count(*) OVER (PARTITION BY {_ORDER}) > 1 AS tied,
                   player_id, name, username, puzzle, home, solved, slips, moves,
                   solved_slips, solved_moves
            FROM (
                SELECT players.id AS player_id, name, username, challenges.puzzle,
                       coalesce(sum(CASE WHEN deals.puzzle = 0 THEN games.home
                                         WHEN status <> 'won' THEN {_SENT_HOME} END), 0) AS home,
                       count(*) FILTER (WHERE {_SOLVED}) AS solved,
                       coalesce(sum(games.slips) FILTER (WHERE {_SOLVED}), 0) AS solved_slips,
                       coalesce(sum(games.moves) FILTER (WHERE {_SOLVED}), 0) AS solved_moves,
                       coalesce(sum(games.slips), 0) AS slips,
                       coalesce(sum(games.moves), 0) AS moves
                FROM entrants
                JOIN challenges ON challenges.id = entrants.challenge_id
                JOIN players ON players.id = entrants.player_id
                LEFT JOIN games ON games.challenge_id = entrants.challenge_id
                     AND games.player_id = entrants.player_id AND {_NOT_VOID}
                LEFT JOIN deals ON code = deal_code
                WHERE entrants.challenge_id = :challenge AND NOT EXISTS (
                    SELECT 1 FROM members
                    WHERE guild_id = :guild AND player_id = players.id AND hidden = 1)
                GROUP BY players.id, name, username, challenges.puzzle
            ) AS scores ORDER BY place, player_id""",
        challenge=challenge_id,
        guild=guild_id,
    )


async def freeze(db: Session, challenge_id: int, table: list[Standing]) -> None:
    await db.execute_many(
        "UPDATE entrants SET place = :place, tied = :tied, home = :home, moves = :moves, "
        "solved = :solved, slips = :slips "
        "WHERE challenge_id = :challenge AND player_id = :player_id",
        [vars(standing) | {"challenge": challenge_id} for standing in table],
    )


async def frozen(db: Session, challenge_id: int) -> list[Standing]:
    """No game or ruling changes after the end, so the solved puzzles are added up afresh."""
    solved = """FROM games WHERE games.challenge_id = :challenge AND games.player_id = players.id
        AND puzzle = 1 AND status = 'won' AND NOT EXISTS (
            SELECT 1 FROM voids WHERE game_id = games.id AND guild_id = challenges.guild_id)"""
    return await db.all(
        Standing,
        f"""SELECT place, tied, player_id, name, username, home, moves, solved, slips, puzzle,
                   (SELECT coalesce(sum(games.slips), 0) {solved}) AS solved_slips,
                   (SELECT coalesce(sum(games.moves), 0) {solved}) AS solved_moves
            FROM entrants JOIN players ON players.id = player_id
            JOIN challenges ON challenges.id = challenge_id
            WHERE challenge_id = :challenge AND place IS NOT NULL ORDER BY place, player_id""",
        challenge=challenge_id,
    )


async def duel_results(db: Session, player_id: int, rival_id: int | None = None) -> list[str]:
    """`won`, `lost` or `tied` for each duel with a result, or each against one rival.

    A player who stays away loses. A duel in which nobody moved has no result.
    """
    rows = await db.rows(
        """SELECT host_id, guest_id,
                  CASE WHEN tied = 1 THEN 'tied' WHEN place = 1 THEN 'won' ELSE 'lost' END AS result
           FROM entrants JOIN challenges ON id = challenge_id AND kind = 'duel'
           WHERE player_id = :player AND (place = 2 OR moves + slips > 0)""",
        player=player_id,
    )
    return [
        row["result"]
        for row in rows
        if not rival_id or rival_id in (row["host_id"], row["guest_id"])
    ]


async def titles(db: Session, player_id: int) -> list[tuple[int, str]]:
    """The server and the name of each competition that the player won, latest first."""
    rows = await db.rows(
        "SELECT guild_id, title FROM entrants JOIN challenges ON id = challenge_id "
        "WHERE player_id = :player AND challenges.kind = 'competition' AND place = 1 "
        "AND CASE WHEN puzzle = 1 THEN solved ELSE home END > 0 ORDER BY ends_at DESC",
        player=player_id,
    )
    return [(row["guild_id"], row["title"]) for row in rows]


@dataclass(frozen=True)
class Competitor:
    id: int
    name: str
    pings: bool
    finished: bool


async def competitors(db: Session, competition: Challenge) -> list[Competitor]:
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


async def count_entrants(db: Session, competition_id: int) -> int:
    query = "SELECT count(*) FROM entrants WHERE challenge_id = :challenge"
    return int(await db.value(query, challenge=competition_id))


def all_finished(players: Sequence[Competitor]) -> bool:
    return bool(players) and all(each.finished for each in players)
