"""The dailies' Play buttons, a day's tables, and the archive."""

from functools import partial

from bot.analysis.difficulty import difficulty_name
from bot.chat.markup import lines
from bot.chat.screen import Button, Menu, Option, Screen, action, main_button
from bot.chat.screens.tables import (
    daily_score,
    game_name,
    page_lines,
    page_number,
    paging_buttons,
    scoring_button,
)
from bot.engine.rules import rules_from_key
from bot.language import _, format_date, ngettext, pgettext
from bot.services.league.dailies import DayPage, PastDaily, game_of
from bot.services.league.daily_days import day_of
from bot.services.league.points import made_a_move
from bot.services.playing.game import Outcome
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge


def daily_name(daily: Challenge) -> str:
    """`Puzzle`, or the name of the deal's game."""
    return game_name(game_of(daily))


def play_buttons(dailies: list[Challenge]) -> list[Button]:
    return [main_button(play_label(daily), action("daily", game_of(daily))) for daily in dailies]


def day_page_screen(shown: DayPage) -> Screen:
    """A private page of one daily's table, with a button for each other daily of that day."""
    daily, page = shown.daily, shown.page
    text = lines(
        f"**{_full_name(daily)}**",
        f"-# {_date(daily)} · {_played(shown)}",
        page_lines(page, daily_score),
        page_number(page),
    )
    tabs = [
        Button(daily_name(each), action("day-page", each.day, game_of(each)), enabled=each != daily)
        for each in shown.dailies
    ]
    turn_to = partial(action, "day-page", daily.day, game_of(daily))
    more = [
        *paging_buttons(page.number, page.pages, turn_to),
        _leaderboard_button(),
        scoring_button(),
    ]
    return Screen(text, [tabs, more])


def grace_screen(unfinished: Challenge, game: str) -> Screen:
    """Follows yesterday's board when `/daily` resumes it. `game` is what the player asked for."""
    text = _(
        "That is yesterday's daily, which you can finish until {time}. Today's is ready too.",
        time=f"<t:{unfinished.ends_at}:t>",
    )
    return Screen(text, [[Button(_("Open today's"), action("new-day", game))]])


def archive_screen(dailies: list[PastDaily], page: int, older: bool) -> Screen:
    if not dailies:
        play = main_button(_("Play today's"), action("daily"))
        return Screen(_("No daily has ended yet. Past days will be listed here."), [[play]])
    options = [
        Option(_full_name(past.challenge), str(past.challenge.id), _summary(past))
        for past in dailies
    ]
    paging = [
        Button(pgettext("dailies", "Newer"), action("archive", page - 1), enabled=page > 0),
        Button(pgettext("dailies", "Older"), action("archive", page + 1), enabled=older),
    ]
    text = lines(
        f"**{_('Past dailies')}**", _("Pick one to practise it, unranked, or to see its solution.")
    )
    return Screen(text, [Menu(_("Pick a daily"), action("past", page), options), paging])


def past_daily_screen(past: PastDaily, page: int, in_server: bool = True) -> Screen:
    daily = past.challenge
    buttons = [
        main_button(_("Practise"), action("deal", past.deal_code)),
        Button(_("Solution"), action("solution-of", past.deal_code)),
    ]
    if past.played:
        buttons.append(Button(_("My game"), action("open", past.played.id)))
    around = [table_button(daily)] if in_server else []
    around.append(Button(pgettext("to the previous screen", "Back"), action("archive", page)))
    code = past.deal_code
    named = _("puzzle {code}", code=code) if daily.puzzle else _("deal {code}", code=code)
    return Screen(f"**{_full_name(daily)}**\n{_summary(past)} · {named}", [buttons, around])


def table_button(daily: Challenge) -> Button:
    return Button(pgettext("list of places", "Table"), action("day", daily.day, game_of(daily)))


def _leaderboard_button() -> Button:
    return Button(_("Leaderboard"), action("ranks"))


def play_label(daily: Challenge) -> str:
    return _("Play the puzzle") if daily.puzzle else _("Play {game}", game=daily_name(daily))


def _full_name(daily: Challenge) -> str:
    return f"{challenge_title(daily)} · {rules_from_key(daily.rules).title}"


def _date(daily: Challenge) -> str:
    return format_date(day_of(daily), "EEE d MMM y")


def _played(shown: DayPage) -> str:
    played = ngettext("{n} played", "{n} played", shown.played)
    if shown.daily.puzzle:
        return f"{played} · {ngettext('{n} solved', '{n} solved', shown.won)}"
    return f"{played} · {ngettext('{n} won', '{n} won', shown.won)}"


def _summary(past: PastDaily) -> str:
    daily, row = past.challenge, past.played
    if not row or not made_a_move(row):
        result = _("not played")
    elif not daily.puzzle:
        result = ngettext("you got {n} home", "you got {n} home", row.home)
    else:
        result = _("you solved it") if row.status == Outcome.WON else _("you did not solve it")
    return f"{_date(daily)}, {difficulty_name(daily.difficulty)}, {result}"
