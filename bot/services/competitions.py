"""Competitions: a server's own challenge over one or more deals."""

from typing import NamedTuple

from bot.engine.errors import Refusal, quoted
from bot.engine.rules import Rules
from bot.services.calendar import DAY, MINUTE, WEEK
from bot.services.challenges import (
    Challenges,
    announce,
    check_same_server,
    end_now,
    locked_challenge,
    stored_challenge,
)
from bot.services.context import Context, Visitor
from bot.services.errors import NotYet
from bot.services.game import Game
from bot.services.when import parse_length, parse_start
from bot.storage import challenges, posts
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.posts import PostKind

SHORTEST, LONGEST, FURTHEST_START = 10 * MINUTE, 90 * DAY, 366 * DAY
LISTED_FOR = 30 * DAY


class Plan(NamedTuple):
    """The options of `/competition create`."""

    name: str
    rules: Rules
    difficulty: str
    deals: int
    start: str
    length: str
    weekly: bool


class Competitions:
    def __init__(self, context: Context, challenges: Challenges) -> None:
        self.context = context
        self.challenges = challenges

    async def create(self, guild_id: int, channel_id: int, plan: Plan) -> Challenge:
        now, most = self.context.now(), self.context.limits.competitions_per_server
        opens_at, ends_at = self._times(plan, now)
        title = " ".join("".join(filter(str.isprintable, plan.name)).split())
        if not title:
            raise Refusal("A competition needs a name")
        competition = Challenge(
            id=self.context.new_id(),
            kind=Kind.COMPETITION,
            title=title,
            rules=plan.rules.key,
            difficulty=plan.difficulty,
            opens_at=opens_at,
            closes_at=ends_at,
            ends_at=ends_at,
            rounds=plan.deals,
            guild_id=guild_id,
            channel_id=channel_id,
            weekly=plan.weekly,
        )
        async with self.context.database.transaction() as db:
            await db.lock(guild_id)
            if len(await challenges.competitions(db, guild_id, now)) >= most:
                raise Refusal(
                    f"This server has {most} competitions on or to come, the most allowed; "
                    "/competition cancel makes room"
                )
            await challenges.add(db, competition)
            if opens_at > now:
                await announce(db, competition, PostKind.START, opens_at, ends_at)
        return competition

    async def join(self, visitor: Visitor, competition_id: int) -> Game:
        """Join, and play the next deal. Before the start it joins and raises `NotYet`."""
        async with self.context.acting_for(visitor) as db:
            competition = await stored_challenge(db, competition_id)
            check_same_server(competition, visitor)
            now = self.context.now()
            if now < competition.closes_at:
                await challenges.enter(db, competition.id, visitor.id)
            if now >= competition.opens_at or competition.state != State.ON:
                return await self.challenges.attempt(db, visitor.id, competition)
        raise NotYet("You're in! Come back to play when it starts", competition.opens_at)

    async def listed(self, guild_id: int) -> list[Challenge]:
        """Those on, to come, or lately ended."""
        async with self.context.database.reading() as db:
            return await challenges.competitions(db, guild_id, self.context.now() - LISTED_FOR)

    async def find(self, guild_id: int, name: str) -> Challenge:
        """By id, as autocomplete gives it, or by name; with neither, the one most likely meant."""
        now, wanted = self.context.now(), name.strip().casefold()
        found = [
            each
            for each in await self.listed(guild_id)
            if wanted in ("", str(each.id), each.title.casefold())
        ]
        if not found:
            named = f" called {quoted(name)}" if name else ""
            raise Refusal(f"This server has no competition{named}; /competition list shows all")
        if wanted and sum(now < each.ends_at for each in found) > 1:
            raise Refusal("Several competitions have that name; pick one from the suggestions")
        return min(
            found,
            key=lambda each: (now >= each.ends_at, now < each.opens_at, abs(now - each.opens_at)),
        )

    async def cancel(self, visitor: Visitor, competition_id: int) -> Challenge:
        """Call it off, with any weekly repeats. Nobody gets a title."""
        now = self.context.now()
        async with self.context.database.transaction() as db:
            competition = await locked_challenge(db, competition_id)
            check_same_server(competition, visitor)
            if now >= competition.ends_at:
                raise Refusal("That competition has ended, and its table is final")
            await posts.remove(db, PostKind.START, str(competition.id), competition.guild_id or 0)
            return await end_now(db, competition, now, State.CANCELLED)

    async def stop_repeats(self, guild_id: int) -> None:
        async with self.context.database.transaction() as db:
            for competition in await challenges.competitions(db, guild_id, self.context.now()):
                await challenges.update(db, competition.id, weekly=False)

    def _times(self, plan: Plan, now: int) -> tuple[int, int]:
        opens_at = parse_start(plan.start, now, self.context.calendar.zone)
        length = parse_length(plan.length)
        if opens_at < now:
            raise Refusal(f"{quoted(plan.start)} has passed (in {self.context.calendar.zone} time)")
        if opens_at > now + FURTHEST_START:
            raise Refusal("A competition must start within a year")
        if not SHORTEST <= length <= LONGEST:
            raise Refusal(
                f"A competition lasts from {SHORTEST // MINUTE} minutes to {LONGEST // DAY} days"
            )
        if plan.weekly and length > WEEK:
            raise Refusal("A weekly competition can last 7 days at most")
        return opens_at, opens_at + length
