"""What dailies, duels, races and competitions share: one attempt a deal, a table, and an end."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.analysis.difficulty import DEAL_DIFFICULTIES
from bot.engine.errors import Refusal
from bot.engine.rules import ALL_RULES, Rules
from bot.language import _
from bot.services.context import Context
from bot.services.deals import dealing
from bot.services.deals.rounds import round_opens_at
from bot.services.errors import NotYet, check_choices
from bot.services.playing.game import Game, Outcome
from bot.services.playing.games import Games, open_game
from bot.services.playing.puzzles import check_puzzle_terms
from bot.storage import challenges, games, ratings, standings
from bot.storage.challenges import Challenge, State
from bot.storage.db.database import Session
from bot.storage.games import GameRow
from bot.storage.standings import Standing

# Small enough that players' presses don't wait long for the database.
EXPIRED_AT_ONCE = 50


class Table(NamedTuple):
    challenge: Challenge
    standings: list[Standing]
    """Those who have made a move, best first."""
    final: bool
    deal_codes: list[str]
    """Empty while they are secret."""
    idle: list[Standing]
    """The entrants who have made no move."""


def attempt_digest(challenge_id: int, number: int, player_id: int) -> str:
    """Marks an attempt as used without storing whose it was."""
    return hashlib.sha256(f"{challenge_id}:{number}:{player_id}".encode()).hexdigest()


async def is_spent(db: Session, challenge_id: int, number: int, player_id: int) -> bool:
    """Whether the player used this attempt before deleting their data."""
    digest = attempt_digest(challenge_id, number, player_id)
    return await challenges.is_spent(db, challenge_id, digest)


async def locked_challenge(db: Session, challenge_id: int) -> Challenge:
    """The challenge, which no other transaction can change until this one ends."""
    await db.lock(challenge_id)
    return await stored_challenge(db, challenge_id)


async def stored_challenge(db: Session, challenge_id: int) -> Challenge:
    """The challenge. Raises `Refusal` if there is none."""
    challenge = await challenges.get(db, challenge_id)
    if challenge is None:
        raise Refusal(_("That challenge is no longer stored"))
    return challenge


async def end_now(db: Session, challenge: Challenge, now: int, state: str) -> Challenge:
    """End the challenge early. `Challenges.settle_ended` does the rest."""
    await challenges.update(db, challenge.id, state=state, closes_at=now, ends_at=now)
    return replace(challenge, state=state, closes_at=now, ends_at=now)


class ChallengeKind(ABC):
    """What sets one kind of challenge apart. Each method runs in the caller's transaction."""

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def why_shut(self, challenge: Challenge) -> str:
        """What to tell a player who can't start a game, since it has closed or is not on."""

    @abstractmethod
    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> bool:
        """The player has finished a game. Returns whether that ends the challenge."""

    async def count_expired(self, db: Session, challenge: Challenge, player_ids: list[int]) -> None:
        """These players' games have run out of time. Most kinds read that when they close."""
        return

    async def close(self, db: Session, challenge: Challenge, ended_by: int | None) -> None:
        """Called once, when every game is over. `ended_by` is whose result has ended it."""
        return

    async def live_table(self, db: Session, challenge: Challenge) -> list[Standing]:
        """Its table until it is settled."""
        return await standings.live(db, challenge.id, challenge.guild_id or 0)


class Challenges:
    def __init__(self, context: Context, games: Games, kinds: Mapping[str, ChallengeKind]) -> None:
        self.context = context
        self.games = games
        self._kinds = kinds

    async def attempt(self, db: Session, player_id: int, challenge: Challenge) -> Game:
        """Resume the player's game, else start their next deal, else return their last game.

        Raises `NotYet` if the next deal has not opened, `PoolEmpty` if it has yet to be made, and
        `Refusal` if the player has no game and can't start one.
        """
        now = self.context.now()
        played = await games.attempts(db, challenge.id, player_id)
        number = await next_round(db, challenge, player_id, played)
        closed = challenge.settled or now >= challenge.closes_at
        if played and (played[-1].status == Outcome.PLAYING or not number or closed):
            return await open_game(db, played[-1], now)
        if closed or challenge.state != State.ON:
            raise Refusal(self._kinds[challenge.kind].why_shut(challenge))
        if now < challenge.opens_at:
            # Translators: a date and time follows.
            raise NotYet(_("This challenge starts"), challenge.opens_at)
        if not number:
            raise Refusal(_("You used your attempt at this before deleting your data"))
        if now < (opens_at := round_opens_at(challenge, number)):
            # Translators: a date and time follows.
            raise NotYet(_("You have played all that is open so far. The next one opens"), opens_at)
        code = await dealing.deal_of_round(db, self.context, challenge, number)
        return await self.games.create(
            db, player_id, code, private=True, challenge_id=challenge.id, round_number=number
        )

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> Challenge:
        """Count a game in the transaction that ends it. Returns the challenge as it then is."""
        if await self._kinds[challenge.kind].count_result(db, challenge, player_id):
            challenge = await locked_challenge(db, challenge.id)
            challenge = await end_now(db, challenge, self.context.now(), challenge.state)
            await self._close(db, challenge, ended_by=player_id)
        return challenge

    async def get(self, challenge_id: int) -> Challenge:
        """The challenge. Raises `Refusal` if there is none."""
        return await self.context.read(stored_challenge, challenge_id)

    async def table(self, challenge_id: int) -> Table:
        """The whole table of a duel or competition: as it stands, or as it was frozen."""
        async with self.context.database.reading() as db:
            challenge = await stored_challenge(db, challenge_id)
            final = challenge.has_ended(self.context.now())
            codes = await challenges.deal_codes(db, challenge.id) if final else []
            if challenge.settled:
                entrants = await standings.frozen(db, challenge.id)
            else:
                entrants = await self._kinds[challenge.kind].live_table(db, challenge)
        ranked = [each for each in entrants if each.made_a_move]
        idle = [each for each in entrants if not each.made_a_move]
        return Table(challenge, ranked, final, codes, idle)

    async def settle_ended(self) -> None:
        """Count unfinished games as they stand, freeze the tables, and queue their posts."""
        ended = await self.context.read(challenges.to_settle, self.context.now())
        for challenge in ended:
            await self.settle(challenge.id)

    async def settle(self, challenge_id: int) -> None:
        """As `settle_ended`, for one challenge. It does nothing if that has not ended."""
        database = self.context.database
        async with database.reading() as db:
            challenge = await stored_challenge(db, challenge_id)
            if not challenge.has_ended(self.context.now()):
                return
            unfinished = await games.still_playing(db, challenge.id)
        for start in range(0, len(unfinished), EXPIRED_AT_ONCE):
            await self._expire(challenge, unfinished[start : start + EXPIRED_AT_ONCE])
        async with database.transaction() as db:
            latest = await locked_challenge(db, challenge.id)
            if latest.ends_at <= self.context.now():
                await self._close(db, latest)

    async def _expire(self, challenge: Challenge, unfinished: list[tuple[int, int]]) -> None:
        player_ids = sorted(player_id for _game_id, player_id in unfinished)
        async with self.context.locking(*player_ids) as db:
            await games.expire(db, *(game_id for game_id, _player_id in unfinished))
            await self._kinds[challenge.kind].count_expired(db, challenge, player_ids)

    async def _close(self, db: Session, challenge: Challenge, ended_by: int | None = None) -> None:
        if not challenge.settled:
            await challenges.update(db, challenge.id, settled=True)
            await challenges.forget_spent_attempts(db, challenge.id)
            await ratings.make_challenge_due(db, challenge.id, self.context.now())
            await self._kinds[challenge.kind].close(db, challenge, ended_by)


async def next_round(
    db: Session, challenge: Challenge, player_id: int, played: list[GameRow]
) -> int | None:
    """The first deal at which the player, with the games `played`, has an attempt left."""
    begun = {row.round for row in played}
    for number in range(1, challenge.rounds + 1):
        if number not in begun and not await is_spent(db, challenge.id, number, player_id):
            return number
    return None


def check_terms(rules: Rules, difficulty: str, puzzle: bool) -> None:
    """Raises `Refusal` unless such deals can be made: the pool would wait for them for ever."""
    check_choices(
        {"game": ALL_RULES, "difficulty": DEAL_DIFFICULTIES}, game=rules, difficulty=difficulty
    )
    if puzzle:
        check_puzzle_terms(rules, difficulty)
