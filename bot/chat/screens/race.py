"""A race's card, and what its players are told privately. Nothing here names a card or a move."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.analysis.difficulty import difficulty_name
from bot.chat.answering.presenter import CONTENT_LIMIT
from bot.chat.markup import from_now, lines, shown_name
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.controls import ACROSS
from bot.engine.rules import rules_from_key
from bot.language import _, listed, ngettext, ordinal, pgettext
from bot.present.scores import podium, race_time, squares
from bot.present.screen import Picture
from bot.present.text import clipped
from bot.services.calendar import MINUTE
from bot.services.challenges.race import SLIP_SECONDS, Phase, Race, Racer
from bot.services.titles import challenge_title
from bot.storage.standings import Standing

# A table that does not fit in a message has its names cut to the first of these that does.
_NAME_LENGTHS = (32, 20, 14, 10, 7, 4, 2)
# With shorter names than this, slips are left out instead. They are in the time anyway.
_SHORTEST_WITH_SLIPS = 14
_WINNERS_NAMED = 3


def race_card(race: Race) -> Screen:
    """The public message."""
    if race.phase is Phase.CLOSED:
        text = lines(_heading(race), _("This race never started."))
        return Screen(text, [[_rematch_button(race)]])
    if race.phase in (Phase.LOBBY, Phase.COUNTDOWN):
        return _lobby(race)
    if race.phase is Phase.RUNNING:
        play = pgettext("button: start or resume a game", "Play")
        return Screen(_table(race), [[main_button(play, action("race-join", race.id))]])
    rows = [*_solution_rows(race), [_rematch_button(race)]]
    return Screen(_table(race), rows, _podium(race))


def own_race_table(race: Race) -> Screen:
    """The table as a private message, for a player whose board has pushed the card out of sight."""
    if race.phase is Phase.OVER:
        return Screen(_table(race), _solution_rows(race), _podium(race))
    return Screen(_table(race) if race.phase is Phase.RUNNING else race_card(race).text)


def waiting_text(race: Race, web_command: str = "") -> str:
    """What stands where the player's first board will be. `web_command` opens the web board."""
    first = _("You're in. Your first puzzle will appear here when the race starts.")
    if race.phase is Phase.COUNTDOWN:
        when = from_now(race.challenge.opens_at)
        first = _("Get ready: your first puzzle appears here at the start ({when}).", when=when)
    rules = _(
        "Send every card home. A move that loses the puzzle is a slip: it is taken back, and the "
        "third one fails that puzzle."
    )
    web = _("To drag the cards in a browser, open {command} now.", command=web_command)
    # A restart forgets this message, so it says how to get on without it.
    otherwise = _("If it does not, press {button} on the race's card.", button=_ways_in())
    return lines(f"🏁 {first} {otherwise}", f"-# {rules}", f"-# {web}" if web_command else None)


def _table_row(racer: Racer, name: str, with_slips: bool = True) -> str:
    """`🟩❌⬜ 2nd NAME · 1:48.0 · 3 slips`. `name` is the racer's, made safe to show."""
    place = f"{ordinal(racer.place)} " if racer.place else ""
    parts = [f"{squares(racer)} {place}{name}"]
    if racer.tenths is not None:
        parts.append(race_time(racer.tenths))
    if racer.slips and with_slips:
        parts.append(ngettext("{n} slip", "{n} slips", racer.slips))
    return " · ".join(parts)


def _rematch_button(race: Race) -> Button:
    return main_button(_("Rematch"), action("race-again", race.id))


def _heading(race: Race) -> str:
    challenge = race.challenge
    grade = difficulty_name(challenge.difficulty) if challenge.difficulty else _("getting harder")
    puzzles = ngettext("{n} puzzle", "{n} puzzles", challenge.rounds)
    minutes = _("{minutes} min", minutes=race.row.seconds // MINUTE)
    game = rules_from_key(challenge.rules).title
    terms = f"{game} · {grade}" if challenge.difficulty or challenge.rounds > 1 else game
    return f"🏁 **{challenge_title(challenge)}** · {puzzles} · {minutes}\n-# {terms}"


def _ways_in() -> str:
    return f"**{_('Join')}**/**{pgettext('button: start or resume a game', 'Play')}**"


def _if_behind(race: Race) -> str | None:
    """Where the bot is no member, only a press lets it edit the card after a restart."""
    if race.row.in_reach or race.has_ended:
        return None
    return "-# " + _("If this card falls behind, {button} brings it up to date.", button=_ways_in())


def _scoring() -> str:
    return _(
        "Most puzzles solved wins, then the best time. Each slip adds {seconds} s.",
        seconds=SLIP_SECONDS,
    )


def _lobby(race: Race) -> Screen:
    challenge = race.challenge
    buttons = [
        main_button(_("Join"), action("race-join", race.id)),
        Button(pgettext("button: leave a race", "Leave"), action("race-leave", race.id)),
    ]
    state = "### " + _("The race starts {when}", when=from_now(challenge.opens_at))
    if race.phase is Phase.LOBBY and race.row.start_asked:
        state = "### " + _("The race starts as soon as its puzzles are made")
    elif race.phase is Phase.LOBBY:
        # Start comes last, so that no other button moves into its place when it goes.
        start = pgettext("button: start a race", "Start")
        buttons.append(Button(start, action("race-go", race.id), ButtonStyle.success))
        state = _(
            "{host} presses Start when everyone is in. The lobby closes {when}.",
            host=listed([f"**{shown_name(name)}**" for name in race.starters.values()], "or"),
            when=from_now(challenge.ends_at),
        )
    made = _("Making puzzles: {ready} of {total}", ready=race.puzzles_ready, total=challenge.rounds)
    state = lines(state, f"🧩 {made}" if race.lacks_puzzles else None)

    def text(length: int) -> str:
        names = ", ".join(_name(each, length) for each in race.racers)
        joined = _("**Joined ({count}):** {names}", count=len(race.racers), names=names)
        about = _("Everyone solves the same solitaire puzzles, at the same time.")
        return lines(_heading(race), joined, state, f"-# {about} {_scoring()}", _if_behind(race))

    return Screen(_fitted(text), [buttons])


def _table(race: Race) -> str:
    state = _("Open to anyone until the end ({when}).", when=from_now(race.challenge.closes_at))
    if race.has_ended:
        state = _result(race)

    def text(length: int) -> str:
        with_slips = length >= _SHORTEST_WITH_SLIPS
        rows = (_table_row(each, _name(each, length), with_slips) for each in race.racers)
        return lines(_heading(race), state, *rows, f"-# {_scoring()}", _if_behind(race))

    return _fitted(text)


def _result(race: Race) -> str:
    winners = [each for each in race.racers if each.place == 1]
    if not winners:
        return _("The race is over. Nobody solved a puzzle.")
    if len(race.racers) == 1 or len(winners) > _WINNERS_NAMED:
        return _("The race is over.")
    names = listed([f"**{shown_name(each.name)}**" for each in winners])
    if len(winners) > 1:
        return "🏆 " + _("{names} share the win!", names=names)
    return "🏆 " + _("{name} wins the race!", name=names)


def _name(racer: Racer, length: int) -> str:
    return shown_name(clipped(racer.name, length))


def _fitted(text: Callable[[int], str]) -> str:
    *longer, shortest = _NAME_LENGTHS
    fitting = (each for each in map(text, longer) if len(each) < CONTENT_LIMIT)
    return next(fitting, None) or text(shortest)


def _solution_rows(race: Race) -> Sequence[list[Button]]:
    buttons = [
        Button(_("Solution {number}", number=nth), action("solution-of", code))
        for nth, code in enumerate(race.codes, 1)
    ]
    return [buttons[start : start + ACROSS] for start in range(0, len(buttons), ACROSS)]


def _podium(race: Race) -> Picture | None:
    placed = [
        Standing(each.place, each.player_id, each.name, 0, 0, username=each.username)
        for each in race.racers
        if each.place
    ]
    scores = {
        each.player_id: [race_time(each.tenths), ngettext("{n} solved", "{n} solved", each.solved)]
        for each in race.racers
        if each.tenths is not None
    }
    game, title = rules_from_key(race.challenge.rules).title, challenge_title(race.challenge)
    return podium(title, game, placed, lambda each: scores[each.player_id]) if placed else None
