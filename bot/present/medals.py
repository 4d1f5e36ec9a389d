"""Medals in words."""

from collections import Counter

from bot.language import format_date, number, pgettext
from bot.present.text import Line, dotted, line, nphrase, phrase
from bot.services.league.medals import Medal, MedalProgress

_ICONS = {Medal.BRONZE: "🥉", Medal.SILVER: "🥈", Medal.GOLD: "🥇"}


def medal_name(medal: Medal) -> str:
    return {
        Medal.BRONZE: pgettext("a medal", "Bronze"),
        Medal.SILVER: pgettext("a medal", "Silver"),
        Medal.GOLD: pgettext("a medal", "Gold"),
    }[medal]


def progress_line(progress: MedalProgress, running: bool, new: bool = False) -> Line:
    """The month's medal and, while the month is `running`, how far the next is."""
    medal, following, held, to_go = progress.medal, progress.next, None, None
    if medal and new:
        month = format_date(progress.month, "LLLL")
        # Translators: just earned. {medal} is Bronze, Silver or Gold, and {month} like "March".
        held = phrase("**New medal for {month}: {medal}!**", medal=medal_name(medal), month=month)
    elif medal:
        held = phrase("Your medal: **{medal}**", medal=medal_name(medal))
    if following and running:
        # Translators: how far the month's next medal is. {medal} is Bronze, Silver or Gold.
        to_go = nphrase(
            "{medal} medal in {n} more point",
            "{medal} medal in {n} more points",
            following - progress.points,
            medal=medal_name(following),
        )
    return dotted(held, to_go, icon=_ICONS[medal] if medal else "🎯")


def medals_line(counts: Counter[Medal]) -> Line | None:
    """It names nobody, so it suits a player's months and a season's players alike."""
    parts = [
        f"{_ICONS[medal]} {medal_name(medal)} ×{number(count)}"
        for medal, count in sorted(counts.items(), reverse=True)
    ]
    return line(phrase("Medals: {medals}", medals=dotted(*parts))) if parts else None
