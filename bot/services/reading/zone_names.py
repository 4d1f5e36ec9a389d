"""What people call the time zones, from the zone database and Babel's locale data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel.core import Locale, get_global

from bot.language import pgettext, speaking
from bot.language.catalogue import ENGLISH, locale_of
from bot.services.reading.time_words import folded

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_SEASONS = [datetime(2027, month, 1, tzinfo=UTC) for month in (1, 7)]
# Where a name fits several zones, these come first, in this order. Babel's data ranks none.
_BEST_KNOWN = """
    America/New_York America/Chicago America/Denver America/Los_Angeles Europe/London Europe/Paris
    Europe/Berlin Europe/Madrid Europe/Lisbon Europe/Moscow Europe/Kyiv America/Sao_Paulo
    America/Mexico_City America/Argentina/Buenos_Aires America/Bogota America/Santiago
    America/Toronto America/Vancouver Asia/Kolkata Asia/Shanghai Asia/Tokyo Asia/Jakarta
    Australia/Sydney Pacific/Auckland America/Halifax America/Anchorage Pacific/Honolulu
    Australia/Adelaide Asia/Seoul Asia/Almaty America/Guayaquil Asia/Ulaanbaatar Asia/Riyadh
    Pacific/Port_Moresby Pacific/Tahiti
""".split()  # noqa: SIM905
# These countries have several clocks, but nearly everyone there goes by the best known one.
_ONE_MAIN_CLOCK = {"CL", "CN", "EC", "ES", "GL", "MN", "NZ", "PF", "PG", "PT", "UA"}


class Names(NamedTuple):
    """Zones by each kind of name, in the form that `plain_name` gives. The likeliest is first."""

    places: dict[str, list[str]]
    """Cities and countries. A country may have zones whose clocks differ."""
    times: dict[str, str]
    """Such as `Eastern Time`."""
    abbreviations: dict[str, str]


def plain_name(text: str) -> str:
    """`text` without case, accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", folded(text).replace("'", "")))


@cache
def keys() -> dict[str, str]:
    """Each zone's key, by that key in lower case. Former keys are here too."""
    named = {key.lower(): key for key in available_timezones() if "/" in key}
    return named | {"utc": "UTC", "gmt": "UTC"}


@cache
def listed_zones() -> list[str]:
    """The zones that people live in, under their present keys, the best known first."""
    # Windows offers one zone for each group of like ones, usually that of the largest city.
    on_windows = set(map(_present_key, get_global("windows_zone_mapping").values()))
    others = [key for key in get_global("zone_territories") if key.startswith(_REGIONS)]
    others.sort(key=lambda key: (key not in on_windows, key))
    return [key for key in dict.fromkeys([*_BEST_KNOWN, *others]) if key.lower() in keys()]


def country_of(key: str, language: str) -> str:
    """The name of the zone's country, or nothing for a zone such as UTC."""
    code = _country_code(key) if key.startswith(_REGIONS) else ""
    return str(locale_of(language).territories.get(code, ""))


@cache
def clock_of(key: str) -> tuple[timedelta | None, ...]:
    """The zone's offsets in January and July. Zones with equal ones count as one clock."""
    zone = ZoneInfo(key)
    return tuple(day.astimezone(zone).utcoffset() for day in _SEASONS)


def one_for_each_clock(zones: Iterable[str]) -> list[str]:
    firsts: dict[object, str] = {}
    for key in zones:
        firsts.setdefault(clock_of(key), key)
    return list(firsts.values())


def is_main_zone(zones: list[str]) -> bool:
    """Whether the first of a place's zones can stand for the whole place."""
    return _country_code(zones[0]) in _ONE_MAIN_CLOCK or len(one_for_each_clock(zones)) == 1


@cache
def names_in(language: str) -> Names:
    """The names in `language` and in English. Where they clash, `language` wins."""
    cities = {
        plain_name(key.rpartition("/")[2]): [key]
        for key in (*sorted(keys().values()), *listed_zones())
        if key.startswith(_REGIONS)
    }
    names = Names(cities, dict(_windows_names()), {})
    for each in dict.fromkeys((ENGLISH, language)):
        names.places.update(_places(each))
        names.times.update(_time_names(locale_of(each), "long"))
    # Only American English has PST and the like.
    for locale in (Locale("en"), locale_of(ENGLISH), locale_of(language)):
        names.abbreviations.update(_time_names(locale, "short"))
    return names


def _present_key(key: str) -> str:
    return str(get_global("zone_aliases").get(key, key))


def _country_code(key: str) -> str:
    return str(get_global("zone_territories").get(_present_key(key), ""))


def _places(language: str) -> Iterator[tuple[str, list[str]]]:
    locale, by_country = locale_of(language), defaultdict(list)
    for key in listed_zones():
        by_country[_country_code(key)].append(key)
    for key, local in locale.time_zones.items():
        if "city" in local and _present_key(key) in listed_zones():
            yield plain_name(local["city"]), [_present_key(key)]
    for code, zones in by_country.items():
        yield plain_name(locale.territories.get(code, code)), zones
    with speaking(language):
        other_names = _other_names()
    for place, names in other_names.items():
        yield from ((plain_name(name), by_country.get(place, [place])) for name in names.split("|"))


def _other_names() -> dict[str, str]:
    """Everyday names that Babel lacks, by the country's code or the zone's key."""
    return {
        # Translators: never shown. Each "typed place" entry lists, parted by |, what players may
        # type for one country or city. The English names are always read as well.
        "US": pgettext("typed place", "USA|US|America|United States of America"),
        "GB": pgettext("typed place", "UK|Britain|Great Britain|England|Scotland|Wales"),
        "AE": pgettext("typed place", "UAE|Abu Dhabi"),
        "CH": pgettext("typed place", "Bern"),
        "CZ": pgettext("typed place", "Czech Republic"),
        "IN": pgettext("typed place", "Delhi|New Delhi"),
        "KR": pgettext("typed place", "Korea"),
        "NL": pgettext("typed place", "Holland"),
        "TR": pgettext("typed place", "Turkey|Ankara"),
        "America/New_York": pgettext("typed place", "Washington|Washington DC"),
        "America/Sao_Paulo": pgettext("typed place", "Brasília"),
        "America/Toronto": pgettext("typed place", "Ottawa"),
        "Asia/Shanghai": pgettext("typed place", "Beijing"),
        "Australia/Sydney": pgettext("typed place", "Canberra"),
        "Pacific/Auckland": pgettext("typed place", "Wellington"),
    }


def _windows_names() -> Iterator[tuple[str, str]]:
    for name, key in get_global("windows_zone_mapping").items():
        if name.endswith("Time") and key.lower() in keys():
            yield plain_name(name), _present_key(key)


def _time_names(locale: Locale, width: str) -> Iterator[tuple[str, str]]:
    """Summer and standard time both mean the zone, as people use either name all year."""
    groups = get_global("meta_zones")
    zone_of_group = {groups.get(key): key for key in reversed(listed_zones())} | {"GMT": "UTC"}
    named = [(zone_of_group.get(group), names) for group, names in locale.meta_zones.items()]
    for key, names in (*named, ("UTC", locale.time_zones.get("Etc/UTC", {}))):
        # Where a language has no such name, Babel has a row of signs.
        plain = filter(None, map(plain_name, names.get(width, {}).values()))
        yield from ((name, key) for name in plain if key)
