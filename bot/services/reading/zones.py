"""Time zones as people type them."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from bot.engine.errors import Unreadable, quoted
from bot.language import _, current_language, listed
from bot.services.calendar import DAY, HOUR, MINUTE
from bot.services.reading.zone_names import (
    clock_of,
    is_main_zone,
    keys,
    listed_zones,
    names_in,
    one_for_each_clock,
    plain_name,
)

_OFFSET = re.compile(
    r"(?:utc|gmt)? ?(?P<sign>[-+−–]) ?(?P<hours>[0-9]{1,2}?)"
    r"(?:[:.,h]?(?P<minutes>00|30|45)|[.,](?P<fraction>0|50?|75))?"
)
_LAST_WORD = re.compile(r"(?:^|\s)\(?((?:utc|gmt) ?[-+−–] ?[0-9:.,]+|[^\s()]+)\)?$")
# An offset may touch the time only after a full date, or "18:00-20:00" would have one.
_ISO_ENDING = re.compile(
    r"(.*[0-9]:[0-9]{2})(?:\.0+)?z|([0-9-]{10}[t ][0-9:]{5,8})(?:\.0+)?([-+][0-9:]{2,5})"
)
# After a time, "Christmas" and "Easter" are days rather than islands.
_FEASTS = ("Indian/Christmas", "Pacific/Easter")
_CLOCKS_NAMED = 4
_QUARTER_HOUR = 15 * MINUTE


def parse_zone(text: str) -> ZoneInfo:
    """The zone of `Europe/Paris`, `new york`, `Spain`, `Eastern Time` or `UTC+5:30`, in any case.

    Names are read in the current language and in English. Store the zone's `key`. Raises
    `Unreadable` for anything else: a country whose clocks differ, and an abbreviation such as EST,
    which people use for summer time too.
    """
    zones = _zones_named(text)
    if not zones:
        raise Unreadable(
            _(
                "{text} is not a time zone that I know; give your country, a larger city "
                "nearby, or an offset like UTC-6",
                text=quoted(text),
            )
        )
    if not is_main_zone(zones):
        raise _several_clocks(text, zones)
    return ZoneInfo(zones[0])


def only_zone(text: str, zones: list[str]) -> ZoneInfo:
    """The first of the zones that `text` fits. Raises `Unreadable` if their clocks differ."""
    if len(one_for_each_clock(zones)) > 1:
        raise _several_clocks(text, zones)
    return ZoneInfo(zones[0])


def zones_matching(typed: str) -> list[str]:
    """For an autocomplete: the zones that `typed` names, then those with a word that it begins."""
    wanted, names = plain_name(typed), names_in(current_language())
    exact = _zones_named(typed)
    if wanted in names.abbreviations:
        exact.append(names.abbreviations[wanted])
    if _OFFSET.fullmatch(_tidied(typed)):
        return exact
    every_name = _every_name(current_language())
    found = {key for name, zones in every_name if f" {wanted}" in f" {name}" for key in zones}
    begun = [key for key in ("UTC", *listed_zones()) if key in found]
    return list(dict.fromkeys([*one_for_each_clock(exact), *exact, *begun]))


def zones_showing(times: list[range], now: int) -> list[str]:
    """The zones whose clocks now show one of these spans of seconds after midnight.

    Each different clock comes once before any comes again.
    """
    zones = [
        key
        for key, offset in _offsets(now // _QUARTER_HOUR).items()
        if any((now + offset - span.start) % DAY < len(span) for span in times)
    ]
    return list(dict.fromkeys([*one_for_each_clock(zones), *zones]))


def split_zone(text: str) -> tuple[str, ZoneInfo | None]:
    """`text` in lower case without the zone that it ends with, and that zone if there is one.

    It is read as by `parse_zone`. Raises `Unreadable` for a country whose clocks differ.
    """
    rest, ending = _split_ending(text)
    return rest, parse_zone(ending) if ending else None


def split_exact_zone(text: str) -> tuple[str, tzinfo | None]:
    """As `split_zone`, but an offset is taken exactly, even if its zone has summer time."""
    rest, ending = _split_ending(text)
    offset = _offset_of(ending)
    return rest, split_zone(text)[1] if offset is None else timezone(offset)


def _split_ending(text: str) -> tuple[str, str]:
    typed = _tidied(text)
    endings = [(typed[: each.start()], typed[each.end() :]) for each in re.finditer(" ", typed)]
    # Digits are left to the patterns below, or "9:00 - 11:00" would end with an offset.
    endings = [(rest, name) for rest, name in endings[-7:] if not re.search("[0-9]", name)]
    if iso := _ISO_ENDING.fullmatch(typed):
        endings.append((iso[1] or iso[2], iso[3] or "utc"))
    if last := _LAST_WORD.search(typed):
        endings.append((typed[: last.start()], last[1]))
    for rest, name in endings:
        if (zones := _zones_named(name)) and (zones[0] not in _FEASTS or "/" in name):
            return rest.removesuffix(" in"), name
    return typed, ""


def _zones_named(text: str) -> list[str]:
    typed, name = _tidied(text), plain_name(text)
    places = names_in(current_language()).places
    if name in places and "/" not in typed:
        return list(places[name])
    key = _key_of(typed) or _key_of(f"{typed} time")
    return [key] if key else list(places.get(name.removesuffix(" time"), ()))


def _key_of(typed: str) -> str | None:
    """The zone of a key, an offset or a name such as `eastern time`."""
    if (offset := _offset_of(typed)) is not None:
        return _key_at(offset)
    times = names_in(current_language()).times
    return keys().get(typed.replace(" ", "_")) or times.get(plain_name(typed))


def _offset_of(typed: str) -> timedelta | None:
    found = _OFFSET.fullmatch(typed)
    if not found:
        return None
    hours = float(f"{found['hours']}.{found['fraction'] or 0}")
    offset = timedelta(hours=hours, minutes=int(found["minutes"] or 0))
    return offset if found["sign"] == "+" else -offset


def _key_at(offset: timedelta) -> str | None:
    hours, part = divmod(int(offset.total_seconds()), HOUR)
    if not part:
        # The zone database gives these names the opposite sign.
        return keys().get(f"etc/gmt{-hours:+d}")
    # It has no such names for other offsets. A place that keeps this one all year comes first.
    zones = [key for key in listed_zones() if offset in clock_of(key)]
    return min(zones, key=lambda key: len(set(clock_of(key))), default=None)


@cache
def _every_name(language: str) -> list[tuple[str, list[str]]]:
    names = names_in(language)
    return [
        *names.places.items(),
        *((name, [key]) for name, key in names.times.items()),
        *((plain_name(key), [key]) for key in ("UTC", *listed_zones())),
    ]


def _several_clocks(text: str, zones: list[str]) -> Unreadable:
    return Unreadable(
        _(
            "{text} fits several time zones; give one of them, such as {zones}",
            text=quoted(text),
            zones=listed(one_for_each_clock(zones)[:_CLOCKS_NAMED], "or"),
        )
    )


@lru_cache(maxsize=1)
def _offsets(quarter_hour: int) -> dict[str, int]:
    """Cached, since it reads a file for each zone. Clocks change only on a quarter of an hour."""
    moment = quarter_hour * _QUARTER_HOUR
    local = {key: datetime.fromtimestamp(moment, ZoneInfo(key)) for key in listed_zones()}
    return {key: int((at.utcoffset() or timedelta()).total_seconds()) for key, at in local.items()}


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())
