"""Duels: two players, and one deal or puzzle."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.engine.rules import Rules
from bot.language import _, ngettext
from bot.services.calendar import DAY
from bot.services.challenges.challenges import (
    Challenges,
    Table,
    check_terms,
    end_now,
    locked_challenge,
    stored_challenge,
)
from bot.services.challenges.duel import queue_acceptance, queue_invitation, register_card
from bot.services.context import Context, Visitor
from bot.services.playing.game import Game
from bot.storage import challenges, games, players, standings
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.db.database import Session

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
    """None while anyone may accept."""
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
        puzzle: bool = False,
    ) -> Challenge:
        """Challenge `guest`, or anyone, and queue the guest's ping. The caller shows the card.

        The duel's posts go to `channel_id` in the host's server, if there is one. Raises `Refusal`
        if the host names themselves or has too many open duels.
        """
        if guest and guest.id == host.id:
            raise Refusal(
                _("You can't duel yourself; name someone else, or nobody to take on anyone")
            )
        check_terms(rules, difficulty, puzzle)
        duel = self._invitation(host.id, guest.id if guest else None, rules.key, difficulty, puzzle)
        duel = replace(duel, guild_id=host.guild_id, channel_id=channel_id)
        async with self.context.acting_for(host, *filter(None, [guest])) as db:
            if guest:
                await players.add_if_new(db, guest.id, guest.name)
            await self._add(db, host.id, duel, post_card=False)
        return duel

    async def offer_rematch(
        self, visitor: Visitor, duel_id: int, post_card: bool, channel_lost: bool = False
    ) -> tuple[Challenge, bool]:
        """The rematch that is on offer or under way, or else a new offer; and whether it is new.

        It belongs to the first duel's channel, wherever the visitor is. With `post_card` a new
        offer's card is posted there; otherwise the caller shows it. `channel_lost` says that the
        bot can no longer post there, so that a new offer has no channel.
        """
        played = await self.challenges.get(duel_id)
        _check_duellist(played, visitor)
        rival_id = played.rival_of(visitor.id)
        if rival_id is None:
            raise Refusal(_("Your rival has deleted their data; /duel starts a new challenge"))
        # Both players are locked, so two who press at once get the same rematch.
        async with self.context.acting_for(visitor, Visitor(rival_id, "")) as db:
            while later := await challenges.following(db, played.id):
                played = later
            if not played.has_ended(self.context.now()):
                return played, False
            duel = replace(
                self._invitation(
                    visitor.id, rival_id, played.rules, played.difficulty, played.puzzle
                ),
                guild_id=played.guild_id,
                channel_id=None if channel_lost else played.channel_id,
                follows=played.id,
            )
            await self._add(db, visitor.id, duel, post_card)
        return duel, True

    async def keep_card_current(self, duel_id: int, message_id: int) -> None:
        """Register the card that the caller sent, so that it is edited as the duel goes on."""
        async with self.context.database.transaction() as db:
            duel = await locked_challenge(db, duel_id)
            await register_card(db, duel, message_id, self.context.now())

    async def waiting_for(self, player_id: int) -> list[Challenge]:
        """The player's open invitations, sent or received, and the duels they have yet to begin."""
        return await self.context.read(challenges.duels_waiting_for, player_id, self.context.now())

    async def rivals(self, player_id: int, duels: list[Challenge]) -> dict[int, str]:
        """The name of the player's rival, by duel. A challenge to anyone has none."""
        return {
            duel.id: (await self.context.read(players.get, rival_id)).name
            for duel in duels
            if (rival_id := duel.rival_of(player_id))
        }

    async def accept(self, visitor: Visitor, duel_id: int) -> bool:
        """Start the duel, and queue the host's ping.

        Returns False if the visitor is in it already, as after a double tap. Raises `Refusal` if
        the invitation is not open to them.
        """
        now = self.context.now()
        async with self.context.acting_for(visitor) as db:
            duel = await locked_challenge(db, duel_id)
            if duel.state == State.ON and visitor.id in (duel.host_id, duel.guest_id):
                return False
            self._check_invited(duel)
            if duel.host_id is None or visitor.id == duel.host_id:
                raise Refusal(_("This is your own challenge; you can play once someone accepts it"))
            if duel.guest_id not in (None, visitor.id):
                raise Refusal(_("This challenge is for someone else; /duel starts one of your own"))
            ends_at = now + SECONDS_TO_PLAY
            await challenges.update(
                db, duel.id, state=State.ON, guest_id=visitor.id, closes_at=ends_at, ends_at=ends_at
            )
            for player_id in (duel.host_id, visitor.id):
                await challenges.enter(db, duel.id, player_id)
            await queue_acceptance(db, replace(duel, ends_at=ends_at), now)
        return True

    async def call_off(self, visitor: Visitor, duel_id: int, as_host: bool) -> None:
        """The guest declines an invitation, or the host withdraws it. A closed one is left."""
        async with self.context.database.transaction() as db:
            duel = await locked_challenge(db, duel_id)
            if duel.state != State.INVITED or duel.has_ended(self.context.now()):
                return
            if as_host and visitor.id != duel.host_id:
                raise Refusal(_("Only the player who made a challenge can withdraw it"))
            if visitor.id not in (duel.host_id, duel.guest_id):
                raise Refusal(_("Only the players named in a challenge can call it off"))
            state = State.CANCELLED if visitor.id == duel.host_id else State.DECLINED
            await end_now(db, duel, self.context.now(), state)

    async def play(self, visitor: Visitor, duel_id: int) -> Game:
        """The visitor's game in their duel, started now if need be. See `Challenges.attempt`."""
        async with self.context.acting_for(visitor) as db:
            duel = await stored_challenge(db, duel_id)
            _check_duellist(duel, visitor)
            return await self.challenges.attempt(db, visitor.id, duel)

    async def was_missed(self, player_id: int, duel_id: int) -> bool:
        """Whether this duel of the player's ran out before they opened their game."""
        async with self.context.database.reading() as db:
            duel = await stored_challenge(db, duel_id)
            over = duel.state == State.ON and duel.has_ended(self.context.now())
            own = duel.kind == Kind.DUEL and player_id in (duel.host_id, duel.guest_id)
            return over and own and not await games.attempts(db, duel_id, player_id)

    async def sheet(self, duel_id: int) -> DuelSheet:
        """All that the duel's card is made from."""
        table = await self.challenges.table(duel_id)
        host_id, guest_id = table.challenge.host_id or 0, table.challenge.guest_id
        async with self.context.database.reading() as db:
            host = await players.get(db, host_id)
            taken = guest_id or table.challenge.state == State.ON
            guest = await players.get(db, guest_id or 0) if taken else None
            results = await standings.duel_results(db, host_id, guest_id) if guest_id else []
        return DuelSheet(table, host.name, guest.name if guest else None, HeadToHead.of(results))

    def _invitation(
        self, host_id: int, guest_id: int | None, rules: str, difficulty: str, puzzle: bool
    ) -> Challenge:
        now = self.context.now()
        return Challenge(
            id=self.context.new_id(),
            kind=Kind.DUEL,
            title="",
            rules=rules,
            difficulty=difficulty,
            opens_at=now,
            closes_at=now + SECONDS_TO_ACCEPT,
            ends_at=now + SECONDS_TO_ACCEPT,
            state=State.INVITED,
            host_id=host_id,
            guest_id=guest_id,
            puzzle=puzzle,
        )

    async def _add(self, db: Session, host_id: int, duel: Challenge, post_card: bool) -> None:
        most = self.context.limits.open_duels
        if len(await challenges.open_duels(db, host_id, duel.opens_at)) >= most:
            raise Refusal(
                ngettext(
                    "You have {n} open duel, the most allowed; finish it first",
                    "You have {n} open duels, the most allowed; finish one first",
                    most,
                )
            )
        if not await challenges.add(db, duel):
            raise Refusal(_("That duel has a rematch already"))
        await queue_invitation(db, duel, post_card)

    def _check_invited(self, duel: Challenge) -> None:
        if duel.state == State.ON:
            raise Refusal(_("This challenge has been accepted already; /duel starts another"))
        if duel.state != State.INVITED:
            raise Refusal(_("This challenge has been called off; /duel starts another"))
        if duel.has_ended(self.context.now()):
            raise Refusal(_("This challenge has expired; /duel starts another"))


def _check_duellist(duel: Challenge, visitor: Visitor) -> None:
    if duel.kind != Kind.DUEL or visitor.id not in (duel.host_id, duel.guest_id):
        raise Refusal(_("This duel is between two other players; /duel starts one of your own"))
