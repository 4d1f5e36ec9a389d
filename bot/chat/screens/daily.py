"""Yesterday's daily, and the archive."""

from bot.analysis.difficulty import difficulty_name
from bot.chat.drawing import button
from bot.chat.markup import lines
from bot.chat.screen import Button, Menu, Option, Screen, action, main_button
from bot.language import _, ngettext, pgettext
from bot.present.day_table import table_choice
from bot.present.tables import date_of, full_name
from bot.services.league.dailies import PastDaily
from bot.services.league.points import made_a_move
from bot.services.playing.game import Outcome
from bot.storage.challenges import Challenge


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
        Option(full_name(past.challenge), str(past.challenge.id), _summary(past))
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
    around = [button(table_choice(daily))] if in_server else []
    around.append(Button(pgettext("to the previous screen", "Back"), action("archive", page)))
    code = past.deal_code
    named = _("puzzle {code}", code=code) if daily.puzzle else _("deal {code}", code=code)
    return Screen(f"**{full_name(daily)}**\n{_summary(past)} · {named}", [buttons, around])


def _summary(past: PastDaily) -> str:
    daily, row = past.challenge, past.played
    if not row or not made_a_move(row):
        result = _("not played")
    elif not daily.puzzle:
        result = ngettext("you got {n} home", "you got {n} home", row.home)
    else:
        result = _("you solved it") if row.status == Outcome.WON else _("you did not solve it")
    return f"{date_of(daily)}, {difficulty_name(daily.difficulty)}, {result}"
