"""Making, joining, starting and ending races."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.analysis.difficulty import GRADES, Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.engine.errors import Refusal
from bot.engine.rules import rules_for, rules_from_key
from bot.language import _, language_for, listed, ngettext
from bot.services.calendar import DAY, HOUR, MINUTE
from bot.services.challenges.challenges import Challenges, end_now, locked_challenge, next_round
from bot.services.challenges.race import Phase, Progress, Race, read_race
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.deals.deal_pool import Dealer
from bot.services.deals.dealing import PoolEmpty
from bot.services.errors import NotYet
from bot.services.playing.game import Game, Outcome
from bot.services.playing.games import open_game
from bot.services.playing.puzzles import check_puzzle_terms
from bot.storage import challenges, games, races, servers
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.db.database import Session
from bot.storage.races import RaceRow

MOST_PUZZLES, USUAL_PUZZLES = 10, 3
# With the countdown, a race then fits in the 15 minutes that Discord gives the press on Start.
MOST_MINUTES = 12
MOST_RACERS = 50
LOBBY_SECONDS = 10 * MINUTE
COUNTDOWN_SECONDS = 10
# A press made before the time was up still counts if it is saved within this long after.
_GRACE_SECONDS = 2


class Terms(NamedTuple):
    """The options of `/race`."""

    puzzles: int = USUAL_PUZZLES
    minutes: int = MOST_MINUTES
    game: str = PUZZLE_GAMES[0]
    difficulty: str = ""
    """Empty for puzzles that get harder."""


class Venue(NamedTuple):
    """Where a race is held."""

    channel_id: int
    language: str = ""
    in_reach: bool = False
    """Whether the bot may edit messages there without an interaction's token."""


class Races:
    """Every method raises `Refusal` for an id that is no race's, and for what the rules forbid."""

    def __init__(self, context: Context, challenges: Challenges, dealer: Dealer) -> None:
        self.context = context
        self.challenges = challenges
        self._dealer = dealer

    async def get(self, race_id: int) -> Race:
        return await self.context.read(read_race, race_id, self.context.now())

    async def create(
        self, host: Visitor, venue: Venue, terms: Terms, manages: bool = False
    ) -> Race:
        """Open a lobby with the host in it. `manages` is whether they manage the server."""
        async with self.context.acting_for(host) as db:
            return await self._create(db, host, venue, terms, manages)

    async def rematch(
        self, visitor: Visitor, race_id: int, venue: Venue, manages: bool = False
    ) -> tuple[Race, bool]:
        """The open race that follows one that has ended, and whether it has only now been made.

        A new one has the same terms, and the visitor as its host.
        """
        async with self.context.acting_for(visitor) as db:
            race = await self._locked(db, race_id)
            if not race.has_ended:
                raise Refusal(_("That race is not over yet"))
            _check_same_channel(race, visitor, venue.channel_id)
            while later := await challenges.following(db, race.id):
                race = await self._locked(db, later.id)
            if not race.has_ended:
                return race, False
            last = race.challenge
            game = rules_from_key(last.rules).game
            terms = Terms(last.rounds, race.row.seconds // MINUTE, game, last.difficulty)
            return await self._create(db, visitor, venue, terms, manages, follows=last.id), True

    async def join(self, visitor: Visitor, race_id: int, channel_id: int) -> Race:
        """Enter, before the start or after it. It does nothing for a player who is in."""
        async with self.context.acting_for(visitor) as db:
            race = await self._locked(db, race_id)
            if race.racer(visitor.id) or race.has_ended:
                return race
            _check_same_channel(race, visitor, channel_id)
            if len(race.racers) >= MOST_RACERS:
                raise Refusal(_("This race is full: it takes {most} players", most=MOST_RACERS))
            if self.context.now() >= race.challenge.closes_at:
                raise Refusal(_("This race is over"))
            if not await next_round(db, race.challenge, visitor.id, []):
                raise Refusal(_("You used your attempt at this before deleting your data"))
            await races.enter(db, race_id, visitor.id)
            return await read_race(db, race_id, self.context.now())

    async def leave(self, player_id: int, race_id: int) -> None:
        """Leave before the start. The last to leave closes the lobby."""
        async with self.context.database.transaction() as db:
            race = await self._locked(db, race_id)
            if not race.racer(player_id):
                raise Refusal(_("You are not in this race"))
            if race.phase not in (Phase.LOBBY, Phase.COUNTDOWN):
                raise Refusal(_("It is too late to leave this race"))
            await races.leave(db, race_id, player_id)
            await self._end_if_done(db, race.challenge)

    async def start(self, player_id: int, race_id: int) -> Race:
        """Begin the countdown, unless that has been done. Only its `starters` may.

        If it lacks puzzles, the countdown begins when `prepare` has them.
        """
        async with self.context.database.transaction() as db:
            race = await self._locked(db, race_id)
            if race.phase is not Phase.LOBBY or not race.racers:
                return race
            if player_id not in race.starters:
                hosts = listed(list(race.starters.values()), "or")
                raise Refusal(_("Only {host} can start this race", host=hosts))
            if not race.racer(player_id) and len(race.racers) < MOST_RACERS:
                await races.enter(db, race_id, player_id)
            if not race.row.start_asked:
                # The wait is the bot's, so the lobby must not close on it.
                closes_at = self.context.now() + LOBBY_SECONDS
                await challenges.update(db, race_id, closes_at=closes_at, ends_at=closes_at)
                await races.update(db, race_id, start_asked=True)
            await self._get_ready(db, race_id)
            return await read_race(db, race_id, self.context.now())

    async def prepare(self, race_id: int) -> None:
        """Make the puzzles that a lobby lacks. Returns when it has them, or has closed."""

        async def take_what_is_ready() -> None:
            lacking = await self.context.write(self._get_ready, race_id)
            if lacking:
                raise lacking

        await self._dealer.when_ready(take_what_is_ready)

    async def play(self, player_id: int, race_id: int) -> Game:
        """An entrant's puzzle under way, else their next one, else their last.

        Raises `NotYet` during the countdown.
        """
        database, now = self.context.database, self.context.now()
        async with database.reading() as db:
            race = await challenges.get(db, race_id)
            played = await games.attempts(db, race_id, player_id)
            entered = played or await challenges.has_entered(db, race_id, player_id)
            if not (race and race.kind == Kind.RACE and entered):
                raise Refusal(_("You are not in this race"))
            if race.state != State.ON:
                raise Refusal(_("This race has not started"))
            # Whole races ask at once, so this keeps clear of the database's writer if it can.
            if played and (played[-1].status == Outcome.PLAYING or race.has_ended(now)):
                return await open_game(db, played[-1], now)
        async with database.transaction() as db:
            await db.lock(player_id)
            game = await self.challenges.attempt(db, player_id, race)
            last = played[-1] if played else None
            if not (last and last.board_channel and last.board_message) or game.row.board_message:
                return game
            # The next puzzle takes over the last one's board, also if it is begun in a browser.
            board = {"board_channel": last.board_channel, "board_message": last.board_message}
            await games.update(db, game.id, **board)
        row = replace(game.row, board_channel=last.board_channel, board_message=last.board_message)
        return replace(game, row=row)

    async def advance(self, race_id: int) -> Race:
        """Do what the clock has made due, and return the race. It is safe at any time.

        At the start, the first puzzle becomes each entrant's current game.
        """
        race = await self.get(race_id)
        if race.has_ended:
            if race.challenge.settled:
                return race
            await self.challenges.settle(race_id)
        elif all(each.has_finished for each in race.racers):
            # Whoever the others were waiting for has deleted their data.
            async with self.context.database.transaction() as db:
                await self._end_if_done(db, await locked_challenge(db, race_id))
            return await self.advance(race_id)
        elif race.phase is Phase.RUNNING and not race.row.dealt:
            await self._deal_first_puzzle(race)
        else:
            return race
        return await self.get(race_id)

    async def countdown(self, player_id: int) -> float | None:
        """Seconds until a race of the player's starts; None if no countdown is running.

        If one has just run out, its first puzzle is the player's current game on return.
        """
        race_id = await self.context.read(races.undealt_for, player_id)
        if not race_id or (race := await self.advance(race_id)).phase is not Phase.COUNTDOWN:
            return None
        return max(race.challenge.opens_at - self.context.timekeeper.now(), 0)

    async def awaiting(self, player_id: int) -> int | None:
        """The running race, if any, in which the player has a puzzle to begin."""
        return await self.context.read(races.awaiting, player_id, self.context.now())

    async def unfinished_cards(self) -> dict[int, int]:
        """The server (or 0) of each race of the last day whose card has yet to show its end."""
        return await self.context.read(races.unfinished_cards, self.context.now() - DAY)

    async def note_card(
        self, race_id: int, message_id: int | None, digest: str, done: bool = False
    ) -> None:
        """Store which message is the race's card, what it shows, and whether it needs no more."""
        async with self.context.database.one_write() as db:
            await races.update(db, race_id, card_id=message_id, card_digest=digest, card_done=done)

    async def _locked(self, db: Session, race_id: int) -> Race:
        await db.lock(race_id)
        return await read_race(db, race_id, self.context.now())

    async def _get_ready(self, db: Session, race_id: int) -> PoolEmpty | None:
        """Give a lobby the unseen puzzles that the pool has, and return what it still lacks.

        With all of them, it begins its countdown if Start has been pressed.
        """
        race = await self._locked(db, race_id)
        if race.phase is not Phase.LOBBY:
            return None
        rules, grades = rules_from_key(race.challenge.rules), _grades(race.challenge)
        for held in range(race.puzzles_ready, len(grades)):
            try:
                deal = await dealing.fresh_deal(db, self.context, rules, grades[held], puzzle=True)
            except PoolEmpty as lacking:
                return lacking
            await challenges.add_round(db, race_id, held + 1, deal.code)
        if race.row.start_asked:
            opens_at = self.context.now() + COUNTDOWN_SECONDS
            closes_at = opens_at + race.row.seconds
            times = {"opens_at": opens_at, "closes_at": closes_at}
            ends_at = closes_at + _GRACE_SECONDS
            await challenges.update(db, race_id, state=State.ON, ends_at=ends_at, **times)
        return None

    async def _create(
        self,
        db: Session,
        host: Visitor,
        venue: Venue,
        terms: Terms,
        manages: bool,
        follows: int | None = None,
    ) -> Race:
        rules, now = rules_for(terms.game), self.context.now()
        check_puzzle_terms(rules, terms.difficulty or Difficulty.EASY)
        if not (1 <= terms.puzzles <= MOST_PUZZLES and 1 <= terms.minutes <= MOST_MINUTES):
            bounds = {"puzzles": MOST_PUZZLES, "minutes": MOST_MINUTES}
            raise Refusal(
                _("A race has 1 to {puzzles} puzzles and 1 to {minutes} minutes", **bounds)
            )
        if host.guild_id and not (manages or (await servers.get(db, host.guild_id)).members_race):
            raise Refusal(_("In this server, only those who manage it can start a race"))
        await self._check_room(db, host.id, venue.channel_id)
        lobby = Challenge(
            id=self.context.new_id(),
            kind=Kind.RACE,
            title="",
            rules=rules.key,
            difficulty=terms.difficulty,
            opens_at=now,
            closes_at=now + LOBBY_SECONDS,
            ends_at=now + LOBBY_SECONDS,
            rounds=terms.puzzles,
            state=State.INVITED,
            guild_id=host.guild_id,
            channel_id=venue.channel_id,
            follows=follows,
            puzzle=True,
        )
        await challenges.add(db, lobby)
        seconds, language = terms.minutes * MINUTE, language_for(venue.language)
        await races.add(db, RaceRow(lobby.id, host.id, now, seconds, language, venue.in_reach))
        await races.enter(db, lobby.id, host.id)
        await self._get_ready(db, lobby.id)
        return await read_race(db, lobby.id, now)

    async def _check_room(self, db: Session, host_id: int, channel_id: int) -> None:
        limits, now = self.context.limits, self.context.now()
        await db.lock(channel_id)
        if await races.open_in_channel(db, channel_id, now) >= limits.races_per_channel:
            raise Refusal(
                ngettext(
                    "This channel has {n} race open, the most allowed. Join it",
                    "This channel has {n} races open, the most allowed. Join one of them",
                    limits.races_per_channel,
                )
            )
        if await races.open_of_host(db, host_id, now) >= limits.races_per_host:
            raise Refusal(
                ngettext(
                    "You host {n} open race, the most allowed. Finish or leave it first",
                    "You host {n} open races, the most allowed. Finish or leave one first",
                    limits.races_per_host,
                )
            )
        made = await races.made_since(db, host_id, now - HOUR)
        if len(made) >= limits.races_per_hour:
            # Translators: a date and time follows.
            reason = _("You have made the most races allowed in an hour. You can make another")
            raise NotYet(reason, made[limits.races_per_hour - 1] + HOUR)

    async def _deal_first_puzzle(self, race: Race) -> None:
        locked = [each.player_id for each in race.racers]
        async with self.context.locking(*locked) as db:
            race = await self._locked(db, race.id)
            waiting = [each.player_id for each in race.racers if each.progress[0] is Progress.AHEAD]
            if not race.row.dealt and (waiting := [each for each in waiting if each in locked]):
                with suppress(Refusal):
                    first = await self.challenges.attempt(db, waiting[0], race.challenge)
                    new_ids = {each: self.context.new_id() for each in waiting[1:]}
                    await games.copy(db, first.id, new_ids)
            await races.update(db, race.id, dealt=True)

    async def _end_if_done(self, db: Session, race: Challenge) -> None:
        now = self.context.now()
        if race.has_ended(now) or await races.anyone_racing(db, race.id, race.rounds):
            return
        has_begun = race.state == State.ON and now >= race.opens_at
        await end_now(db, race, now, State.ON if has_begun else State.CANCELLED)


def _grades(race: Challenge) -> list[Difficulty]:
    if race.difficulty:
        return [Difficulty(race.difficulty)] * race.rounds
    return [GRADES[number * len(GRADES) // race.rounds] for number in range(race.rounds)]


def _check_same_channel(race: Race, visitor: Visitor, channel_id: int) -> None:
    if (race.challenge.guild_id, race.challenge.channel_id) != (visitor.guild_id, channel_id):
        raise Refusal(_("That race is held in another channel"))
