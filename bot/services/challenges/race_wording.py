"""A race's table in words and squares, the same in every front end."""

from bot.language import ngettext, ordinal
from bot.services.challenges.race import Progress, Race, Racer

_SQUARES = {
    Progress.SOLVED: "🟩",
    Progress.FAILED: "❌",
    Progress.PLAYING: "🔹",
    Progress.AHEAD: "⬜",
}


def race_time(tenths: int) -> str:
    """`1:05.3`"""
    minutes, rest = divmod(tenths, 600)
    return f"{minutes}:{rest // 10:02}.{rest % 10}"


def squares(racer: Racer) -> str:
    return "".join(_SQUARES[each] for each in racer.progress)


def table_row(racer: Racer, name: str, with_slips: bool = True) -> str:
    """`🟩❌⬜ 2nd NAME · 1:48.0 · 3 slips`. `name` is the racer's, made safe to show."""
    place = f"{ordinal(racer.place)} " if racer.place else ""
    parts = [f"{squares(racer)} {place}{name}"]
    if racer.tenths is not None:
        parts.append(race_time(racer.tenths))
    if racer.slips and with_slips:
        parts.append(ngettext("{n} slip", "{n} slips", racer.slips))
    return " · ".join(parts)


def still_racing(race: Race) -> str:
    """How many others a player who has finished is waiting for. Empty once the race is over."""
    racing = sum(not each.has_finished for each in race.racers)
    text = ngettext("{n} player is still racing.", "{n} players are still racing.", racing)
    return "" if race.has_ended else text
