"""What is said about a game in play: its figures, its notes, and the questions before a cost."""

from collections.abc import Sequence

from bot.analysis.difficulty import difficulty_name
from bot.analysis.hints import Hint
from bot.engine.endings import is_dead_end
from bot.engine.moves import DRAW
from bot.engine.wording import describe
from bot.language import _, ngettext
from bot.present.kinds import act, no_way_forward, words_of
from bot.present.screen import Choice, Screen
from bot.present.text import Line, Text, aside, line, phrase, sentence, strong, when
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.snapshot import SeenMove, Snapshot


def figures(game: Snapshot) -> list[str]:
    difficulty = difficulty_name(game.difficulty) if game.challenge else ""
    parts = [difficulty, game.rating_figure, _("assisted") if game.assisted else ""]
    return [*words_of(game).progress(), *filter(None, parts)]


def deadline(game: Snapshot) -> Line | None:
    """Said at the start of a ranked game, and in its last hour."""
    if game.challenge and not game.is_over and game.ends_soon:
        # Translators: {when} is like "in 20 minutes".
        return phrase("ends {when}", when=when(game.challenge.deadline))
    if game.challenge and not game.version:
        return phrase("finish by {when}", when=when(game.challenge.ends_at, "date"))
    return None


def slip_notice(game: Snapshot) -> Line | None:
    if not game.slip:
        return None
    move = describe(game.view, game.slip.move)
    headline = words_of(game).slip(move, game.slip.charged)
    return line(headline, sentence(game.slip.reason), icon="🟥")


def hint_lines(game: Snapshot, hint: Hint) -> list[Text]:
    """One hint follows another, so they must tell of an early Finish themselves."""
    advice = describe(game.view, hint.move) if hint.move else ""
    if hint.move == DRAW and game.only_draws_matter:
        advice = _("Keep drawing")
    hinted = line(strong(sentence(advice)), sentence(hint.reason), icon="💡")
    return [hinted, _as_good_as_won() if game.finishes_early else None]


def _as_good_as_won() -> Line:
    return line(_("This deal is as good as won. Finish plays the rest."), icon="🏁")


def news(game: Snapshot) -> list[Text]:
    """What the last action did to the game's standing and to its player's rating."""
    assisted = aside(_("This game now counts as assisted.")) if game.became_assisted else None
    counts = game.rating or game.will_be_rated
    return [assisted, line(game.rating_note, icon="📈") if counts else aside(game.rating_note)]


def dead_end(game: Snapshot) -> Screen | None:
    """A ranked result is final, so a dead end waits to be undone or accepted."""
    if game.is_over or game.kind is not GameKind.RANKED_DEAL or not is_dead_end(game.view):
        return None
    undo = Choice(_("Undo"), act(game, Action.UNDO), "main")
    accept = Choice(_("Accept the result"), act(game, Action.RESIGN))
    what_now = _("Undo to try another way, or accept the result, which is final.")
    return Screen(no_way_forward(), lines=[what_now], choices=[[undo, accept]])


def advice(game: Snapshot) -> list[Text]:
    """For a board that has nothing more pressing to say."""
    if game.finish_stopped:
        return [line(_("Finish stopped here, because the win is no longer sure."), icon="✋")]
    if game.newly_decided:
        return [_as_good_as_won()]
    words = words_of(game)
    return [None if game.version else aside(words.warning()), words.guidance()]


def question(game: Snapshot, action: Action) -> Line | None:
    """What to ask before `action`, if it ends the game or costs something."""
    rating = _("It scores 0 for the rating.") if game.will_be_rated else ""
    match action:
        case Action.RESIGN if dead_end(game):
            return phrase("**Accept the result?** There is no second try.")
        case Action.RESIGN:
            final = _("That is the result: there is no second try.") if game.challenge else ""
            return line(words_of(game).resign_question(), final, rating)
        case Action.RESTART if game.restart_is_help:
            return phrase("**Restart?** Cards have been seen, so the game will count as assisted.")
        case Action.RESTART:
            return phrase("**Restart?** Redo brings the moves back, until a new one is made.")
        case Action.HINT if rating:
            return line(strong(_("Take a hint?")), rating)
    return None


def turn_in_words(turn: Sequence[SeenMove]) -> str:
    """For a screen reader."""
    if not turn:
        return ""
    draws = sum(step.move == DRAW for step in turn)
    others = [describe(step.before, step.move) for step in turn if step.move != DRAW]
    if len(others) > 2:
        others = [others[0], ngettext("{n} more move", "{n} more moves", len(others) - 1)]
    moves, *parts = [ngettext("{n} draw", "{n} draws", draws)] * bool(draws) + others
    for part in parts:
        # Translators: each field is a move, or a count such as "3 draws".
        moves = _("{first}, then {next}", first=moves, next=part)
    return _("Last: {moves}.", moves=moves)
