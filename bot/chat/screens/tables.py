"""Places and scores as lines of text and as a podium, and the leaderboard."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from bot.chat.markup import clipped, lines, shown_name
from bot.chat.screen import Button, Screen, action
from bot.engine.rules import VARIANTS
from bot.language import N_, _, ngettext, number, ordinal, pgettext
from bot.present.screen import Picture
from bot.render.results import Entry, podium_picture
from bot.render.text import ALT_TEXT_LIMIT
from bot.services.league import points
from bot.services.league.leaderboards import Absence, Page
from bot.storage.daily_results import PUZZLE
from bot.storage.standings import Standing
from bot.storage.totals import Ranking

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


def game_name(game: str) -> str:
    """The name of a daily's game, or of the puzzle."""
    return pgettext("a kind of daily", "Puzzle") if game == PUZZLE else VARIANTS[game].title


def points_text(amount: int) -> str:
    return ngettext("{n} point", "{n} points", amount)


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
    moves = ngettext("{n} move", "{n} moves", standing.moves)
    if not standing.puzzle:
        return [ngettext("{n} home", "{n} home", standing.home), moves]
    solved = ngettext("{n} solved", "{n} solved", standing.solved)
    # Translators: cards sent home in puzzles that were not solved.
    sent_home = ngettext("{n} sent home", "{n} sent home", standing.home)
    if not standing.solved:
        return [solved, sent_home]
    return [solved, slips_text(standing.slips), moves, *([sent_home] if standing.home else [])]


def daily_score(standing: Standing) -> list[str]:
    """How one daily went, with its points."""
    if not standing.puzzle:
        how = game_score(standing)
    elif standing.solved:
        how = [slips_text(standing.slips), ngettext("{n} move", "{n} moves", standing.moves)]
    else:
        how = [pgettext("a puzzle", "not solved")]
    return [*how, points_text(standing.points)]


def points_score(standing: Standing) -> list[str]:
    return [points_text(standing.points), ngettext("{n} win", "{n} wins", standing.wins)]


def standing_line(standing: Standing, own: bool = False, score: Score = game_score) -> str:
    """`own` marks the row as the reader's, so it suits only a private message."""
    name = shown_name(standing.name)
    name = _("{name} (you)", name=name) if own else name
    return " · ".join([f"**{ordinal(standing.place)}** {name}", *score(standing)])


def standing_lines(
    shown: Sequence[Standing], own: Standing | None, score: Score = game_score
) -> str:
    """`own` is marked as the reader's, and is added beneath if it is not among them."""
    rows = [*shown, own] if own and own not in shown else shown
    return lines(*(standing_line(each, each == own, score) for each in rows))


def absence_text(absence: Absence | None) -> str | None:
    return _(_ABSENCES[absence]) if absence else None


def page_lines(page: Page, score: Score, private: bool = True) -> str:
    """A page's rows and the asker's own. Only a private message says "you"."""
    if private:
        rows = standing_lines(page.standings, page.own, score)
        note = absence_text(page.absence)
    else:
        beneath = [page.own] if page.own and page.own not in page.standings else []
        rows = standing_lines([*page.standings, *beneath], None, score)
        note = absence_text(page.absence) if page.absence is Absence.NOT_OPTED_IN else None
    return lines(rows or _("Nobody is on this board yet."), note)


def page_number(page: Page) -> str | None:
    if page.pages == 1:
        return None
    return _("Page {page} of {pages}", page=number(page.number + 1), pages=number(page.pages))


def paging_buttons(number: int, pages: int, turn_to: Callable[[int], str]) -> list[Button]:
    """Previous and Next, for a table of several pages. Pages are counted from 0."""
    if pages == 1:
        return []
    return [
        Button(pgettext("page", "Previous"), turn_to(number - 1), enabled=number > 0),
        Button(pgettext("page", "Next"), turn_to(number + 1), enabled=number + 1 < pages),
    ]


def points_rules() -> str:
    """The whole of the scoring, as a list."""
    rules = (
        _(
            "**A puzzle solved** is {points} points at par, the fewest moves possible. Each slip "
            "costs {slip}, and each extra move {move}.",
            points=points.WIN_AT_PAR,
            slip=points.PER_SLIP,
            move=points.PER_PUZZLE_MOVE,
        ),
        _(
            "**A deal won** is {points} points at par, the length of my own solution. Each move "
            "fewer adds 1, and each extra move costs 1, down to {least}.",
            points=points.WIN_AT_PAR,
            least=points.LEAST_WIN,
        ),
        _("**A loss** is up to {most} points, by how far it got.", most=points.BEST_LOSS),
        _(
            "A day is its puzzle plus its better deal. A week counts its best {week} days, a "
            "month its best {month}.",
            **points.BEST_DAYS,
        ),
        _("Only dailies earn points. There is no clock, and ties share a place."),
    )
    return lines(*(f"- {rule}" for rule in rules))


def scoring_button() -> Button:
    # Translators: a button that explains how points are earned.
    return Button(_("Scoring"), action("scoring"))


def top_places(table: Sequence[Standing], most: int = 2 * PODIUM) -> list[Standing]:
    """The first three places with their ties, up to `most` rows."""
    return [standing for standing in table if standing.place <= PODIUM][:most]


def podium(
    title: str,
    boards: Sequence[tuple[str, Sequence[Standing]]],
    score: Score = game_score,
    crowned: bool = True,
) -> Picture:
    """A podium for each heading and its table. Everyone who ties for third is on it.

    `crowned` is False where first place is no win.
    """
    tops = [(heading, _entries(table, score, crowned)) for heading, table in boards]
    in_words = (
        f"{heading}: {', '.join(f'{ordinal(each.place)} {each.name}' for each in top)}."
        if top
        else _("{heading}: nobody.", heading=heading)
        for heading, top in tops
    )
    alt = clipped(" ".join([f"{title}.", *in_words]), ALT_TEXT_LIMIT)
    return Picture(partial(podium_picture, title, tops), alt, name="podium.png")


def leaderboard_screen(
    page: Page,
    period: str,
    game: str,
    scope: str,
    listed: bool = True,
    by: Ranking = Ranking.POINTS,
    private: bool = True,
) -> Screen:
    """`game` is empty for every daily. `listed` is not used: the page says why one is absent."""
    by_cards = by is Ranking.CARDS
    headings, labels = _period_names()
    where = _("This server") if scope == "server" else pgettext("leaderboard", "Global")
    what = game_name(game) if game else _("both games") if by_cards else _("all dailies")
    text = lines(
        f"🏅 **{headings[period]}** · {where} · {what}",
        page_lines(page, game_score if by_cards else points_score, private),
        page_number(page),
        f"-# {_('Dailies only, added up.')} {_(SCORING)}" if by_cards else None,
    )

    def turn_to(period: str, number: int, *tag: str) -> str:
        return action("ranking", by, period, game, scope, number, *tag)

    # The tag keeps the id of the current period's button apart from that of Previous.
    periods = [
        Button(label, turn_to(each, 0, "period"), enabled=each != period)
        for each, label in labels.items()
    ]
    more = paging_buttons(page.number, page.pages, partial(turn_to, period))
    if not private:
        more.append(Button(_("My place"), action("my-place", by, period, game, scope)))
    play = Button(_("Play the daily"), action("daily", game))
    return Screen(text, [periods, more, [play] if by_cards else [play, scoring_button()]])


def _period_names() -> tuple[dict[str, str], dict[str, str]]:
    """Each period's heading, and the label of its button."""
    today, all_time = pgettext("leaderboard", "Today"), pgettext("leaderboard", "All time")
    week, month = pgettext("leaderboard", "Week"), pgettext("leaderboard", "Month")
    return (
        {"today": today, "week": _("This week"), "month": _("This month"), "all": all_time},
        {"today": today, "week": week, "month": month, "all": all_time},
    )


def _entries(table: Sequence[Standing], score: Score, crowned: bool) -> list[Entry]:
    sharing = Counter(standing.place for standing in table)
    entries = []
    for each in top_places(table, len(table)):
        first, *rest = score(each)
        worded = first, " · ".join(rest[:2] if each.puzzle else rest[:1])
        figures = each.home, each.moves, each.username, worded, sharing[each.place], crowned
        entries.append(Entry(each.place, each.name, *figures))
    return entries
