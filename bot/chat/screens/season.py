"""A season's table with the asker's calendar, and the announcement of its end."""

from datetime import date
from functools import partial

from bot.chat.markup import lines, shown_name
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.tables import (
    page_lines,
    page_number,
    paging_buttons,
    podium,
    points_score,
    points_text,
    scoring_button,
    standing_lines,
)
from bot.language import _, format_date, listed, ngettext, number, ordinal
from bot.present.screen import Picture
from bot.render.calendar import calendar_picture
from bot.services.calendar import month_key
from bot.services.league.leaderboards import PAGE_SIZE
from bot.services.league.seasons import OwnMonth, Season
from bot.storage.standings import Standing

CHAMPIONS_NAMED = 5


def month_name(month: date) -> str:
    return format_date(month, "LLLL y")


def season_screen(season: Season, own: OwnMonth) -> Screen:
    """A private message."""
    page, at = season.page, season.months.index(season.month)
    state = _("final") if season.final else _time_left(own)
    text = lines(
        " · ".join(filter(None, [f"🏆 **{_title(season.month)}**", state, page_number(page)])),
        _champions(season.champions) if season.final else _own_place(season),
        page_lines(page, points_score),
    )
    neighbours = [*season.months[:at][-1:], *season.months[at + 1 :][:1]]
    browse = [Button(month_name(each), _turn_to(each, 0)) for each in neighbours]
    if season.month == season.months[-1]:
        browse.append(_play_button())
    paging = paging_buttons(page.number, page.pages, partial(_turn_to, season.month))
    return Screen(text, [[*paging, scoring_button()], browse], _calendar(own))


def own_month_screen(own: OwnMonth) -> Screen:
    """What `/season` shows outside a server, where there is no table."""
    heading = [f"🏆 **{_title(own.month)}**", points_text(own.total)]
    text = lines(
        " · ".join([*heading, _time_left(own)] if own.days_left else heading),
        _("Each server has its own table. Use `/daily` in a server, and your points count there."),
    )
    return Screen(text, [[_play_button(), scoring_button()]], _calendar(own))


def season_end_screen(month: date, top: list[Standing]) -> Screen:
    """A public message. `top` is the start of the table, with every tie for its third place."""
    text = lines(
        f"## 🏆 {_('The {month} season is over', month=month_name(month))}",
        _champions([each for each in top if each.place == 1 and each.points]),
        standing_lines(top[:PAGE_SIZE], None, points_score),
        f"-# {_('A new season has begun, and everyone starts from 0.')}",
    )
    table = Button(_("Full table"), action("season", month_key(month)))
    picture = podium(_title(month), [(_("Final standings"), top)], points_score)
    return Screen(text, [[table, _play_button()]], picture)


def _title(month: date) -> str:
    # Translators: the month is like "March 2027".
    return _("{month} season", month=month_name(month))


def _turn_to(month: date, page: int) -> str:
    return action("season-page", month_key(month), page)


def _play_button() -> Button:
    return main_button(_("Play the daily"), action("daily"))


def _time_left(own: OwnMonth) -> str:
    if own.days_left > 1:
        return ngettext("{n} day left", "{n} days left", own.days_left)
    return _("last day") if own.days_left else _("the last games are being finished")


def _champions(champions: list[Standing]) -> str | None:
    names = [f"**{shown_name(each.name)}**" for each in champions[:CHAMPIONS_NAMED]]
    if others := len(champions) - len(names):
        names.append(ngettext("{n} other", "{n} others", others))
    if len(names) > 1:
        return f"👑 {_('{names} share the title.', names=listed(names))}"
    return f"👑 {_('{name} is the champion.', name=names[0])}" if names else None


def _own_place(season: Season) -> str | None:
    own, rival = season.page.own, season.rival
    if own is None:
        return None
    if rival is None or rival.points == own.points:
        return _("You are **{place}**.", place=ordinal(own.place))
    fields = {"place": ordinal(own.place), "name": shown_name(rival.name)}
    if rival.points < own.points:
        return ngettext(
            "You are **{place}**, {n} point ahead of {name}.",
            "You are **{place}**, {n} points ahead of {name}.",
            own.points - rival.points,
            **fields,
        )
    return ngettext(
        "You are **{place}**, {n} point behind {name}.",
        "You are **{place}**, {n} points behind {name}.",
        rival.points - own.points,
        **fields,
    )


def _calendar(own: OwnMonth) -> Picture:
    title = _("Your {month}", month=month_name(own.month))
    draw = partial(calendar_picture, title, own.month, own.points, own.counted, own.won, own.today)
    days = [f"{format_date(day, 'd MMM')}: {number(amount)}" for day, amount in own.points.items()]
    words = _("Your points by day: {days}.", days="; ".join(days))
    words = words if days else _("You have no points in this month.")
    return Picture(draw, words, lambda: words, "calendar.png")
