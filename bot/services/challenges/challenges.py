"""What dailies, duels, races and competitions share: one attempt a deal, a table, and an end."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.errors import Refusal
from bot.language import N_, _
from bot.services.calendar import ONE_DAY, WEEK, Calendar
from bot.services.challenges import competition_posts, duel_posts, race_results
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.deals.rounds import round_opens_at
from bot.services.errors import NotYet
from bot.services.league.leaderboards import record_results
from bot.services.playing.game import Game, Outcome, open_game
from bot.services.playing.games import Games
from bot.storage import challenges, games, posts, races, ratings, standings
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.db.database import Session
from bot.storage.games import GameRow
from bot.storage.posts import Post, PostKind
from bot.storage.standings import Standing

# Small enough that players' presses don't wait long for the database.
EXPIRED_AT_ONCE = 50
_CLOSED: dict[str, str] = {
    Kind.DAILY: N_("This daily has closed"),
    Kind.DUEL: N_("This duel has closed"),
    Kind.COMPETITION: N_("This competition has closed"),
    Kind.RACE: N_("This race is over"),
}


class Table(NamedTuple):
    challenge: Challenge
    standings: list[Standing]
    """Those who have made a move, best first."""
    final: bool
    deal_codes: list[str]
    """Empty while they are secret."""
    idle: Sequence[Standing] = ()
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


async def announce(db: Session, challenge: Challenge, kind: PostKind, due: int, until: int) -> None:
    """Queue a post for the challenge's channel, if it has one."""
    if challenge.guild_id and challenge.channel_id:
        where = challenge.guild_id, challenge.channel_id
        # A start post is edited at the end, to take its Join button away.
        live_until = challenge.ends_at + WEEK if kind == PostKind.START else None
        await posts.add(
            db, Post(kind, str(challenge.id), *where, due, until, live_until=live_until)
        )


async def _live_table(db: Session, challenge: Challenge) -> list[Standing]:
    # Admins can't void or hide anything in a duel.
    ruled_by = None if challenge.kind == Kind.DUEL else challenge.guild_id
    return await standings.live(db, challenge.id, ruled_by or 0)


class Challenges:
    def __init__(self, context: Context, games: Games) -> None:
        self.context = context
        self.games = games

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
        self.check_open(challenge)
        if not number:
            raise Refusal(_("You used your attempt at this before deleting your data"))
        if now < (opens_at := round_opens_at(challenge, number)):
            # Translators: a date and time follows.
            raise NotYet(_("You have played all that is open so far. The next one opens"), opens_at)
        code = await dealing.deal_of_round(db, self.context, challenge, number)
        return await self.games.create(
            db, player_id, code, private=True, challenge_id=challenge.id, round_number=number
        )

    def check_open(self, challenge: Challenge) -> None:
        """Raises `NotYet` or `Refusal` unless games of the challenge may start now."""
        now = self.context.now()
        if challenge.state == State.INVITED:
            raise Refusal(_("This duel has not been accepted"))
        if challenge.state != State.ON and challenge.kind == Kind.DUEL:
            raise Refusal(_("This duel has been called off"))
        if challenge.state != State.ON:
            raise Refusal(_("This competition has been called off"))
        if challenge.settled or now >= challenge.closes_at:
            raise Refusal(_(_CLOSED[challenge.kind]))
        if now < challenge.opens_at:
            # Translators: a date and time follows.
            raise NotYet(_("This challenge starts"), challenge.opens_at)

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> Challenge:
        """Count a ranked game, inside the transaction that finishes it.

        Returns the challenge as it then is: a duel ends with its second game to finish, or with
        its first if the rival has deleted their data. A race ends when everyone has finished.
        """
        if challenge.kind == Kind.DAILY:
            await record_results(db, challenge, [player_id])
        elif challenge.kind == Kind.COMPETITION:
            await competition_posts.note_result(db, challenge, player_id, self.context.now())
        elif challenge.kind == Kind.DUEL:
            challenge = await locked_challenge(db, challenge.id)
            rival_is_gone = challenge.rival_of(player_id) is None
            if rival_is_gone or await games.count_finished(db, challenge.id) == 2:
                challenge = await end_now(db, challenge, self.context.now(), challenge.state)
                await self._freeze(db, challenge, ended_by=player_id)
        elif challenge.kind == Kind.RACE:
            challenge = await locked_challenge(db, challenge.id)
            await race_results.count_puzzle(db, challenge, player_id, self.context.pressed_at())
            now = self.context.now()
            if not await races.anyone_racing(db, challenge.id, challenge.rounds):
                challenge = await end_now(db, challenge, now, challenge.state)
                await self._freeze(db, challenge)
        return challenge

    async def get(self, challenge_id: int) -> Challenge:
        """The challenge. Raises `Refusal` if there is none."""
        async with self.context.database.reading() as db:
            return await stored_challenge(db, challenge_id)

    async def table(self, challenge_id: int) -> Table:
        """The whole table of a duel or competition: as it stands, or as it was frozen.

        A duel's is empty until it ends, so that neither player learns the score to beat.
        """
        async with self.context.database.reading() as db:
            challenge = await stored_challenge(db, challenge_id)
            final = challenge.has_ended(self.context.now())
            codes = await challenges.deal_codes(db, challenge.id) if final else []
            if challenge.settled:
                entrants = await standings.frozen(db, challenge.id)
            else:
                shown = final or challenge.kind != Kind.DUEL
                entrants = await _live_table(db, challenge) if shown else []
        ranked = [each for each in entrants if each.made_a_move]
        idle = [each for each in entrants if not each.made_a_move]
        return Table(challenge, ranked, final, codes, idle)

    async def settle_ended(self) -> None:
        """Count unfinished games as they stand, freeze the tables, and queue their posts."""
        async with self.context.database.reading() as db:
            ended = await challenges.to_settle(db, self.context.now())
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
                await self._freeze(db, latest)

    async def _expire(self, challenge: Challenge, unfinished: list[tuple[int, int]]) -> None:
        # Locks are always taken in the order of their ids, so that no two writers deadlock.
        player_ids = sorted(player_id for _game_id, player_id in unfinished)
        async with self.context.database.transaction() as db:
            for player_id in player_ids:
                await db.lock(player_id)
            await games.expire(db, *(game_id for game_id, _player_id in unfinished))
            if challenge.kind == Kind.DAILY:
                await record_results(db, challenge, player_ids)

    async def _freeze(self, db: Session, challenge: Challenge, ended_by: int | None = None) -> None:
        if challenge.settled:
            return
        now = self.context.now()
        await challenges.update(db, challenge.id, settled=True)
        await challenges.forget_spent_attempts(db, challenge.id)
        await ratings.make_challenge_due(db, challenge.id, now)
        if challenge.kind == Kind.RACE:
            await race_results.freeze_places(db, challenge.id, now)
        elif challenge.state == State.ON and challenge.kind != Kind.DAILY:
            await standings.freeze(db, challenge.id, await _live_table(db, challenge))
        if challenge.kind == Kind.DUEL:
            await duel_posts.queue_ending(db, challenge, now, ended_by)
        elif challenge.kind == Kind.COMPETITION:
            await competition_posts.close(db, challenge, now)
            if challenge.state == State.ON:
                await announce(db, challenge, PostKind.FINAL, now, now + WEEK)
                if challenge.weekly:
                    await self._schedule_next_week(db, challenge)

    async def _schedule_next_week(self, db: Session, last: Challenge) -> None:
        """Repeat at the first week's time on the clock, skipping weeks that the bot was down."""
        calendar = Calendar(ZoneInfo(last.zone)) if last.zone else self.context.calendar
        # Count from the first week: a clock change may have skipped a later week's start time.
        first = await challenges.first_of_series(db, last.id)
        opens = calendar.local(first.opens_at)
        ends = calendar.local(first.planned_end or first.ends_at)
        while ends.timestamp() <= self.context.now() or opens.date() <= calendar.day(last.opens_at):
            opens, ends = opens + 7 * ONE_DAY, ends + 7 * ONE_DAY
        opens_at, ends_at = int(opens.timestamp()), int(ends.timestamp())
        following = replace(
            last,
            id=self.context.new_id(),
            opens_at=opens_at,
            closes_at=ends_at,
            ends_at=ends_at,
            follows=last.id,
            planned_end=None,
        )
        await challenges.add(db, following)
        await announce(db, following, PostKind.START, opens_at, ends_at)
        await competition_posts.queue_rounds(db, following)


async def next_round(
    db: Session, challenge: Challenge, player_id: int, played: list[GameRow]
) -> int | None:
    """The first deal at which the player, with the games `played`, has an attempt left."""
    begun = {row.round for row in played}
    for number in range(1, challenge.rounds + 1):
        if number not in begun and not await is_spent(db, challenge.id, number, player_id):
            return number
    return None


def check_same_server(challenge: Challenge, visitor: Visitor) -> None:
    """Raises `Refusal` unless this is a competition of the server that the visitor is in."""
    if challenge.kind != Kind.COMPETITION or challenge.guild_id != visitor.guild_id:
        raise Refusal(_("This server has no such competition; /competition list shows what is on"))
