"""What each kind of challenge adds to an ending: where the result stands, and what follows it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.language import _, ngettext, number, ordinal
from bot.present.day_table import table_choice
from bot.present.kinds import words_of
from bot.present.medals import progress_line
from bot.present.next_games import daily_choices
from bot.present.scores import (
    absence_text,
    against_par,
    game_score,
    points_text,
    race_time,
    rows_of,
    squares,
)
from bot.present.screen import Choice, Row
from bot.present.starts import Compete, Puzzle, RaceOn
from bot.present.targets import Id, Reader, Share, Target
from bot.present.text import Line, Text, aside, dotted, line, moment, named, phrase, strong, when
from bot.services.challenges.challenges import Table
from bot.services.challenges.race import Race, Racer
from bot.services.deals.rounds import round_opens_at, rounds_open
from bot.services.playing.game import Game, Outcome
from bot.services.playing.snapshot import Snapshot
from bot.storage.challenges import Challenge, Kind, State

_ROWS_SHOWN = 5


class Result(NamedTuple):
    lines: Sequence[Text] = ()
    looking: Sequence[Choice] = ()
    onward: Sequence[Choice] = ()
    footer: Sequence[Text] = ()
    table: Sequence[Row] = ()
    """The leaders and the reader, for a browser. In chat the table is a message of its own."""
    goes_on: bool = False
    """Whether a clock is running, so that nothing but the next game is offered."""


class Standings(Target):
    name = "table"
    id: Id


class RaceTable(Target):
    name = "race-table"
    id: Id


class RaceAgain(Target):
    name = "race-again"
    id: Id


async def result_of(reader: Reader, game: Game, shown: Snapshot) -> Result:
    assert game.challenge is not None
    return await _RESULTS[game.challenge.kind](reader, game, shown, game.challenge)


def _still_racing(race: Race) -> str:
    """How many others a player who has finished is waiting for. Empty once the race is over."""
    racing = sum(not each.has_finished for each in race.racers)
    text = ngettext("{n} player is still racing.", "{n} players are still racing.", racing)
    return "" if race.has_ended else text


async def _daily(reader: Reader, game: Game, shown: Snapshot, daily: Challenge) -> Result:
    payoff = await reader.services.dailies.payoff(reader.visitor.guild_id, game)
    looking = [table_choice(daily)] if reader.visitor.guild_id else []
    onward = (await daily_choices(reader))[:1]
    onward += [Choice(_("Next puzzle"), Puzzle(private=True))] if daily.puzzle else []
    if not payoff:
        uncounted = _("A game with no move is not counted.")
        return Result([uncounted], looking, onward, _opening(shown, daily))
    if not reader.alone:
        looking.append(Choice(_("Share result"), Share(id=game.id, version=game.version)))
    place = _place(payoff.place, payoff.players, game.secret, payoff.in_server)
    streak = f"🔥 {streak_text(payoff.streak)}" if payoff.streak else None
    lines = [
        line(place, icon="🏅" if game.outcome is Outcome.WON else ""),
        dotted(points_text(payoff.points), _par(shown), streak),
        progress_line(payoff.medals, payoff.month_is_on, payoff.new_medal),
        absence_text(payoff.absence),
    ]
    return Result(lines, looking, onward, _opening(shown, daily))


async def _duel(reader: Reader, game: Game, shown: Snapshot, duel: Challenge) -> Result:
    table = await reader.services.challenges.table(duel.id)
    # A puzzle's verdict gives its par already.
    par = "" if duel.puzzle else _par(shown)
    looking = [Choice(_("Duel result"), Standings(id=duel.id))] if duel.state == State.ON else []
    if not table.final:
        waiting = line(_("The result comes when you have both finished."), icon="⚔️")
        return Result([par, waiting], looking)
    verdict = duel_verdict(table) if table.standings else None
    return Result([par, verdict], looking, table=_leaders(reader, table))


async def _competition(reader: Reader, game: Game, shown: Snapshot, contest: Challenge) -> Result:
    if contest.state != State.ON:
        return Result([_par(shown)])
    table, now = await reader.services.challenges.table(contest.id), reader.services.context.now()
    own = next((each.place for each in table.standings if each.player_id == reader.visitor.id), 0)
    place = _place(own, len(table.standings), game.secret)
    icon = "🏅" if place and game.outcome is Outcome.WON else ""
    label = _("Next puzzle") if contest.puzzle else _("Next deal")
    has_next = now < contest.closes_at and (shown.round or 0) < rounds_open(contest, now)
    return Result(
        [dotted(place, _par(shown), icon=icon), next_opening(contest, now)],
        [Choice(_("Standings"), Standings(id=contest.id))],
        [Choice(label, Compete(id=contest.id))] if has_next else [],
        _opening(shown, contest),
        _leaders(reader, table),
    )


async def _race(reader: Reader, game: Game, shown: Snapshot, challenge: Challenge) -> Result:
    race = await reader.services.races.get(challenge.id)
    looking = [Choice(_("Standings"), RaceTable(id=race.id))]
    if not (racer := race.racer(reader.visitor.id)):
        return Result(looking=looking)
    place = _place(racer.place, len(race.racers), not race.has_ended) if race.racers[1:] else None
    own = dotted(squares(racer), place, _time(racer))
    if not (race.has_ended or racer.has_finished):
        # In a browser, each change of place would redraw the panel under the player's finger.
        onward = [Choice(_("Next puzzle"), RaceOn(id=race.id))]
        return Result([] if reader.in_browser else [own], looking, onward, goes_on=True)
    here = race.has_ended and reader.visitor.guild_id == challenge.guild_id
    again = [Choice(_("Rematch"), RaceAgain(id=race.id))] if here and not reader.in_browser else []
    return Result(
        [own, _still_racing(race)], looking, again, table=race_rows(race, racer.player_id)
    )


_RESULTS: dict[str, Callable[[Reader, Game, Snapshot, Challenge], Awaitable[Result]]] = {
    Kind.DAILY: _daily,
    Kind.DUEL: _duel,
    Kind.COMPETITION: _competition,
    Kind.RACE: _race,
}


def race_rows(race: Race, player_id: int) -> list[Row]:
    """How far the leaders and this player are. It holds no more than the public card."""
    return [
        Row(ordinal(each.place) if each.place else "", each.name, _laps(each), own)
        for nth, each in enumerate(race.racers)
        if (own := each.player_id == player_id) or nth < _ROWS_SHOWN
    ]


def duel_verdict(table: Table) -> Line:
    first = next((each for each in table.standings if each.place == 1), None)
    if first and first.tied:
        return strong(_("It's a tie!"))
    winner = named(first.name if first else _("Deleted player"))
    return line(phrase("{winner} wins!", winner=strong(winner)), icon="🏆")


def next_opening(contest: Challenge, now: int) -> Line | None:
    """When a paced competition's next deal opens. None unless it is on and has one to come."""
    opened = rounds_open(contest, now)
    if contest.has_ended(now) or not 0 < opened < contest.rounds:
        return None
    # Translators: about a competition's deals or puzzles. {time} is like "in 5 hours".
    return phrase(
        "Open so far: {opened} of {total}. The next opens {time}.",
        opened=opened,
        total=contest.rounds,
        time=when(round_opens_at(contest, opened + 1)),
    )


def streak_text(days: int) -> str:
    return ngettext("{n}-day streak", "{n}-day streak", days)


def _opening(game: Snapshot, challenge: Challenge) -> list[Line]:
    return [aside(words_of(game).opens(moment(challenge.ends_at)))] if game.secret else []


def _par(game: Snapshot) -> str:
    won = game.outcome is Outcome.WON
    return against_par(game.move_count - game.par) if won and game.par else ""


def _place(nth: int | None, players: int, so_far: bool, in_server: bool = True) -> Line | None:
    if not nth:
        return None
    figures = {"place": ordinal(nth), "players": number(players)}
    if in_server:
        # Translators: a place in today's table, such as "3rd of 41 so far".
        interim = _("{place} of {players} so far", **figures)
        return strong(interim if so_far else _("{place} of {players}", **figures))
    interim = _("{place} of {players} worldwide so far", **figures)
    return strong(interim if so_far else _("{place} of {players} worldwide", **figures))


def _leaders(reader: Reader, table: Table) -> list[Row]:
    own = next((each for each in table.standings if each.player_id == reader.visitor.id), None)
    return rows_of(table.standings[:_ROWS_SHOWN], own, game_score)


def _time(racer: Racer) -> str:
    return "" if racer.tenths is None else race_time(racer.tenths)


def _laps(racer: Racer) -> list[str]:
    return list(filter(None, [squares(racer), _time(racer)]))
