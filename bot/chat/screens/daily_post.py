"""A server's daily post. It is public, and shows no card or move of a daily that is still open."""

from collections.abc import Sequence

from bot.analysis.difficulty import difficulty_name
from bot.chat.markup import lines, shown_name
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.daily import play_buttons
from bot.chat.screens.tables import standing_lines
from bot.language import _, listed, ngettext, number, ordinal, pgettext
from bot.present.scores import against_par, daily_score, podium, top_places
from bot.present.screen import Picture
from bot.present.share import trail_squares
from bot.present.tables import daily_name
from bot.services.calendar import month_key
from bot.services.league.dailies import DayCount, Recap
from bot.services.league.daily_days import day_of
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge
from bot.storage.daily_results import Finisher
from bot.storage.standings import Standing

MOST_NAMED = 3
# More would take a third line on a phone.
_SQUARES_SHOWN = 20


def daily_post(
    recap: Recap,
    leaders: Sequence[Standing] = (),
    role_id: int | None = None,
    closed: bool = False,
    finishers: Sequence[Finisher] = (),
    first: bool = False,
) -> Screen:
    """`leaders` are the season's, and `role_id` is pinged. Once `closed`, no game can be begun.

    `finishers` are the first in the puzzle's table. A server's `first` post explains the game.
    """
    # The puzzle comes first, and a deal's title names the whole day.
    deal, days = recap.today[-1], recap.streak.current
    streak = ngettext("Server streak: {n} day", "Server streak: {n} days", days)
    ending = [f"🔥 {streak}"] if days else []
    ending += [f"<@&{role_id}>"] if role_id else []
    # A podium for each of yesterday's dailies would push today's off a phone's screen.
    played = sorted((each for each in recap.yesterday if each[1]), key=lambda each: -len(each[1]))
    text = lines(
        f"## {challenge_title(deal)} · {difficulty_name(deal.difficulty)}",
        _introduction() if first else None,
        lines(*(_progress(count, finishers) for count in recap.counts if count.played))
        or _no_results(closed),
        f"-# {_('This day is over.') if closed else _deadline(deal)}",
        _leaders(leaders),
        " · ".join(ending),
        *(f"-# {_winners(daily, table)}" for daily, table in played[1:]),
    )
    play = play_buttons(recap.today)
    if closed:
        table = Button(_("This day's table"), action("day", deal.day))
        play = [main_button(_("Play today's daily"), action("daily")), table]
    tables = [
        Button(_("Leaderboard"), action("ranks")),
        Button(pgettext("a month's table", "Season"), action("season", month_key(day_of(deal)))),
    ]
    rows = [play, tables, _yesterdays_buttons(recap, closed)]
    picture = _podium(*played[0]) if played else None
    return Screen(text, rows, picture, role_pings=(role_id,) if role_id else ())


def _introduction() -> str:
    return _(
        "Two-deck solitaire, played with buttons: send all 104 cards home, from Ace up to King. "
        "Each day has a short puzzle and two whole deals, the same for everyone. Results earn "
        "points, and each month has a champion."
    )


def _no_results(closed: bool) -> str:
    if closed:
        return _("Nobody played.")
    return "🧩 " + _("First place is still open, and the puzzle takes a few minutes.")


def _progress(count: DayCount, finishers: Sequence[Finisher]) -> str:
    daily, played, solved, best = count
    parts = [ngettext("{n} played", "{n} played", played)]
    if daily.puzzle:
        parts.append(ngettext("{n} solved", "{n} solved", solved))
    else:
        parts.append(ngettext("{n} won", "{n} won", solved))
    if best is not None:
        # Translators: the score is like "2 under par" or "at par".
        parts.append(_("best {score}", score=against_par(best)))
    summary = f"**{daily_name(daily)}** · {', '.join(parts)}"
    if not daily.puzzle:
        return f"🃏 {summary}"
    others = played - len(finishers) if finishers else 0
    more = ngettext("and {n} other", "and {n} others", others)
    return lines(f"🧩 {summary}", *map(_finisher, finishers), f"-# {more}" if others > 0 else None)


def _finisher(finisher: Finisher) -> str:
    row = f"-# **{shown_name(finisher.name)}** {trail_squares(finisher.trail, _SQUARES_SHOWN)}"
    return row if finisher.won else f"{row} · {pgettext('a puzzle', 'not solved')}"


def _deadline(daily: Challenge) -> str:
    return _(
        "One try at each. They close {when}; a game under way gets until {time}.",
        when=f"<t:{daily.closes_at}:R>",
        time=f"<t:{daily.ends_at}:t>",
    )


def _leaders(leaders: Sequence[Standing]) -> str | None:
    rows = [
        f"{ordinal(each.place)} **{shown_name(each.name)}** ({number(each.points)})"
        for each in leaders[:MOST_NAMED]
    ]
    if leaders[MOST_NAMED:]:
        rows.append(_("more are tied"))
    # Translators: the leaders of this month's table, like "1st NAME (800) · 2nd NAME (450)".
    return "🏆 " + _("Season points: {leaders}", leaders=" · ".join(rows)) if rows else None


def _winners(daily: Challenge, table: list[Standing]) -> str:
    first = [each for each in table if each.place == 1]
    names = [shown_name(each.name) for each in first[:MOST_NAMED]]
    if others := len(first) - len(names):
        names.append(ngettext("{n} other", "{n} others", others))
    fields = {"daily": _numbered(daily), "names": listed(names)}
    if first[0].wins:
        return "👑 " + _("First in {daily}: {names}", **fields)
    # Translators: nobody won this daily, and these players came nearest.
    return _("Furthest in {daily}: {names}", **fields)


def _numbered(daily: Challenge) -> str:
    return f"{daily_name(daily)} #{daily.number}"


def _yesterdays_buttons(recap: Recap, closed: bool) -> list[Button]:
    played = [daily for daily, table in recap.yesterday if table]
    if not played:
        return []
    day, nth = played[0].day, played[0].number
    # On a post that is old, "yesterday" would name the wrong day.
    table = _("Table of #{number}", number=nth) if closed else _("Yesterday's table")
    buttons = [Button(table, action("day", day))]
    if recap.best:
        replay = _("Best game of #{number}", number=nth) if closed else _("Replay the best game")
        buttons.append(Button(replay, action("best-game", day)))
    return buttons


def _podium(daily: Challenge, table: list[Standing]) -> Picture:
    title = _("Results of {daily}", daily=challenge_title(daily))
    rows = standing_lines(top_places(table), None, daily_score)
    picture = podium(title, [(daily_name(daily), table)], daily_score, bool(table[0].wins))
    return picture._replace(words=lambda: f"**{title} · {daily_name(daily)}**\n{rows}")


def best_game_title(name: str, daily: Challenge) -> str:
    return _(
        "The best game of {daily}, by {name}", daily=challenge_title(daily), name=shown_name(name)
    )
