"""The options for an hour and a time zone, and how their values are shown."""

from datetime import datetime
from zoneinfo import ZoneInfo

from discord.app_commands import Choice

from bot.chat.markup import plain
from bot.chat.screen import MENU_OPTIONS
from bot.language import current_language
from bot.services.reading.when import clock_readings
from bot.services.reading.zone_names import country_of
from bot.services.reading.zones import only_zone, parse_zone, zones_matching, zones_showing

# Each name holds both forms, so that typing either finds it.
HOURS = [
    Choice(name=f"{hour:02}:00 ({hour % 12 or 12}{'am' if hour < 12 else 'pm'})", value=hour)
    for hour in range(24)
]
_GAP = " · "


def zone_suggestions(typed: str, now: int) -> list[tuple[str, str]]:
    """Names and values. Each name has the time there, and a time finds its zones."""
    typed = _without_notes(typed)
    zones = zones_showing(clock_readings(typed), now) or zones_matching(typed)
    return [(_suggestion(key, now), key) for key in zones[:MENU_OPTIONS]]


def chosen_zone(given: str, now: int) -> ZoneInfo:
    """The zone of a picked suggestion, or of what was typed. Raises `Unreadable`."""
    typed = _without_notes(given)
    zones = zones_showing(clock_readings(typed), now)
    return only_zone(typed, zones) if zones else parse_zone(typed)


def zone_label(key: str) -> str:
    """A zone's name, as text for a message."""
    return plain(_zone_name(key))


def hour_label(hour: int) -> str:
    return f"{hour:02}:00"


def time_label(moment: int, key: str) -> str:
    """What clocks in the zone show at that moment."""
    return f"{datetime.fromtimestamp(moment, ZoneInfo(key)):%H:%M}"


def _suggestion(key: str, now: int) -> str:
    parts = _zone_name(key), time_label(now, key), country_of(key, current_language())
    return _GAP.join(filter(None, parts))


def _without_notes(given: str) -> str:
    """Discord's apps send a suggestion's name in place of its value if the command is edited."""
    return given.partition(_GAP)[0]


def _zone_name(key: str) -> str:
    offset = key.removeprefix("Etc/GMT")
    # The zone database gives these names the opposite sign.
    return f"UTC{-int(offset):+d}" if offset[:1] in ("+", "-") else key
