"""A player's titles: the first few for `/stats`, and pages of them all."""

from functools import partial

from bot.chat.markup import lines, shown_name
from bot.chat.screen import Button, Screen, action
from bot.chat.screens.tables import paging_buttons
from bot.language import _, format_date, ngettext
from bot.services.league.leaderboards import PAGE_SIZE, page_within
from bot.services.league.stats import Stats

TITLES_NAMED = 3


def titles_line(stats: Stats) -> str | None:
    titles = _titles(stats)
    named = ", ".join(titles[:TITLES_NAMED])
    line = ngettext("{n} title: {titles}", "{n} titles: {titles}", len(titles), titles=named)
    others = ngettext(
        "{n} title in another server", "{n} titles in other servers", stats.other_titles
    )
    parts = [line] * bool(titles) + [others] * bool(stats.other_titles)
    return f"🏆 {' · '.join(parts)}" if parts else None


def titles_buttons(stats: Stats, player_id: int) -> list[Button]:
    """The way to the titles that `titles_line` leaves out, if there are any."""
    more = player_id and _titles(stats)[TITLES_NAMED:]
    return [Button(_("All titles"), action("titles", player_id))] if more else []


def titles_screen(name: str, player_id: int, stats: Stats, page: int) -> Screen:
    titles = _titles(stats)
    page, pages = page_within(page, len(titles))
    text = lines(
        f"🏆 **{shown_name(name)}** · {ngettext('{n} title', '{n} titles', len(titles))}",
        *(f"- {title}" for title in titles[page * PAGE_SIZE :][:PAGE_SIZE]),
        _("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None,
    )
    return Screen(text, [paging_buttons(page, pages, partial(action, "titles-page", player_id))])


def _titles(stats: Stats) -> list[str]:
    # Translators: a title. The month is like "March 2027".
    months = [_("{month} champion", month=format_date(each, "LLLL y")) for each in stats.seasons]
    return [*months, *map(shown_name, stats.titles)]
