"""Results in words, as rows of a table and as a podium."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.engine.rules import VARIANTS
from bot.language import N_, _, ngettext, ordinal, pgettext
from bot.present.screen import Picture, Row
from bot.present.text import Line, clipped, phrase
from bot.render.podium import Entry
from bot.render.results import podium_picture
from bot.render.text import ALT_TEXT_LIMIT
from bot.services.challenges.race import Progress, Racer
from bot.services.league.leaderboards import Absence
from bot.storage.daily_results import PUZZLE
from bot.storage.standings import Standing

PODIUM = 3
SCORING = N_("Most cards home, then fewest moves; ties share a place.")
_ABSENCES = {
    Absence.NOT_PLAYED: N_("You have no finished daily here yet."),
    Absence.NOT_OPTED_IN: N_(
        "Global boards list only those who opt in: `/settings global_boards:True`."
    ),
    Absence.NOT_JOINED: N_(
        "You have played elsewhere. Use `/daily` in this server, and your results count here too."
    ),
    Absence.HIDDEN: N_("An admin has left you off this server's tables."),
    Absence.VOIDED: N_("An admin has voided your result in this server."),
}

Score = Callable[[Standing], list[str]]
"""Words a standing's score as short parts, the most important first."""
_SQUARES = {
    Progress.SOLVED: "🟩",
    Progress.FAILED: "❌",
    Progress.PLAYING: "🔹",
    Progress.AHEAD: "⬜",
}


def game_name(game: str) -> str:
    """The name of a daily's game, or of the puzzle."""
    return pgettext("a kind of daily", "Puzzle") if game == PUZZLE else VARIANTS[game].title


def points_text(amount: int) -> str:
    return ngettext("{n} point", "{n} points", amount)


def moves_text(moves: int) -> str:
    return ngettext("{n} move", "{n} moves", moves)


def slips_text(slips: int) -> str:
    return ngettext("{n} slip", "{n} slips", slips) if slips else _("no slips")


def against_par(moves_over: int) -> str:
    """`2 under par`, `at par` or `5 over par`."""
    if moves_over < 0:
        # Translators: fewer moves than par, which is the length of the bot's own solution.
        return ngettext("{n} under par", "{n} under par", -moves_over)
    return ngettext("{n} over par", "{n} over par", moves_over) if moves_over else _("at par")


def game_score(standing: Standing) -> list[str]:
    """How the deals or the puzzles of one challenge went."""
    if not standing.puzzle:
        return [ngettext("{n} home", "{n} home", standing.home), moves_text(standing.moves)]
    solved = ngettext("{n} solved", "{n} solved", standing.solved)
    # Translators: cards sent home in puzzles that were not solved.
    sent_home = ngettext("{n} sent home", "{n} sent home", standing.home)
    if not standing.solved:
        return [solved, sent_home]
    in_those = [slips_text(standing.solved_slips), moves_text(standing.solved_moves)]
    return [solved, *in_those, *([sent_home] if standing.home else [])]


def daily_score(standing: Standing) -> list[str]:
    """How one daily went, with its points."""
    if not standing.puzzle:
        how = game_score(standing)
    elif standing.solved:
        how = [slips_text(standing.slips), moves_text(standing.moves)]
    else:
        how = [pgettext("a puzzle", "not solved")]
    return [*how, points_text(standing.points)]


def points_score(standing: Standing) -> list[str]:
    return [points_text(standing.points), ngettext("{n} win", "{n} wins", standing.wins)]


def rows_of(shown: Sequence[Standing], own: Standing | None, score: Score) -> list[Row]:
    """`own` is marked as the reader's, and is added beneath if it is not among them."""
    rows = [*shown, own] if own and own not in shown else shown
    return [Row(ordinal(each.place), each.name, score(each), each == own) for each in rows]


def absence_text(absence: Absence | None) -> Line | None:
    return phrase(_ABSENCES[absence]) if absence else None


def top_places(table: Sequence[Standing], most: int = 2 * PODIUM) -> list[Standing]:
    """The first three places with their ties, up to `most` rows."""
    return [standing for standing in table if standing.place <= PODIUM][:most]


def podium(
    title: str, heading: str, table: Sequence[Standing], score: Score = game_score
) -> Picture:
    """Everyone who ties for third is on it."""
    top = []
    for each in table:
        if each.place <= PODIUM:
            first, *rest = score(each)
            worded = first, " · ".join(rest[:2] if each.puzzle else rest[:1])
            top.append(Entry(each.place, each.name, worded, each.username))
    names = ", ".join(f"{ordinal(each.place)} {each.name}" for each in top)
    alt = clipped(f"{title}. {heading}: {names}.", ALT_TEXT_LIMIT)
    return Picture(partial(podium_picture, title, heading, top), alt, name="podium.png")


def race_time(tenths: int) -> str:
    """`1:05.3`"""
    minutes, rest = divmod(tenths, 600)
    return f"{minutes}:{rest // 10:02}.{rest % 10}"


def squares(racer: Racer) -> str:
    return "".join(_SQUARES[each] for each in racer.progress)
