"""What dailies, duels and competitions share: one attempt a deal, a table, and an end."""

import hashlib
from dataclasses import replace
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.services import dealing
from bot.services.calendar import WEEK
from bot.services.context import Context, Visitor
from bot.services.errors import NotYet
from bot.services.game import Game, Outcome, open_game
from bot.services.games import Games
from bot.services.leaderboards import record_results
from bot.storage import challenges, games, posts, standings
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.database import Session
from bot.storage.posts import Post, PostKind
from bot.storage.standings import Standing

# Small enough that players' presses don't wait long for the database.
EXPIRED_AT_ONCE = 20


class Table(NamedTuple):
    challenge: Challenge
    standings: list[Standing]
    final: bool
    deal_codes: list[str]
    """Empty while they are secret."""


def attempt_digest(challenge_id: int, number: int, player_id: int) -> str:
    """Marks an attempt as used without storing whose it was."""
    return hashlib.sha256(f"{challenge_id}:{number}:{player_id}".encode()).hexdigest()


async def is_spent(db: Session, challenge_id: int, number: int, player_id: int) -> bool:
    digest = attempt_digest(challenge_id, number, player_id)
    return await challenges.is_spent(db, challenge_id, digest)


async def locked_challenge(db: Session, challenge_id: int) -> Challenge:
    await db.lock(challenge_id)
    return await stored_challenge(db, challenge_id)


async def stored_challenge(db: Session, challenge_id: int) -> Challenge:
    challenge = await challenges.get(db, challenge_id)
    if challenge is None:
        raise Refusal("That challenge is no longer stored")
    return challenge


async def end_now(db: Session, challenge: Challenge, now: int, state: str) -> Challenge:
    await challenges.update(db, challenge.id, state=state, closes_at=now, ends_at=now)
    return replace(challenge, state=state, closes_at=now, ends_at=now)


async def announce(db: Session, challenge: Challenge, kind: PostKind, due: int, until: int) -> None:
    if challenge.guild_id and challenge.channel_id:
        where = challenge.guild_id, challenge.channel_id
        await posts.add(db, Post(kind, str(challenge.id), *where, due, until))


async def _live_table(db: Session, challenge: Challenge) -> list[Standing]:
    # A duel is between its two players, so no admin's ruling reaches it.
    ruled_by = None if challenge.kind == Kind.DUEL else challenge.guild_id
    return await standings.live(db, challenge.id, ruled_by or 0)


class Challenges:
    def __init__(self, context: Context, games: Games) -> None:
        self.context = context
        self.games = games

    async def attempt(self, db: Session, player_id: int, challenge: Challenge) -> Game:
        """Resume the player's game, else start their next deal, else return their last game."""
        now = self.context.now()
        played = await games.attempts(db, challenge.id, player_id)
        numbers = [
            number
            for number in range(1, challenge.rounds + 1)
            if all(row.round != number for row in played)
            and not await is_spent(db, challenge.id, number, player_id)
        ]
        resumable = played and played[-1].status == Outcome.PLAYING
        if played and (resumable or not numbers or now >= challenge.closes_at):
            return await open_game(db, played[-1], now)
        self.check_open(challenge)
        if not numbers:
            raise Refusal("You used your attempt at this before deleting your data")
        code = await dealing.deal_of_round(db, self.context, challenge, numbers[0])
        return await self.games.create(
            db, player_id, code, private=True, challenge_id=challenge.id, round_number=numbers[0]
        )

    def check_open(self, challenge: Challenge) -> None:
        now = self.context.now()
        if challenge.state != State.ON:
            why = "not been accepted" if challenge.state == State.INVITED else "been called off"
            raise Refusal(f"This {challenge.kind} has {why}")
        if now < challenge.opens_at:
            raise NotYet(f"This {challenge.kind} starts", challenge.opens_at)
        if challenge.settled or now >= challenge.closes_at:
            raise Refusal(f"This {challenge.kind} has closed")

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> Challenge:
        """Called inside the transaction that finishes a ranked game."""
        if challenge.kind == Kind.DAILY:
            await record_results(db, challenge, [player_id])
        elif challenge.kind == Kind.DUEL:
            challenge = await locked_challenge(db, challenge.id)
            if await games.count_finished(db, challenge.id) == 2:
                challenge = await end_now(db, challenge, self.context.now(), challenge.state)
                await self._freeze(db, challenge)
        return challenge

    async def table(self, challenge_id: int) -> Table:
        async with self.context.database.reading() as db:
            challenge = await stored_challenge(db, challenge_id)
            final = challenge.settled or self.context.now() >= challenge.ends_at
            codes = await challenges.deal_codes(db, challenge.id) if final else []
            if challenge.settled:
                return Table(challenge, await standings.frozen(db, challenge.id), True, codes)
            table = await _live_table(db, challenge)
        return Table(challenge, table, final, codes)

    async def settle_ended(self) -> None:
        """Count unfinished games as they stand, and freeze the tables."""
        database = self.context.database
        async with database.reading() as db:
            ended = await challenges.to_settle(db, self.context.now())
        for challenge in ended:
            async with database.reading() as db:
                unfinished = await games.still_playing(db, challenge.id)
            for start in range(0, len(unfinished), EXPIRED_AT_ONCE):
                await self._expire(challenge, unfinished[start : start + EXPIRED_AT_ONCE])
            async with database.transaction() as db:
                latest = await locked_challenge(db, challenge.id)
                if latest.ends_at <= self.context.now():
                    await self._freeze(db, latest)

    async def _expire(self, challenge: Challenge, unfinished: list[tuple[int, int]]) -> None:
        # Locks are always taken in the order of their ids, so that no two writers deadlock.
        player_ids = sorted(player_id for _game_id, player_id in unfinished)
        async with self.context.database.transaction() as db:
            for player_id in player_ids:
                await db.lock(player_id)
            for game_id, _player_id in unfinished:
                await games.expire(db, game_id)
            if challenge.kind == Kind.DAILY:
                await record_results(db, challenge, player_ids)

    async def _freeze(self, db: Session, challenge: Challenge) -> None:
        if challenge.settled:
            return
        await challenges.update(db, challenge.id, settled=True)
        await challenges.forget_spent_attempts(db, challenge.id)
        if challenge.state == State.ON and challenge.kind != Kind.DAILY:
            now = self.context.now()
            table = await _live_table(db, challenge)
            await standings.freeze(db, challenge.id, table)
            await announce(db, challenge, PostKind.FINAL, now, now + WEEK)
            if challenge.weekly:
                await self._schedule_next_week(db, challenge)

    async def _schedule_next_week(self, db: Session, last: Challenge) -> None:
        """Weeks that passed while the bot was down are skipped."""
        calendar = self.context.calendar
        opens_at, ends_at = last.opens_at, last.ends_at
        while ends_at <= self.context.now():
            opens_at, ends_at = calendar.week_after(opens_at), calendar.week_after(ends_at)
        following = replace(
            last,
            id=self.context.new_id(),
            opens_at=opens_at,
            closes_at=ends_at,
            ends_at=ends_at,
            follows=last.id,
        )
        await challenges.add(db, following)
        await announce(db, following, PostKind.START, opens_at, ends_at)


def check_same_server(challenge: Challenge, visitor: Visitor) -> None:
    if challenge.kind != Kind.COMPETITION or challenge.guild_id != visitor.guild_id:
        raise Refusal("This server has no such competition; /competition list shows what is on")
