"""A season's table, with the reader's calendar."""

from datetime import date
from functools import partial

from bot.language import _, format_date, ngettext, number, ordinal
from bot.present.medals import medal_name, progress_line
from bot.present.scores import points_score, points_text
from bot.present.screen import Choice, Picture, Screen
from bot.present.starts import Daily
from bot.present.tables import page_number, paged, scoring_choice
from bot.present.targets import Month, Number, Page, Reader
from bot.present.text import Line, Text, dotted, in_list, named, nphrase, phrase, strong
from bot.render.calendar import Medals, calendar_picture
from bot.services.calendar import month_key, month_start
from bot.services.league import seasons
from bot.services.league.medals import Medal
from bot.services.league.seasons import OwnMonth
from bot.storage.standings import Standing

CHAMPIONS_NAMED = 5


class Season(Page):
    """Outside a server there is no table, and only the calendar."""

    name = "season"
    month: Month = ""
    number: Number = 0

    async def screen(self, reader: Reader) -> Screen:
        service, visitor = reader.services.seasons, reader.visitor
        month = month_start(self.month) if self.month else None
        own = await service.own_month(visitor.id, visitor.guild_id, month)
        if not visitor.guild_id:
            return _own_month(own)
        season = await service.season(visitor.id, visitor.guild_id, own.month, self.number)
        page, months, at = season.page, season.months, season.months.index(season.month)
        shown = self.but(month=month_key(season.month))
        neighbours = [*months[:at][-1:], *months[at + 1 :][:1]]
        browse = [shown.tab(month_name(each), month=month_key(each)) for each in neighbours]
        if season.month == months[-1]:
            browse.append(play_choice())
        state = _("final") if season.final else _time_left(own)
        # The page's number is in the title, since a phone has no room for one more line.
        nth = page_number(page.number, page.pages)
        return paged(page._replace(pages=1), points_score, reader)._replace(
            title=dotted(strong(season_title(season.month)), state, nth, icon="🏆"),
            lines=[
                champions_line(season.champions) if season.final else _own_place(season),
                _medal(own),
            ],
            picture=_calendar(own),
            choices=[[*shown.paging(page.number, page.pages), scoring_choice()], browse],
        )


def month_name(month: date) -> str:
    return format_date(month, "LLLL y")


def season_title(month: date) -> str:
    # Translators: the month is like "March 2027".
    return _("{month} season", month=month_name(month))


def play_choice() -> Choice:
    return Choice(_("Play the daily"), Daily(), "main")


def champions_line(champions: list[Standing]) -> Line | None:
    names: list[Text] = [strong(named(each.name)) for each in champions[:CHAMPIONS_NAMED]]
    if others := len(champions) - len(names):
        names.append(ngettext("{n} other", "{n} others", others))
    if len(names) > 1:
        return phrase("{names} share the title.", names=in_list(names))._replace(icon="👑")
    return phrase("{name} is the champion.", name=names[0])._replace(icon="👑") if names else None


def _own_month(own: OwnMonth) -> Screen:
    state = _time_left(own) if own.days_left else None
    note = phrase(
        "Each server has its own table. Use `/daily` in a server, and your points count there."
    )
    return Screen(
        dotted(strong(season_title(own.month)), points_text(own.total), state, icon="🏆"),
        lines=[_medal(own), note],
        picture=_calendar(own),
        choices=[[play_choice(), scoring_choice()]],
    )


def _medal(own: OwnMonth) -> Line:
    return progress_line(own.medals, running=own.days_left > 0)._replace(tone="aside")


def _time_left(own: OwnMonth) -> str:
    if own.days_left > 1:
        return ngettext("{n} day left", "{n} days left", own.days_left)
    return _("last day") if own.days_left else _("the last games are being finished")


def _own_place(season: seasons.Season) -> Line | None:
    own, rival = season.page.own, season.rival
    if own is None:
        return None
    if rival is None or rival.points == own.points:
        return phrase("You are **{place}**.", place=ordinal(own.place))
    fields = {"place": ordinal(own.place), "name": named(rival.name)}
    if rival.points < own.points:
        return nphrase(
            "You are **{place}**, {n} point ahead of {name}.",
            "You are **{place}**, {n} points ahead of {name}.",
            own.points - rival.points,
            **fields,
        )
    return nphrase(
        "You are **{place}**, {n} point behind {name}.",
        "You are **{place}**, {n} points behind {name}.",
        rival.points - own.points,
        **fields,
    )


def _calendar(own: OwnMonth) -> Picture:
    title = _("Your {month}", month=month_name(own.month))
    medals = Medals(own.medals.points, [(medal_name(each), each) for each in Medal])
    marked = own.points, own.counted, own.won, own.today
    draw = partial(calendar_picture, title, own.month, medals, *marked)
    days = [f"{format_date(day, 'd MMM')}: {number(amount)}" for day, amount in own.points.items()]
    words = _("Your points by day: {days}.", days="; ".join(days))
    words = words if days else _("You have no points in this month.")
    return Picture(draw, words, lambda: words, "calendar.png")
