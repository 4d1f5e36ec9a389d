"""One result, as an admin judges it. These screens are private."""

from datetime import date

from bot.chat.markup import lines, plain, shown_name
from bot.chat.screen import Download, Screen
from bot.chat.screens.admin import result_name
from bot.language import _, ngettext
from bot.present.season import month_name
from bot.services.calendar import HOUR, MINUTE
from bot.storage.effort import Effort
from bot.storage.results import Result


def record_screen(result: Result, effort: Effort, record: str | None) -> Screen:
    """`record` holds the moves, and is None while they are secret."""
    presses = ngettext("{n} press", "{n} presses", effort.presses)
    text = lines(
        plain(result_name(result)),
        f"⏱️ {_duration(effort.seconds)} · {presses}" if effort.seconds is not None else presses,
        _typing(effort),
        None if record else "-# " + _("The moves stay secret until the challenge has ended."),
    )
    return Screen(text, download=Download("result.txt", record.encode()) if record else None)


def ruling_screen(name: str, result: Result, void: bool, ended_season: date | None) -> Screen:
    """`ended_season` is the result's, if the ruling has come too late for it."""
    names = {"name": shown_name(name), "result": plain(result_name(result))}
    if not ended_season:
        return Screen(
            _("{name}'s {result} no longer counts in this server.", **names)
            if void
            else _("{name}'s {result} counts again in this server.", **names)
        )
    final = _(
        "The {month} season has ended, so its table and champion stay as they are.",
        month=month_name(ended_season),
    )
    news = (
        _("{name}'s {result} is off that day's table and the leaderboards.", **names)
        if void
        else _("{name}'s {result} is back on that day's table and the leaderboards.", **names)
    )
    return Screen(lines(news, final))


def _duration(seconds: int) -> str:
    time = f"{seconds // HOUR}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}"
    # Translators: how long a game took. The time is like 0:02:15.
    return _("{time} from opening it to the last press", time=time)


def _typing(effort: Effort) -> str | None:
    if effort.longest_batch is None:
        return None
    if effort.typed_in_one_batch:
        return "⌨️ " + _("It was typed in one batch.")
    if effort.longest_batch < 2:
        return _("No batch of moves was typed.")
    return "⌨️ " + ngettext(
        "The longest typed batch played {n} move.",
        "The longest typed batch played {n} moves.",
        effort.longest_batch,
    )
