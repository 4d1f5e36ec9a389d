"""A server's daily post: an invitation to the puzzle, short enough for a phone's screen.

It is public. Of a day that is still open it shows the puzzle's start, and no move or deal.
"""

from collections.abc import Sequence

from bot.analysis.difficulty import difficulty_name
from bot.chat.drawing import button
from bot.chat.markup import lines, shown_name
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.board import table_picture
from bot.engine.rules import rules_from_key
from bot.engine.view import View
from bot.language import _, listed, ngettext, number, ordinal, pgettext
from bot.present.next_games import daily_choice
from bot.present.share import trail_squares
from bot.present.tables import daily_name
from bot.present.text import clipped
from bot.render.marks import Marks
from bot.render.text import rules_in_words
from bot.services.league.dailies import Recap
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge
from bot.storage.daily_results import PUZZLE, Finisher
from bot.storage.standings import Standing

# With more, a line would wrap on a phone.
_SQUARES_SHOWN, _NAME_LETTERS = 9, 16
_LEADERS_NAMED = 3


def daily_post(
    recap: Recap, start: View | None, leaders: Sequence[Standing], role_id: int | None, closed: bool
) -> Screen:
    """`start` is the puzzle's, if it is ready. `leaders` are the season's, and `role_id` is pinged.

    Once `closed`, no game of its day can be begun.
    """
    puzzle, *deals = recap.today
    rules, days = rules_from_key(puzzle.rules), recap.streak.current
    streak = ngettext("Server streak: {n} day", "Server streak: {n} days", days)
    until = _("One try each, until {time}.", time=f"<t:{puzzle.closes_at}:t>")
    ending = [_("This day is over.") if closed else until]
    ending += [f"🔥 {streak}"] if days else []
    ending += [f"<@&{role_id}>"] if role_id else []
    small_print = [
        *_progress(recap, closed),
        _leaders(leaders),
        recap.yesterday and _winners(recap.yesterday, recap.winners),
        " ".join(ending),
    ]
    # Translators: {game} is Alternations or Interchange. The rule for building follows.
    goal = _("**{game} puzzle:** send every card home.", game=rules.title)
    text = lines(
        # A deal's title names the whole day.
        f"## {challenge_title(recap.today[-1])} · {difficulty_name(puzzle.difficulty)}",
        f"🧩 {goal} {rules_in_words(rules)}",
        *(f"-# {each}" for each in small_print if each),
    )
    label = _("Play today's puzzle") if closed else _("Play the puzzle")
    ways_in = [main_button(label, action("daily", PUZZLE)), Button(_("New here? Learn"), "learn")]
    others = [button(daily_choice(each)) for each in deals if not closed]
    # A day's table leads on to the day before, the leaderboard and the season.
    rows = [
        ways_in,
        [*others, Button(pgettext("list of places", "Table"), action("day", puzzle.day))],
    ]
    picture = start and table_picture(start, Marks(open_table=True))._replace(name="puzzle.png")
    return Screen(text, rows, picture, role_pings=(role_id,) if role_id else ())


def best_game_title(name: str, daily: Challenge) -> str:
    return _(
        "The best game of {daily}, by {name}", daily=challenge_title(daily), name=shown_name(name)
    )


def _progress(recap: Recap, closed: bool) -> list[str]:
    puzzle, deals, rows = recap.puzzle, recap.deals, []
    if puzzle:
        played = ngettext("{n} played", "{n} played", len(puzzle))
        solved = ngettext("{n} solved", "{n} solved", sum(each.wins for each in puzzle))
        rows += [f"**{daily_name(recap.today[0])}** · {played}, {solved}"]
        rows += [_finisher(recap.first)] if recap.first else []
    elif not closed:
        rows.append(_("First place is still open, and the puzzle takes a few minutes."))
    if deals:
        played = ngettext("{n} played", "{n} played", len(deals))
        won = ngettext("{n} won", "{n} won", sum(each.wins for each in deals))
        rows.append(f"🃏 **{_('Whole deals')}** · {played}, {won}")
    return rows or [_("Nobody played.")]


def _finisher(finisher: Finisher) -> str:
    squares = trail_squares(finisher.trail, _SQUARES_SHOWN)
    how = squares if finisher.won else pgettext("a puzzle", "not solved")
    return f"**{_short(finisher.name)}** {how}"


def _leaders(leaders: Sequence[Standing]) -> str | None:
    rows = [
        f"{ordinal(each.place)} **{_short(each.name)}** ({number(each.points)})"
        for each in leaders[:_LEADERS_NAMED]
    ]
    if leaders[_LEADERS_NAMED:]:
        rows.append(_("more are tied"))
    # Translators: the leaders of this month's table, like "1st NAME (800) · 2nd NAME (450)".
    return "🏆 " + _("Season points: {leaders}", leaders=" · ".join(rows)) if rows else None


def _winners(daily: Challenge, first: list[Standing]) -> str:
    names = [_short(first[0].name)]
    if others := len(first) - 1:
        names.append(ngettext("{n} other", "{n} others", others))
    fields = {"daily": f"{daily_name(daily)} #{daily.number}", "names": listed(names)}
    if first[0].wins:
        return "👑 " + _("First in {daily}: {names}", **fields)
    # Translators: nobody won this daily, and these players came nearest.
    return _("Furthest in {daily}: {names}", **fields)


def _short(name: str) -> str:
    return shown_name(clipped(name, _NAME_LETTERS))
