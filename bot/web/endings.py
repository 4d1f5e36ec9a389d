"""What a finished game says: its result, place and points, and what to play next."""

from bot.analysis.puzzles.ideas import idea_name
from bot.engine.names import isolated
from bot.language import N_, _, ngettext, number, ordinal
from bot.services.deals.rounds import rounds_open
from bot.services.hub import Services
from bot.services.playing.game import Game, Outcome
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.snapshot import Snapshot
from bot.services.sign_ins import Browser
from bot.storage.challenges import Challenge, Kind, State
from bot.web.choices import choice, dailies
from bot.web.racing import next_puzzle, race_lines
from bot.web.wire import Json
from bot.web.wording import unbolded


async def ending_of(services: Services, browser: Browser, game: Game, snapshot: Snapshot) -> Json:
    """The first of `next` is the one to stress."""
    challenge, lines = snapshot.challenge, _outcome(snapshot)
    if challenge and challenge.kind == Kind.RACE:
        race = await services.races.get(challenge.id)
        if puzzle := next_puzzle(race, browser.player.id):
            # No table yet: each change of it would redraw the panel under the player's finger.
            return {"headline": _headline(snapshot), "lines": [], "next": [puzzle]}
        lines = race_lines(race, browser.player.id)
    onward = await dailies(services, browser.player.id)
    if challenge is None:
        onward = _after_casual(snapshot) + onward
    elif challenge.kind == Kind.DAILY:
        lines += await _daily_result(services, browser, game)
    elif challenge.kind == Kind.DUEL:
        lines += await _duel_result(services, challenge)
    elif challenge.kind == Kind.COMPETITION and challenge.state == State.ON:
        lines += await _competition_place(services, challenge, browser.player.id)
        onward = _next_round(snapshot, challenge, services.context.now()) + onward
    if challenge:
        onward.append(_another(snapshot))
    return {"headline": _headline(snapshot), "lines": lines, "next": onward}


def _headline(snapshot: Snapshot) -> str:
    if snapshot.kind.is_puzzle:
        return _("Solved!") if snapshot.outcome is Outcome.WON else _("Not solved")
    if snapshot.outcome is Outcome.WON:
        return _("You won!")
    return _("No way forward") if snapshot.outcome is Outcome.LOST else _("Game over")


def _outcome(snapshot: Snapshot) -> list[str]:
    lines, challenge = [], snapshot.challenge
    if snapshot.outcome is Outcome.WON and snapshot.kind.is_puzzle:
        lines.append(_("The plain moves were played for you, and par does not count them."))
    elif snapshot.outcome is Outcome.LOST and snapshot.kind.is_puzzle:
        lines.append(unbolded(_("**That was the third slip.**")))
    elif snapshot.outcome is Outcome.RESIGNED:
        lines.append(unbolded(_("**Resigned.**")))
    elif challenge and challenge.state == State.CANCELLED:
        lines.append(unbolded(_("**This competition was cancelled**, so the game has ended.")))
    elif snapshot.outcome is Outcome.EXPIRED:
        lines.append(unbolded(_("**Time is up.** The game counts as it stands.")))
    if snapshot.idea:
        named = unbolded(_("The main idea: **{idea}**", idea=idea_name(snapshot.idea)))
        lines.append(named)
    if snapshot.advice:
        lines.append(snapshot.advice)
    if snapshot.kind is GameKind.RUN_PUZZLE:
        solved = (snapshot.round or 0) - (snapshot.outcome is not Outcome.WON)
        lines.append(
            ngettext("{n} puzzle solved in this run.", "{n} puzzles solved in this run.", solved)
        )
    return [*lines, snapshot.rating_note] if snapshot.rating_note else lines


def _after_casual(snapshot: Snapshot) -> list[Json]:
    won, game_id = snapshot.outcome is Outcome.WON, str(snapshot.id)
    if snapshot.kind is GameKind.RUN_PUZZLE and won:
        return [choice(_("Next puzzle"), "run-on", id=game_id)]
    if snapshot.kind is GameKind.RUN_PUZZLE:
        return [choice(_("New run"), "run", game=snapshot.view.rules.game)]
    again = [choice(_("Try again"), "retry", id=game_id)]
    return [_another(snapshot), *(again if Action.RETRY in snapshot.actions and not won else [])]


def _another(snapshot: Snapshot) -> Json:
    """A casual game like this one. Its difficulty is named only if the player chose it."""
    rules = snapshot.view.rules
    label, what = _("Play again"), "deal"
    if snapshot.kind.is_puzzle:
        label, what = _("Next puzzle"), "puzzle"
    return choice(
        label,
        what,
        _("Practice") if snapshot.challenge else "",
        game=rules.game,
        build=rules.build,
        spaces=rules.spaces,
        difficulty=snapshot.difficulty if snapshot.chose_difficulty else None,
        private=snapshot.private or None,
        practising=snapshot.practising or None,
    )


def _next_round(snapshot: Snapshot, contest: Challenge, now: int) -> list[Json]:
    if now >= contest.closes_at or (snapshot.round or 0) >= rounds_open(contest, now):
        return []
    label = _("Next puzzle") if contest.puzzle else _("Next deal")
    return [choice(label, "competition", id=str(contest.id))]


async def _daily_result(services: Services, browser: Browser, game: Game) -> list[str]:
    payoff = await services.dailies.payoff(browser.guild_id, game)
    if payoff is None:
        return [_("A game with no move is not counted.")]
    earned = [ngettext("{n} point", "{n} points", payoff.points)]
    if payoff.place:
        earned.insert(0, _place(payoff.place, payoff.players, game.secret, payoff.in_server))
    if payoff.streak:
        earned.append(ngettext("{n}-day streak", "{n}-day streak", payoff.streak))
    return [" · ".join(earned)]


async def _duel_result(services: Services, duel: Challenge) -> list[str]:
    table = await services.challenges.table(duel.id)
    if not table.final:
        return [_("The result comes when you have both finished.")]
    first = next((each for each in table.standings if each.place == 1), None)
    if first is None:
        return []
    return [_("It's a tie!") if first.tied else _("{winner} wins!", winner=isolated(first.name))]


async def _competition_place(services: Services, contest: Challenge, player_id: int) -> list[str]:
    table = await services.challenges.table(contest.id)
    places = (each.place for each in table.standings if each.player_id == player_id)
    return [_place(place, len(table.standings), not table.final, True) for place in places]


def _place(nth: int, players: int, so_far: bool, in_server: bool) -> str:
    figures = {"place": ordinal(nth), "players": number(players)}
    if in_server:
        final, interim = N_("{place} of {players}"), N_("{place} of {players} so far")
    else:
        final = N_("{place} of {players} worldwide")
        interim = N_("{place} of {players} worldwide so far")
    return _(interim if so_far else final, **figures)
