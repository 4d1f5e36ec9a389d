"""Competitions: a server's own challenge over one or more deals or puzzles."""

from dataclasses import replace
from datetime import datetime, tzinfo
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.errors import Refusal, quoted
from bot.engine.names import clean_name
from bot.engine.rules import Rules
from bot.language import _, ngettext
from bot.services.calendar import DAY, HOUR, MINUTE, Calendar
from bot.services.challenges import competition_posts
from bot.services.challenges.challenges import (
    Challenges,
    Table,
    check_terms,
    end_now,
    locked_challenge,
    next_round,
    stored_challenge,
)
from bot.services.context import Context, Visitor
from bot.services.deals.rounds import round_opens_at, rounds_open
from bot.services.errors import NotYet
from bot.services.playing.game import Game, Outcome
from bot.services.reading.when import parse_length, parse_start
from bot.services.reading.zones import split_zone
from bot.storage import challenges, games, live_messages, servers, standings
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.db.database import Session
from bot.storage.posts import PostKind
from bot.storage.standings import Competitor, Standing

# The longest three months have 92 days, and the clocks may go back in them.
SHORTEST, LONGEST, FURTHEST_START = 10 * MINUTE, 92 * DAY + HOUR, 366 * DAY
MOST_DEALS = 31
LONGEST_NAME = 50
TABLE_ROWS = 10
LISTED_FOR = 30 * DAY


class Plan(NamedTuple):
    """The options of `/competition create`."""

    name: str
    rules: Rules
    difficulty: str
    deals: int | None
    """None for one deal, or for one on each day if it is paced."""
    start: str
    length: str
    """Empty for one day, or for a day a deal if it is paced."""
    weekly: bool
    paced: bool = False
    puzzle: bool = False


class CompetitionSheet(NamedTuple):
    """A competition as one player sees it."""

    table: Table
    next_week_id: int | None
    has_played: bool
    may_play: bool
    """Whether the player can now join, resume a game or start one."""
    all_finished: bool


class Competitions:
    def __init__(self, context: Context, challenges: Challenges) -> None:
        self.context = context
        self.challenges = challenges

    async def create(self, guild_id: int, channel_id: int, plan: Plan, host: Visitor) -> Challenge:
        """Add a competition whose posts go to `channel_id`. The caller shows its card.

        Times are read in the server's zone unless they name one. Raises `Refusal` if the plan is
        unclear or out of bounds, or if the server has too many competitions.
        """
        now, most = self.context.now(), self.context.limits.competitions_per_server
        zone = split_zone(plan.start)[1] or await self.zone(guild_id)
        if plan.deals is not None and not 1 <= plan.deals <= MOST_DEALS:
            raise Refusal(_("A competition has from 1 to {most} deals", most=MOST_DEALS))
        opens_at, ends_at = _times(plan, now, zone)
        if not (title := clean_name(plan.name)):
            raise Refusal(_("A competition needs a name"))
        if len(title) > LONGEST_NAME:
            raise Refusal(_("A name has {most} characters at most", most=LONGEST_NAME))
        check_terms(plan.rules, plan.difficulty, plan.puzzle)
        competition = Challenge(
            id=self.context.new_id(),
            kind=Kind.COMPETITION,
            title=title,
            rules=plan.rules.key,
            difficulty=plan.difficulty,
            opens_at=opens_at,
            closes_at=ends_at,
            ends_at=ends_at,
            rounds=_deal_count(plan, ends_at - opens_at),
            guild_id=guild_id,
            channel_id=channel_id,
            weekly=plan.weekly,
            puzzle=plan.puzzle,
            zone=str(zone),
            paced=plan.paced,
            organiser_id=host.id,
        )
        _check_pace(competition)
        async with self.context.acting_for(host) as db:
            await db.lock(guild_id)
            if len(await challenges.competitions(db, guild_id, now)) >= most:
                raise Refusal(
                    ngettext(
                        "This server has {n} competition on or to come, the most allowed; "
                        "/competition cancel makes room",
                        "This server has {n} competitions on or to come, the most allowed; "
                        "/competition cancel makes room",
                        most,
                    )
                )
            await challenges.add(db, competition)
            if opens_at > now:
                await competition_posts.queue_start(db, competition)
            await competition_posts.queue_rounds(db, competition)
        return competition

    async def keep_card_current(self, competition: Challenge, message_id: int, digest: str) -> None:
        """Register the card that the caller sent, and that shows what `digest` stands for."""
        now = self.context.now()
        card = competition_posts.live_post(competition, PostKind.COMPETITION_CARD, now)
        # Due at once, in case someone has joined already.
        await self.context.write(live_messages.add, card, message_id, digest, due_at=now)

    async def players(self, competition_id: int) -> tuple[Challenge, list[Competitor]]:
        """The competition, and those who have joined it."""
        async with self.context.database.reading() as db:
            competition = await stored_challenge(db, competition_id)
            return competition, await standings.competitors(db, competition)

    async def zone(self, guild_id: int) -> tzinfo:
        """The zone in which the server's times are typed."""
        name = (await self.context.read(servers.get, guild_id)).zone
        return ZoneInfo(name) if name else self.context.calendar.zone

    async def join(self, visitor: Visitor, competition_id: int) -> Game:
        """Join, and play the next deal. Before the start it joins and raises `NotYet`.

        A player joins in the competition's server, and may then play on anywhere.
        """
        async with self.context.acting_for(visitor) as db:
            competition = await locked_challenge(db, competition_id)
            now = self.context.now()
            if not await challenges.has_entered(db, competition.id, visitor.id):
                _check_same_server(competition, visitor)
                if not competition.has_ended(now):
                    await challenges.enter(db, competition.id, visitor.id)
                    await competition_posts.note_entrant(db, competition, now)
            if now >= competition.opens_at or competition.has_ended(now):
                return await self.challenges.attempt(db, visitor.id, competition)
        # Translators: a date and time follows.
        raise NotYet(_("You're in! Come back to play when it starts"), competition.opens_at)

    async def table(self, competition_id: int, page: int = 0) -> Table:
        """The whole table. Until it is frozen, nobody who has left the server is on that page."""

        def shown(table: Table) -> list[Standing]:
            start = min(max(page, 0), (len(table.standings) - 1) // TABLE_ROWS) * TABLE_ROWS
            return [] if table.challenge.settled else table.standings[start:][:TABLE_ROWS]

        guild_id = (await self.challenges.get(competition_id)).guild_id
        read = partial(self.challenges.table, competition_id)
        return await self.context.membership.checked(guild_id, read, shown)

    async def sheet(self, competition_id: int, player_id: int, page: int = 0) -> CompetitionSheet:
        """As `table`, with what the player can do next."""
        table, now = await self.table(competition_id, page), self.context.now()
        async with self.context.database.reading() as db:
            next_week = await challenges.following(db, competition_id)
            played = await games.attempts(db, competition_id, player_id)
            number = await next_round(db, table.challenge, player_id, played)
            joined = await challenges.has_entered(db, competition_id, player_id)
            done = standings.all_finished(await standings.competitors(db, table.challenge))
        resumable = any(row.status == Outcome.PLAYING for row in played)
        startable = number is not None and number <= rounds_open(table.challenge, now)
        may_play = not table.final and (resumable or startable or not joined)
        next_week_id = next_week.id if next_week and next_week.state == State.ON else None
        return CompetitionSheet(table, next_week_id, bool(played), may_play, done)

    async def listed(self, guild_id: int) -> list[Challenge]:
        """Those on, to come, or ended in the last 30 days; the latest to end first."""
        async with self.context.database.reading() as db:
            return await challenges.competitions(db, guild_id, self.context.now() - LISTED_FOR)

    async def find(self, guild_id: int, name: str) -> Challenge:
        """A listed competition by its id or its name, or any if `name` is empty.

        Of several it takes one that is on, else the next to come, else the latest. Raises
        `Refusal` if there is none, or if two with that name have yet to end.
        """
        now, wanted = self.context.now(), clean_name(name).casefold()
        found = [
            each
            for each in await self.listed(guild_id)
            if wanted in ("", str(each.id), each.title.casefold())
        ]
        if not found and wanted:
            raise Refusal(
                _(
                    "This server has no competition called {name}; /competition list shows all",
                    name=quoted(name),
                )
            )
        if not found:
            raise Refusal(_("This server has no competition; /competition list shows all"))
        if wanted and sum(now < each.ends_at for each in found) > 1:
            raise Refusal(_("Several competitions have that name; pick one from the suggestions"))
        return min(
            found,
            key=lambda each: (now >= each.ends_at, now < each.opens_at, abs(now - each.opens_at)),
        )

    async def find_table(self, guild_id: int, name: str) -> int:
        """The id of the table to show: as `find`, but last week's while only that has scores."""
        found = await self.find(guild_id, name)
        if found.follows and name != str(found.id):
            table = await self.challenges.table(found.id)
            if not (table.standings or table.final):
                last_week = await self.challenges.table(found.follows)
                return found.follows if last_week.standings else found.id
        return found.id

    async def cancel(self, visitor: Visitor, competition_id: int) -> Challenge:
        """Call a competition off, with its weekly repeats, whichever of its weeks is named.

        Nobody wins it, and the deals that nobody saw go back to the pool. Weeks that have ended
        keep their tables. Raises `Refusal` if nothing is left to call off.
        """
        now = self.context.now()
        async with self.context.database.transaction() as db:
            competition = await locked_challenge(db, competition_id)
            _check_same_server(competition, visitor)
            while later := await challenges.following(db, competition.id):
                competition = await locked_challenge(db, later.id)
            if not competition.has_ended(now):
                return await _stop(db, competition, now, State.CANCELLED)
            if competition.weekly and not competition.settled:
                # It has only just ended, and its next week has not been made.
                await challenges.update(db, competition.id, weekly=False)
                return replace(competition, weekly=False)
        raise Refusal(_("That competition has ended, and its table is final"))

    async def check_may_end(self, visitor: Visitor, competition_id: int, manages: bool) -> None:
        """Raises `Refusal` unless it is running, and the visitor is its host or `manages` it."""
        competition, now = await self.challenges.get(competition_id), self.context.now()
        _check_ending(competition, visitor, manages, now)

    async def end_early(self, visitor: Visitor, competition_id: int, manages: bool) -> Challenge:
        """End it with its table as it stands, if `check_may_end`. A weekly one still repeats."""
        async with self.context.database.transaction() as db:
            competition, now = await locked_challenge(db, competition_id), self.context.now()
            _check_ending(competition, visitor, manages, now)
            await challenges.update(db, competition.id, planned_end=competition.ends_at)
            return await _stop(db, competition, now, State.ON)

    async def stop_repeats(self, guild_id: int) -> None:
        """Let the server's weekly competitions end with their present week."""
        async with self.context.database.transaction() as db:
            for competition in await challenges.competitions(db, guild_id, self.context.now()):
                await challenges.update(db, competition.id, weekly=False)


async def _stop(db: Session, competition: Challenge, now: int, state: State) -> Challenge:
    """End or cancel a locked competition. The deals that nobody saw go back to the pool."""
    await competition_posts.withdraw(db, competition)
    seen = await challenges.last_round_begun(db, competition.id)
    if await challenges.has_spent_attempts(db, competition.id):
        # A player who deleted their data may have seen any deal that was open.
        seen = max(seen, rounds_open(competition, now))
    await challenges.return_deals(db, competition.id, seen)
    return await end_now(db, competition, now, state)


def _check_ending(competition: Challenge, visitor: Visitor, manages: bool, now: int) -> None:
    _check_same_server(competition, visitor)
    if not manages and visitor.id != competition.organiser_id:
        raise Refusal(_("Only its host, or someone with Manage Server, can end a competition"))
    if competition.state != State.ON:
        raise Refusal(_("This competition has been called off"))
    if competition.has_ended(now):
        raise Refusal(_("That competition has ended, and its table is final"))
    if now < competition.opens_at:
        raise Refusal(_("That competition has not started; /competition cancel calls it off"))


def _times(plan: Plan, now: int, zone: tzinfo) -> tuple[int, int]:
    opens_at = parse_start(plan.start, now, zone)
    if opens_at < now:
        raise Refusal(_("{start} has passed (in {zone} time)", start=quoted(plan.start), zone=zone))
    if opens_at > now + FURTHEST_START:
        raise Refusal(_("A competition must start within a year"))
    days = plan.deals if plan.paced and plan.deals else 1
    length = parse_length(plan.length or f"{days} days", datetime.fromtimestamp(opens_at, zone))
    if not SHORTEST <= length <= LONGEST:
        raise Refusal(_("A competition lasts from 10 minutes to 3 months"))
    if plan.weekly and opens_at + length > Calendar(zone).week_after(opens_at):
        raise Refusal(_("A weekly competition can last 7 days at most"))
    return opens_at, opens_at + length


def _deal_count(plan: Plan, length: int) -> int:
    if plan.deals is None:
        return min(max(round(length / DAY), 1), MOST_DEALS) if plan.paced else 1
    return plan.deals


def _check_pace(competition: Challenge) -> None:
    if round_opens_at(competition, competition.rounds) >= competition.ends_at:
        raise Refusal(
            ngettext(
                "At one a day, {n} deal needs {n} day; give a longer length or fewer deals",
                "At one a day, {n} deals need {n} days; give a longer length or fewer deals",
                competition.rounds,
            )
        )


def _check_same_server(challenge: Challenge, visitor: Visitor) -> None:
    """Raises `Refusal` unless this is a competition of the server that the visitor is in."""
    if challenge.kind != Kind.COMPETITION or challenge.guild_id != visitor.guild_id:
        raise Refusal(_("This server has no such competition; /competition list shows what is on"))
