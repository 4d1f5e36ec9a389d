"""Duels: two players, one deal."""

from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.engine.rules import Rules, rules_from_key
from bot.services.calendar import DAY
from bot.services.challenges import Challenges, Table, end_now, locked_challenge, stored_challenge
from bot.services.context import Context, Visitor
from bot.services.game import Game
from bot.storage import challenges, players, standings
from bot.storage.challenges import Challenge, Kind, State

SECONDS_TO_ACCEPT = DAY
SECONDS_TO_PLAY = DAY


class HeadToHead(NamedTuple):
    wins: int
    losses: int
    ties: int

    @classmethod
    def of(cls, results: list[str]) -> "HeadToHead":
        return cls(*map(results.count, ("won", "lost", "tied")))


class DuelSheet(NamedTuple):
    table: Table
    host: str
    guest: str | None
    record: HeadToHead
    """The host's, against this guest."""


class Duels:
    def __init__(self, context: Context, challenges: Challenges) -> None:
        self.context = context
        self.challenges = challenges

    async def invite(
        self,
        host: Visitor,
        guest: Visitor | None,
        rules: Rules,
        difficulty: str,
        channel_id: int | None,
        follows: int | None = None,
    ) -> Challenge:
        """Challenge `guest`, or anyone. The result is posted to `channel_id`, if there is one."""
        if guest and guest.id == host.id:
            raise Refusal("You can't duel yourself; name someone else, or nobody to take on anyone")
        now, most = self.context.now(), self.context.limits.open_duels
        duel = Challenge(
            id=self.context.new_id(),
            kind=Kind.DUEL,
            title="Duel",
            rules=rules.key,
            difficulty=difficulty,
            opens_at=now,
            closes_at=now + SECONDS_TO_ACCEPT,
            ends_at=now + SECONDS_TO_ACCEPT,
            state=State.INVITED,
            guild_id=host.guild_id,
            channel_id=channel_id,
            host_id=host.id,
            guest_id=guest.id if guest else None,
            follows=follows,
        )
        async with self.context.acting_for(host, *filter(None, [guest])) as db:
            if len(await challenges.open_duels(db, host.id, now)) >= most:
                raise Refusal(f"You have {most} open duels, the most allowed; finish one first")
            if guest:
                await players.add_if_new(db, guest.id, guest.name)
            if not await challenges.add(db, duel):
                raise Refusal("You both pressed at once. Press Rematch again to accept")
        return duel

    async def rematch(self, visitor: Visitor, duel_id: int) -> Challenge:
        """The rematch that is on offer or under way already, or else a new one."""
        async with self.context.database.reading() as db:
            duel = await stored_challenge(db, duel_id)
            _check_duellist(duel, visitor)
            while later := await challenges.following(db, duel.id):
                duel = later
            if self.context.now() < duel.ends_at:
                return duel
            rival_id = duel.guest_id if visitor.id == duel.host_id else duel.host_id
            if rival_id is None:
                raise Refusal("Your rival has deleted their data; /duel starts a new challenge")
            guest = Visitor(rival_id, (await players.get(db, rival_id)).name)
        rules = rules_from_key(duel.rules)
        return await self.invite(visitor, guest, rules, duel.difficulty, duel.channel_id, duel.id)

    async def waiting_for(self, player_id: int) -> list[Challenge]:
        async with self.context.database.reading() as db:
            return await challenges.duels_waiting_for(db, player_id, self.context.now())

    async def accept(self, visitor: Visitor, duel_id: int) -> bool:
        """False if the visitor is in it already, as after a double tap."""
        now = self.context.now()
        async with self.context.acting_for(visitor) as db:
            duel = await locked_challenge(db, duel_id)
            if duel.state == State.ON and visitor.id in (duel.host_id, duel.guest_id):
                return False
            self._check_invited(duel)
            if duel.host_id is None or visitor.id == duel.host_id:
                raise Refusal("This is your own challenge; you can play once someone accepts it")
            if duel.guest_id not in (None, visitor.id):
                raise Refusal("This challenge is for someone else; /duel starts one of your own")
            ends_at = now + SECONDS_TO_PLAY
            await challenges.update(
                db, duel.id, state=State.ON, guest_id=visitor.id, closes_at=ends_at, ends_at=ends_at
            )
            for player_id in (duel.host_id, visitor.id):
                await challenges.enter(db, duel.id, player_id)
        return True

    async def decline(self, visitor: Visitor, duel_id: int) -> None:
        """The guest declines, or the host withdraws."""
        async with self.context.database.transaction() as db:
            duel = await locked_challenge(db, duel_id)
            self._check_invited(duel)
            if visitor.id not in (duel.host_id, duel.guest_id):
                raise Refusal("Only the players named in a challenge can call it off")
            state = State.CANCELLED if visitor.id == duel.host_id else State.DECLINED
            await end_now(db, duel, self.context.now(), state)

    async def play(self, visitor: Visitor, duel_id: int) -> Game:
        async with self.context.acting_for(visitor) as db:
            duel = await stored_challenge(db, duel_id)
            _check_duellist(duel, visitor)
            return await self.challenges.attempt(db, visitor.id, duel)

    async def sheet(self, duel_id: int) -> DuelSheet:
        table = await self.challenges.table(duel_id)
        host_id, guest_id = table.challenge.host_id or 0, table.challenge.guest_id
        async with self.context.database.reading() as db:
            host = await players.get(db, host_id)
            taken = guest_id or table.challenge.state == State.ON
            guest = await players.get(db, guest_id or 0) if taken else None
            results = await standings.duel_results(db, host_id, guest_id) if guest_id else []
        return DuelSheet(table, host.name, guest.name if guest else None, HeadToHead.of(results))

    def _check_invited(self, duel: Challenge) -> None:
        if duel.state != State.INVITED:
            what = "accepted already" if duel.state == State.ON else "called off"
            raise Refusal(f"This challenge has been {what}; /duel starts another")
        if self.context.now() >= duel.closes_at:
            raise Refusal("This challenge has expired; /duel starts another")


def _check_duellist(duel: Challenge, visitor: Visitor) -> None:
    if visitor.id not in (duel.host_id, duel.guest_id):
        raise Refusal("This duel is between two other players; /duel starts one of your own")
