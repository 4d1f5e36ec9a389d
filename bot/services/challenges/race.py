"""A race as it stands at one moment, with no card or move, and what a result and the end do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.language import _
from bot.services.challenges.challenges import ChallengeKind
from bot.services.playing.game import Outcome
from bot.storage import challenges, games, races
from bot.storage.challenges import Challenge, State
from bot.storage.db.database import Session
from bot.storage.races import Entrant, Finish, RaceRow

SLIP_SECONDS = 20


class Phase(Enum):
    LOBBY = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    OVER = auto()
    CLOSED = auto()
    """It never started."""


class Progress(Enum):
    """How far a player is with one puzzle."""

    AHEAD = auto()
    PLAYING = auto()
    SOLVED = auto()
    FAILED = auto()


_PROGRESS: dict[str, Progress] = {
    Outcome.PLAYING: Progress.PLAYING,
    Outcome.WON: Progress.SOLVED,
    Outcome.EXPIRED: Progress.AHEAD,
}


class Racer(NamedTuple):
    player_id: int
    name: str
    username: str
    progress: tuple[Progress, ...]
    slips: int
    has_moved: bool
    tenths: int | None
    """Their time, in tenths of a second. None until they solve a puzzle, as `place` is."""
    place: int | None

    @property
    def solved(self) -> int:
        return self.progress.count(Progress.SOLVED)

    @property
    def has_finished(self) -> bool:
        return self.progress[-1] in (Progress.SOLVED, Progress.FAILED)


@dataclass(frozen=True)
class Race:
    challenge: Challenge
    row: RaceRow
    phase: Phase
    racers: tuple[Racer, ...]
    """Best first. Those with no puzzle solved come last, in the order in which they joined."""
    codes: tuple[str, ...]
    """The codes of its puzzles. Empty until it is over."""
    puzzles_ready: int
    last_host: Entrant | None = None
    """In the lobby of a rematch, the host of the race before."""

    @property
    def id(self) -> int:
        return self.challenge.id

    @property
    def has_ended(self) -> bool:
        return self.phase in (Phase.OVER, Phase.CLOSED)

    @property
    def lacks_puzzles(self) -> bool:
        return self.puzzles_ready < self.challenge.rounds

    @property
    def starters(self) -> dict[int, str]:
        """Who may start it from its lobby, by id. The host is whoever has been in it longest."""
        hosts: list[Racer | Entrant | None] = [*self.racers[:1], self.last_host]
        return {each.player_id: each.name for each in hosts if each}

    def racer(self, player_id: int | None) -> Racer | None:
        return next((each for each in self.racers if each.player_id == player_id), None)


class RaceRecord(NamedTuple):
    """A player's races. The best time is among those of `best_puzzles` puzzles, all solved."""

    raced: int = 0
    won: int = 0
    best_tenths: int | None = None
    best_puzzles: int = 0

    @classmethod
    def of(cls, finishes: Sequence[Finish]) -> "RaceRecord":
        """Only races of one length compare, so it takes the length most often solved in full."""
        whole = [each for each in finishes if each.solved == each.puzzles]
        lengths = Counter(each.puzzles for each in whole)
        usual = max(lengths, key=lambda length: (lengths[length], length), default=0)
        times = (
            _tenths(each.solved_ms or 0, each.slips) for each in whole if each.puzzles == usual
        )
        won = sum(each.won for each in finishes)
        return cls(len(finishes), won, min(times, default=None), usual)


class RaceKind(ChallengeKind):
    def why_shut(self, challenge: Challenge) -> str:
        return _("This race is over")

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> bool:
        """A solve stops the player's time at the press. The last to finish ends the race."""
        await db.lock(challenge.id)
        if (await games.attempts(db, challenge.id, player_id))[-1].status == Outcome.WON:
            solved_ms = max(round((self.context.pressed_at() - challenge.opens_at) * 1000), 0)
            await races.note_solve(db, challenge.id, player_id, solved_ms)
        return not await races.anyone_racing(db, challenge.id, challenge.rounds)

    async def close(self, db: Session, challenge: Challenge, ended_by: int | None) -> None:
        """Store the places, so that they stay as they are if a player deletes their data."""
        if challenge.state != State.ON:
            await challenges.return_deals(db, challenge.id, after_round=0)
        racers = _placed((await read_race(db, challenge.id, self.context.now())).racers)
        places = {each.player_id: each.place for each in racers if each.place}
        await races.freeze(db, challenge.id, places)
        await races.update(db, challenge.id, contested=sum(each.has_moved for each in racers) > 1)


async def read_race(db: Session, race_id: int, now: int) -> Race:
    """Raises `Refusal` if there is no such race."""
    challenge, row = await challenges.get(db, race_id), await races.get(db, race_id)
    if challenge is None or row is None:
        raise Refusal(_("That challenge is no longer stored"))
    racers = [_racer(each, challenge.rounds) for each in await races.entrants(db, race_id)]
    racers.sort(key=_rank)
    if not challenge.settled:
        racers = _placed(racers)
    phase = _phase(challenge, now)
    held = await challenges.deal_codes(db, race_id) if phase in (Phase.LOBBY, Phase.OVER) else []
    ready = len(held) if phase is Phase.LOBBY else challenge.rounds
    codes = held if phase is Phase.OVER else []
    follows = challenge.follows if phase is Phase.LOBBY else None
    last_racers = await races.entrants(db, follows) if follows else []
    return Race(challenge, row, phase, tuple(racers), tuple(codes), ready, *last_racers[:1])


def _phase(challenge: Challenge, now: int) -> Phase:
    if challenge.state != State.ON:
        return Phase.CLOSED if challenge.has_ended(now) else Phase.LOBBY
    if challenge.has_ended(now):
        return Phase.OVER
    return Phase.COUNTDOWN if now < challenge.opens_at else Phase.RUNNING


def _racer(entrant: Entrant, puzzles: int) -> Racer:
    attempts = entrant.attempts
    reached = {each.round: _PROGRESS.get(each.status, Progress.FAILED) for each in attempts}
    slips = sum(each.slips for each in attempts)
    return Racer(
        entrant.player_id,
        entrant.name,
        entrant.username,
        tuple(reached.get(number, Progress.AHEAD) for number in range(1, puzzles + 1)),
        slips,
        has_moved=any(each.moves or each.slips for each in attempts),
        tenths=None if entrant.solved_ms is None else _tenths(entrant.solved_ms, slips),
        place=entrant.place,
    )


def _tenths(solved_ms: int, slips: int) -> int:
    """Times rank as they are shown, so two that look the same share a place."""
    return solved_ms // 100 + slips * SLIP_SECONDS * 10


def _rank(racer: Racer) -> tuple[int, int]:
    return -racer.solved, racer.tenths or 0


def _placed(in_order: Sequence[Racer]) -> list[Racer]:
    """The racers with their places. Ties share a place."""
    ranks = [_rank(each) for each in in_order]
    return [
        each._replace(place=ranks.index(_rank(each)) + 1) if each.solved else each
        for each in in_order
    ]
