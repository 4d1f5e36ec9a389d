"""Challenges, their deals and their entrants."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from bot.storage.db.database import Session, assignments

STOCKED_AHEAD = 6 * 3600
"""A competition takes each deal from the pool this many seconds before it opens."""
STILL_ON = "(settled = 0 AND ends_at > :now)"
"""The opposite of `Challenge.has_ended`, for queries."""


class Kind(StrEnum):
    DAILY = "daily"
    DUEL = "duel"
    COMPETITION = "competition"
    RACE = "race"


class State(StrEnum):
    INVITED = "invited"
    ON = "on"
    DECLINED = "declined"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Challenge:
    """Deals that entrants get one attempt at. Games start before `closes_at`.

    `title` is a competition's name. Show any challenge's title with `challenge_title`.
    """

    id: int
    kind: str
    title: str
    rules: str
    difficulty: str
    opens_at: int
    closes_at: int
    ends_at: int
    rounds: int = 1
    state: str = State.ON
    settled: bool = False
    day: str | None = None
    guild_id: int | None = None
    channel_id: int | None = None
    host_id: int | None = None
    guest_id: int | None = None
    weekly: bool = False
    follows: int | None = None
    puzzle: bool = False
    number: int = 0
    """A daily's number, counted from 1."""
    zone: str = ""
    """The zone that a competition's start was typed in. Empty for the bot's zone."""
    paced: bool = False
    """Whether its deals open one a day."""
    organiser_id: int | None = None
    """The host of a competition."""
    planned_end: int | None = None
    """When a competition that was ended early would have ended."""

    def has_ended(self, now: int) -> bool:
        """Its deals are secret until then, and no longer.

        A settled challenge stays ended, even if the clock is set back.
        """
        return self.settled or now >= self.ends_at

    @property
    def is_timed(self) -> bool:
        return self.kind == Kind.RACE

    @property
    def deadline(self) -> int:
        """The last moment for a press. A race ends just after, to give it time to arrive."""
        return self.closes_at if self.is_timed else self.ends_at

    def rival_of(self, player_id: int) -> int | None:
        """The other player in a duel. None if it is open to anyone, or they deleted their data."""
        return self.guest_id if player_id == self.host_id else self.host_id


async def _where(db: Session, condition: str, **values: object) -> list[Challenge]:
    return await db.all(Challenge, f"SELECT * FROM challenges WHERE {condition}", **values)


async def add(db: Session, challenge: Challenge) -> bool:
    return await db.insert("challenges", **asdict(challenge))


async def get(db: Session, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(db, "id = :id", id=challenge_id)), None)


async def update(db: Session, challenge_id: int, **changes: object) -> None:
    query = f"UPDATE challenges SET {assignments(changes)} WHERE id = :id"
    await db.execute(query, id=challenge_id, **changes)


async def secret_games(db: Session, player_id: int, now: int) -> set[int]:
    """The ids of the player's games whose deals are still secret."""
    query = (
        "SELECT games.id FROM games JOIN challenges ON challenges.id = challenge_id "
        f"WHERE player_id = :player AND {STILL_ON}"
    )
    return set(await db.column(query, player=player_id, now=now))


async def dailies(db: Session, day: str) -> list[Challenge]:
    return await _where(db, "day = :day ORDER BY puzzle DESC, rules", day=day)


async def dailies_between(db: Session, first: str, last: str) -> list[Challenge]:
    """The dailies of these days and of those between, earliest first."""
    return await _where(db, "day BETWEEN :first AND :last ORDER BY day", first=first, last=last)


async def remove_unused_dailies(db: Session, after: str) -> None:
    """Remove the later dailies that nobody has opened, and return their deals to the pool."""
    query = """SELECT id FROM challenges WHERE day > :day AND settled = 0
        AND NOT EXISTS (SELECT 1 FROM games WHERE challenge_id = challenges.id)
        AND NOT EXISTS (SELECT 1 FROM spent_attempts WHERE challenge_id = challenges.id)"""
    for challenge_id in await db.column(query, day=after):
        await return_deals(db, challenge_id, after_round=0)
        await db.execute("DELETE FROM challenges WHERE id = :id", id=challenge_id)


async def first_day(db: Session, after: str = "") -> str:
    """The earliest day with a daily. Empty if there is none."""
    return await db.value("SELECT min(day) FROM challenges WHERE day > :day", day=after) or ""


async def past_dailies(db: Session, now: int, limit: int, offset: int) -> list[Challenge]:
    condition = (
        f"day IS NOT NULL AND NOT {STILL_ON} "
        "AND id IN (SELECT challenge_id FROM rounds) "
        "ORDER BY day DESC, puzzle DESC, rules LIMIT :limit OFFSET :offset"
    )
    return await _where(db, condition, now=now, limit=limit, offset=offset)


async def competitions(db: Session, guild_id: int, since: int) -> list[Challenge]:
    """Those of a server that end after `since`, the latest to end first."""
    condition = (
        "guild_id = :guild AND kind = 'competition' AND ends_at > :since AND state = 'on' "
        "ORDER BY ends_at DESC"
    )
    return await _where(db, condition, guild=guild_id, since=since)


async def open_duels(db: Session, host_id: int, now: int) -> list[Challenge]:
    return await _where(db, "host_id = :host AND ends_at > :now", host=host_id, now=now)


async def duels_still_on(db: Session, player_id: int, now: int) -> list[int]:
    query = "SELECT id FROM challenges WHERE (host_id = :player OR guest_id = :player)"
    return await db.column(f"{query} AND {STILL_ON} ORDER BY id", player=player_id, now=now)


async def unaccepted_invitations(
    db: Session, host_id: int, guest_id: int, since: int
) -> list[Challenge]:
    """Those from this host to this guest, and those from hosts who deleted their data."""
    condition = (
        "guest_id = :guest AND (host_id = :host OR host_id IS NULL) AND state <> 'on' "
        "AND opens_at > :since"
    )
    return await _where(db, condition, host=host_id, guest=guest_id, since=since)


async def duels_waiting_for(db: Session, player_id: int, now: int) -> list[Challenge]:
    """The player's open invitations, sent or received, and the duels that they have not begun."""
    condition = (
        "(guest_id = :player OR host_id = :player) AND ends_at > :now "
        "AND NOT EXISTS (SELECT 1 FROM games WHERE challenge_id = challenges.id "
        "AND player_id = :player) ORDER BY ends_at"
    )
    return await _where(db, condition, player=player_id, now=now)


async def following(db: Session, challenge_id: int) -> Challenge | None:
    """The rematch of a duel, or the next week of a competition."""
    return next(iter(await _where(db, "follows = :id", id=challenge_id)), None)


async def first_of_series(db: Session, challenge_id: int) -> Challenge:
    """The challenge that this one follows, however many lie between; else this one itself."""
    condition = """follows IS NULL AND id IN (
        WITH RECURSIVE series (id, follows) AS (
            SELECT id, follows FROM challenges WHERE id = :id
            UNION ALL
            SELECT earlier.id, earlier.follows
            FROM challenges AS earlier JOIN series ON earlier.id = series.follows
        ) SELECT id FROM series)"""
    (first,) = await _where(db, condition, id=challenge_id)
    return first


async def to_settle(db: Session, now: int) -> list[Challenge]:
    return await _where(db, "settled = 0 AND ends_at <= :now ORDER BY ends_at", now=now)


async def short_of_deals(db: Session, now: int) -> list[Challenge]:
    """Those on or to come that lack a deal, soonest first.

    A competition is left out until `STOCKED_AHEAD` before its next deal opens. That is counted in
    days of 24 hours, so it may be an hour out after a change of the clocks.
    """
    held = "(SELECT count(*) FROM rounds WHERE challenge_id = id)"
    condition = (
        f"{STILL_ON} AND state = 'on' AND rounds > {held} "
        f"AND (kind <> 'competition' OR opens_at + paced * {held} * 86400 <= :soon) "
        "ORDER BY opens_at, id"
    )
    return await _where(db, condition, now=now, soon=now + STOCKED_AHEAD)


async def deal_codes(db: Session, challenge_id: int) -> list[str]:
    query = "SELECT deal_code FROM rounds WHERE challenge_id = :id ORDER BY number"
    return await db.column(query, id=challenge_id)


async def add_round(db: Session, challenge_id: int, number: int, deal_code: str) -> None:
    await db.insert("rounds", challenge_id=challenge_id, number=number, deal_code=deal_code)


async def last_round_begun(db: Session, challenge_id: int) -> int:
    query = "SELECT max(round) FROM games WHERE challenge_id = :id"
    return int(await db.value(query, id=challenge_id) or 0)


async def return_deals(db: Session, challenge_id: int, after_round: int) -> None:
    """Put the deals of the later rounds back in the pool, which holds no plain shuffles."""
    later = "FROM rounds WHERE challenge_id = :id AND number > :after"
    await db.execute(
        f"UPDATE deals SET pooled = 1 WHERE solution <> '' AND code IN (SELECT deal_code {later})",
        id=challenge_id,
        after=after_round,
    )
    await db.execute(f"DELETE {later}", id=challenge_id, after=after_round)


async def enter(db: Session, challenge_id: int, player_id: int) -> None:
    await db.insert("entrants", challenge_id=challenge_id, player_id=player_id)


async def has_entered(db: Session, challenge_id: int, player_id: int) -> bool:
    query = "SELECT 1 FROM entrants WHERE challenge_id = :id AND player_id = :player"
    return bool(await db.value(query, id=challenge_id, player=player_id))


async def spend_attempt(db: Session, challenge_id: int, digest: str) -> None:
    await db.insert("spent_attempts", challenge_id=challenge_id, digest=digest)


async def is_spent(db: Session, challenge_id: int, digest: str) -> bool:
    query = "SELECT 1 FROM spent_attempts WHERE challenge_id = :id AND digest = :digest"
    return bool(await db.value(query, id=challenge_id, digest=digest))


async def has_spent_attempts(db: Session, challenge_id: int) -> bool:
    query = "SELECT 1 FROM spent_attempts WHERE challenge_id = :id LIMIT 1"
    return bool(await db.value(query, id=challenge_id))


async def forget_spent_attempts(db: Session, challenge_id: int) -> None:
    await db.execute("DELETE FROM spent_attempts WHERE challenge_id = :id", id=challenge_id)
