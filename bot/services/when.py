"""Lengths and start times as people type them. What is unclear is refused, never guessed."""

import calendar
import re
from datetime import UTC, date, datetime, time, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.engine.errors import Unreadable, quoted
from bot.services.calendar import DAY, HOUR, MINUTE, ONE_DAY, WEEK

_UNITS = {
    word: seconds
    for seconds, words in (
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (WEEK, "w wk wks week weeks"),
    )
    for word in words.split()
}
_NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number for number, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)
}
_AMOUNT = re.compile(
    rf"([0-9]{{1,6}}(?:[.,][0-9]{{1,2}})?|(?:{'|'.join(_NUMBER_WORDS)})(?= )) ?([a-z]+)"
    r"(?:,? and |,? ?)"
)
_TIME = re.compile(
    r"(?<![^ ])(?:(?P<noon>noon|midday)|(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2})(?::00)?)?"
    r" ?(?P<half>[ap]m)|(?P<hour24>[0-9]{1,2})[:h](?P<minute24>[0-9]{2})(?::00)?)(?![^ ])"
)
_START_EXAMPLES = "try “now”, “in 2h”, “tomorrow 18:00”, “friday 6pm” or “2027-01-31 18:00”"


def parse_length(text: str) -> int:
    """Seconds in `2h`, `3 days`, `1h 30m` or `a week`."""
    phrase, start, seconds = " ".join(text.lower().split()), 0, 0.0
    while start < len(phrase) or not start:
        found = _AMOUNT.match(phrase, start)
        if not found or found[2] not in _UNITS:
            raise Unreadable(
                f"{quoted(text)} is not a length: give numbers with minutes, hours, days or "
                "weeks, like “2h”, “3 days” or “1h 30m”"
            )
        amount = _NUMBER_WORDS.get(found[1]) or float(found[1].replace(",", "."))
        seconds += amount * _UNITS[found[2]]
        start = found.end()
    return round(seconds)


def parse_start(text: str, now: int, zone: tzinfo) -> int:
    """The moment that `text` names, read in `zone` unless it ends with a zone of its own."""
    words = [word for word in text.lower().replace(",", " ").split() if word not in ("at", "on")]
    if words in ([], ["now"]):
        return now
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", "".join(words)):
        return int(stamp[1])
    if words[0] == "in":
        return now + parse_length(text.strip()[2:])
    if words[-1] in _zones():
        zone = ZoneInfo(_zones()[words.pop()])
    phrase = re.sub(r"(?<=[0-9])t(?=[0-9])", " ", " ".join(words))
    found = _TIME.search(phrase)
    if not found:
        raise Unreadable(f"{quoted(text)} has no clear time of day; {_START_EXAMPLES}")
    clock = _clock_time(found)
    day_words = f"{phrase[: found.start()]} {phrase[found.end() :]}".split()
    days = _candidate_days(" ".join(day_words), datetime.fromtimestamp(now, zone).date())
    moments = [datetime.combine(day, clock, zone) for day in days]
    return _unambiguous(next((each for each in moments if each.timestamp() > now), moments[-1]))


@cache
def _zones() -> dict[str, str]:
    # Abbreviations such as EST are left out: people use them for summer time too.
    return {name.lower(): name for name in available_timezones() if "/" in name} | {"utc": "UTC"}


def _clock_time(found: re.Match[str]) -> time:
    if found["noon"]:
        return time(12)
    hour = int(found["hour"] or found["hour24"])
    minute = int(found["minute"] or found["minute24"] or 0)
    if minute > 59 or hour not in (range(1, 13) if found["half"] else range(24)):
        raise Unreadable(f"{quoted(found[0])} is not a time of day")
    return time(hour % 12 + 12 * (found["half"] == "pm") if found["half"] else hour, minute)


def _candidate_days(phrase: str, today: date) -> list[date]:
    """The days that `phrase` may mean, soonest first."""
    relative = {"": [0, 1], "today": [0], "tonight": [0], "tomorrow": [1]}
    if phrase in relative:
        return [today + days * ONE_DAY for days in relative[phrase]]
    if (weekday := _named(phrase.removeprefix("this "), list(calendar.day_name))) is not None:
        ahead = (weekday - today.weekday()) % 7
        return [today + days * ONE_DAY for days in (ahead, ahead + 7)]
    if iso := re.fullmatch(r"(2[0-9]{3})[-/]([0-9]{1,2})[-/]([0-9]{1,2})", phrase):
        return _real_days(phrase, [int(iso[1])], int(iso[2]), int(iso[3]))
    day, name = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", r"(?P<month>[a-z]+)"
    for order in (f"{day} (?:of )?{name}", f"{name} {day}"):
        found = re.fullmatch(order + r"(?: (?P<year>2[0-9]{3}))?", phrase)
        if found and (month := _named(found["month"], list(calendar.month_name))):
            years = [int(found["year"])] if found["year"] else [today.year, today.year + 1]
            return _real_days(phrase, years, month, int(found["day"]))
    if re.fullmatch(r"[0-9]{1,2}[-/.][0-9]{1,2}([-/.][0-9]*)?", phrase):
        raise Unreadable(
            f"{quoted(phrase)} could be day-month or month-day; name the month, like “3 Feb 18:00”"
        )
    if phrase.startswith("next "):
        raise Unreadable(f"{quoted(phrase)} could mean either of two weeks; give the date")
    raise Unreadable(
        f"{quoted(phrase)} is not a day, or a zone like Europe/Paris or UTC; {_START_EXAMPLES}"
    )


def _named(word: str, names: list[str]) -> int | None:
    matches = (index for index, name in enumerate(names) if name.lower().startswith(word))
    return next(matches, None) if len(word) >= 3 else None


def _real_days(phrase: str, years: list[int], month: int, day: int) -> list[date]:
    days = [
        date(year, month, day)
        for year in years
        if 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]
    ]
    if not days:
        raise Unreadable(f"there is no such date as {quoted(phrase)}")
    return days


def _unambiguous(moment: datetime) -> int:
    if moment.astimezone(UTC) != moment.replace(fold=1).astimezone(UTC):
        raise Unreadable(
            f"the clocks change on {moment:%d %B}, so {moment:%H:%M} comes twice or not at all; "
            "choose another time"
        )
    return int(moment.timestamp())
