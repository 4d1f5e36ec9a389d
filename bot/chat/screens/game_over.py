"""What a finished board says, and where it leads next."""

from bot.analysis.puzzles.ideas import idea_name
from bot.chat.markup import lines, moment
from bot.chat.screen import ID_SEPARATOR, Button, action, main_button
from bot.chat.screens.controls import on, show_me_button, undo_button
from bot.language import _, ngettext, pgettext
from bot.services.playing.game import Game, Outcome
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.snapshot import Snapshot, snapshot_of
from bot.storage.challenges import Kind, State

# The buttons that only show something to the player.
_LOOKING = ("review", "solution-of", "show-me", "day", "table")


def no_way_forward() -> str:
    return _("**No way forward.** No series of moves can free another card.")


def ending_text(game: Game | Snapshot) -> str:
    game = snapshot_of(game)
    return lines(_outcome(game), _main_idea(game), _run_so_far(game), rating_line(game))


def rating_line(game: Snapshot) -> str:
    note = game.rating_note
    return f"📈 {note}" if note and (game.rating or game.will_be_rated) else note and f"-# {note}"


def secrecy_note(game: Game | Snapshot) -> str | None:
    if not (game.challenge and game.secret):
        return None
    if game.challenge.kind in (Kind.DUEL, Kind.RACE):
        # These end as soon as everyone has finished, and their own text says who has not.
        return None
    when = moment(game.challenge.ends_at)
    if game.kind.is_puzzle:
        return "-# " + _("The solution opens {when}.", when=when)
    return "-# " + _("Review and replay open {when}.", when=when)


def ending_rows(game: Game | Snapshot, ranked_buttons: list[Button]) -> list[list[Button]]:
    """Whatever deals or posts is in the bottom row, the only one where no game can end."""
    game = snapshot_of(game)
    buttons = [*(ranked_buttons if game.challenge else [_onward(game)]), *_looking_back(game)]
    looking = [each for each in buttons if each.action.split(ID_SEPARATOR)[0] in _LOOKING]
    return [row for row in (looking, [each for each in buttons if each not in looking]) if row]


def _looking_back(game: Snapshot) -> list[Button]:
    if Action.RETRY not in game.actions:
        return []
    if game.kind.is_puzzle:
        solution = Button(_("Solution"), action("solution-of", game.code))
        again = Button(_("Try again"), action("deal", game.code))
        looking = [*show_me_button(game), solution]
        return looking if game.outcome is Outcome.WON else [again, *looking]
    return [
        Button(_("Play this deal"), action("deal", game.code)),
        Button(pgettext("button: analyse a finished game", "Review"), on(game, "review")),
        Button(pgettext("button: film of a finished game", "Replay"), on(game, "replay")),
        *([undo_button(game)] if Action.UNDO in game.actions else []),
    ]


def _outcome(game: Snapshot) -> str:
    if game.outcome is Outcome.WON:
        return (
            _solved(game) if game.kind.is_puzzle else "🏆 " + _("**Won!** All 104 cards are home.")
        )
    why = _why_it_ended(game)
    return _("**Not solved.**") + " " + why.replace("**", "") if game.kind.is_puzzle else why


def _solved(game: Snapshot) -> str:
    headline = ngettext(
        "**Solved** in {n} move. Par is {par}.",
        "**Solved** in {n} moves. Par is {par}.",
        game.move_count,
        par=game.par or 0,
    )
    rest = _("The rest was plain, so it played itself. Par counts only the moves made by hand.")
    return lines(f"🧩 {headline}", f"-# {rest}" if len(game.last_turn) > 1 else None)


def _why_it_ended(game: Snapshot) -> str:
    if game.outcome is Outcome.LOST:
        return _("**That was the third slip.**") if game.kind.is_puzzle else no_way_forward()
    if game.outcome is Outcome.RESIGNED:
        return _("**Resigned.**")
    if game.challenge and game.challenge.state == State.CANCELLED:
        return _("**This competition was cancelled**, so the game has ended.")
    return _("**Time is up.** The game counts as it stands.")


def _main_idea(game: Snapshot) -> str:
    advice = game.advice and f"-# {game.advice}"
    if not game.idea:
        return advice
    # Translators: {idea} is like "Keep a card back".
    headline = _("The main idea: **{idea}**", idea=idea_name(game.idea))
    return lines(f"🎯 {headline}", advice)


def _run_so_far(game: Snapshot) -> str | None:
    if game.kind is not GameKind.RUN_PUZZLE:
        return None
    number = game.round or 0
    if game.outcome is Outcome.WON:
        return ngettext("{n} puzzle solved in this run.", "{n} puzzles solved in this run.", number)
    return ngettext(
        "The run is over, with {n} puzzle solved.",
        "The run is over, with {n} puzzles solved.",
        number - 1,
    )


def _onward(game: Snapshot) -> Button:
    """The difficulty is named only if the player chose it; otherwise it follows their results."""
    rules, private = game.view.rules, int(game.private)
    difficulty = game.difficulty if game.chose_difficulty else ""
    if game.kind is GameKind.RUN_PUZZLE and game.outcome is Outcome.WON:
        return main_button(_("Next puzzle"), on(game, "run-on"))
    if game.kind is GameKind.RUN_PUZZLE:
        return main_button(_("New run"), action("run", rules.game, private))
    if game.practising:
        following = action("practise", game.practising, rules.game, difficulty, private)
        return main_button(_("Next puzzle"), following)
    if game.kind.is_puzzle:
        return main_button(_("Next puzzle"), action("puzzle", rules.game, difficulty, private))
    return main_button(_("Play again"), action("new", rules.key, difficulty, private))
