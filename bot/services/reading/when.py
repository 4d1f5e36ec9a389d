"""Lengths and times as people type them, in English or in the current language.

Text that has two readings is refused with `Unreadable`, never guessed.
"""

import calendar
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import TypeVar

from bot.engine.errors import Unreadable, quoted
from bot.language import _, current_language, format_date
from bot.language.catalogue import ENGLISH
from bot.services.calendar import DAY, HOUR, MINUTE, ONE_DAY
from bot.services.reading.time_words import folded, length_in_english, time_in_english
from bot.services.reading.zones import split_exact_zone

_Read = TypeVar("_Read")
_UNITS = {
    word: words.split()[0]
    for words in (
        "minute m min mins minutes",
        "hour h hr hrs hours",
        "day d days",
        "week w wk wks weeks",
        "month mo mth mths months",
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
# Longer lengths could run past the last year that a date can hold.
_LONGEST_BY_CALENDAR = 3660 * DAY
_HOUR, _MINUTE = "(?P<hour>[0-9]{1,2})", "(?P<minute>[0-9]{2})"
_CLOCKS = [
    re.compile(rf"(?<![^ ]){pattern}(?![^ ])")
    for pattern in (
        rf"{_HOUR}(?:[:.]{_MINUTE}(?::00)?)? ?(?P<half>[ap]m)",
        rf"{_HOUR}(?::| ?h ?| uhr ){_MINUTE}(?::00)?(?: ?(?:h|uhr))?",
        rf"{_HOUR}(?:\.{_MINUTE})? ?(?:h|uhr)",
    )
]
# A plain number is an hour only after "at", or beside a part of the day.
_PLAIN_CLOCK = rf"{_HOUR}(?:\.{_MINUTE})?(?![^ ])"
_PART_OF_DAY = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night)\b")
_SKIPPED = ("at", "on", "the", "of", "this")
_SMALL_HOURS = range(5)
_HOURS_OF = {
    "morning": [*range(12)],
    "afternoon": [*range(12, 22)],
    "evening": [*range(17, 24), *_SMALL_HOURS],
    "night": [*range(17, 24), *_SMALL_HOURS],
}
# As a start, "18h" and "09h30" are times of day. "2h" and "1h30" might as well be waits.
_ONLY_ON_A_CLOCK = re.compile("0|1[3-9]|2[0-3]")
# Allows for rounding. Nearly all zones are at least half an hour apart.
_CLOCKS_OFF_BY = 14 * MINUTE
# A date without a year that passed this recently is taken as a mistake, and not as next year.
_LATELY = timedelta(days=31)


def parse_length(text: str, start: datetime | None = None) -> int:
    """Seconds in `2h`, `3 days`, `1h 30m`, `a week` or `1 month`.

    From a `start`, whole days and months follow its zone's calendar and end at the same time on
    the clock. Without one, a day is 24 hours and a month 30 days.
    """
    return _in_either_language(
        lambda phrase: _length(phrase, text, start), folded(text), length_in_english
    )


def parse_start(text: str, now: int, zone: tzinfo) -> int:
    """The moment that `text` names, read in `zone` unless it ends with a zone of its own.

    The moment may have passed. A time alone, or with a weekday, is the next one to come.
    """
    typed, own_zone = split_exact_zone(text)
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", typed):
        return int(stamp[1])
    local = datetime.fromtimestamp(now, own_zone or zone)
    phrase = folded(typed)
    try:
        moment = _in_either_language(
            lambda each: _start(each, text, local), phrase, time_in_english
        )
    except Unreadable:
        if not _is_length(phrase):
            raise
        raise Unreadable(
            _("{text} is a length of time; try {examples}", text=quoted(text), examples=_examples())
        ) from None
    if _is_length(phrase) and not _ONLY_ON_A_CLOCK.match(phrase):
        raise Unreadable(
            _("{text} could be a time of day or a wait; try “18:00” or “in 2h”", text=quoted(text))
        )
    return moment


def clock_readings(text: str) -> list[range]:
    """What a clock may show if its owner types `text` for the time, in seconds after midnight.

    `3:40` has two readings, and `15` or `3pm` is any time in that hour. Other text has none.
    """
    phrase = re.sub(r"^([0-9]{1,2})[:.]?$", r"\1h", time_in_english(folded(text)))
    phrase = re.sub(r"^([0-9]{1,2})[. ]?([0-9]{2})$", r"\1:\2", phrase)
    try:
        clock, rest, _night = _split_clock(phrase, text)
    except Unreadable:
        return []
    if clock is None or rest:
        return []
    hours = [clock.hour]
    if not re.search("^(?:0|1[3-9]|2[0-3])|[ap]m|noon|night|morning|evening", phrase):
        hours.append((clock.hour + 12) % 24)
    if not clock.minute and not re.search("[0-9][^0-9]+00", phrase):
        return [range(hour * HOUR, (hour + 1) * HOUR) for hour in hours]
    times = (hour * HOUR + clock.minute * MINUTE for hour in hours)
    return [range(each - _CLOCKS_OFF_BY, each + _CLOCKS_OFF_BY) for each in times]


def _in_either_language(
    read: Callable[[str], _Read], phrase: str, in_english: Callable[[str], str]
) -> _Read:
    try:
        return read(phrase)
    except Unreadable:
        if current_language() == ENGLISH:
            raise
    return read(in_english(phrase))


def _length(phrase: str, text: str, start: datetime | None) -> int:
    if phrase in _UNITS.values():
        phrase = f"1 {phrase}"
    amounts: dict[str, float] = defaultdict(float)
    read = 0
    while read < len(phrase) or not read:
        found = _AMOUNT.match(phrase, read)
        if not found or found[2] not in _UNITS:
            raise Unreadable(
                # Translators: players type the examples back, so give each a number and a unit.
                _(
                    "{text} is not a length: give numbers with minutes, hours, days, weeks or "
                    "months, like “2h”, “3 days” or “1 month”",
                    text=quoted(text),
                )
            )
        amount = _NUMBER_WORDS.get(found[1]) or float(found[1].replace(",", "."))
        amounts[_UNITS[found[2]]] += amount
        read = found.end()
    months, days = amounts["month"], 7 * amounts["week"] + amounts["day"]
    seconds = (30 * months + days) * DAY + amounts["hour"] * HOUR + amounts["minute"] * MINUTE
    if start and max(months, days) >= 1 and seconds <= _LONGEST_BY_CALENDAR:
        end = _months_after(start, int(months)) + int(days) * ONE_DAY
        seconds += end.timestamp() - start.timestamp() - (30 * int(months) + int(days)) * DAY
    return round(seconds)


def _is_length(phrase: str) -> bool:
    for each in (phrase, length_in_english(phrase)):
        with suppress(Unreadable):
            _length(_with_minutes(each), phrase, None)
            return True
    return False


def _with_minutes(phrase: str) -> str:
    """`1h30` as `1h30m`."""
    return re.sub(r"(?<=[0-9 ])(?:h|hours?) ?[0-9]{2}$", r"\g<0>m", phrase)


def _months_after(start: datetime, months: int) -> datetime:
    """The same day of the month, or the last day of a month that is too short."""
    years, month = divmod(start.month - 1 + months, 12)
    last_day = calendar.monthrange(start.year + years, month + 1)[1]
    return start.replace(year=start.year + years, month=month + 1, day=min(start.day, last_day))


def _start(phrase: str, text: str, now: datetime) -> int:
    if phrase in ("", "now"):
        return int(now.timestamp())
    if phrase.startswith("in ") and not _PART_OF_DAY.match(phrase):
        return int(now.timestamp()) + _length(_with_minutes(phrase[3:]), text, now)
    clock, day_words, after_midnight = _split_clock(phrase, text)
    if clock is None:
        raise Unreadable(
            _(
                "{text} has no clear time of day; try {examples}",
                text=quoted(text),
                examples=_examples(),
            )
        )
    if after_midnight and day_words not in ("", "today"):
        raise Unreadable(
            _(
                "{text} could mean the start or the end of that day; give the day and a time "
                "like “23:59” or “0:30”",
                text=quoted(text),
            )
        )
    days = _candidate_days("" if after_midnight else day_words, text, now.date())
    moments = [datetime.combine(day, clock, now.tzinfo) for day in days]
    coming = (each for each in moments if each.timestamp() > now.timestamp())
    return _unambiguous(next(coming, moments[-1]))


def _split_clock(phrase: str, text: str) -> tuple[time | None, str, bool]:
    """The time of day, the other words, and whether it is a night's time from midnight on."""
    phrase = re.sub(r"(?<=[0-9])t(?=[0-9])|,", " ", phrase)
    phrase = re.sub(r"\b(?:12 )?(?:noon|midday)\b", "12:00", phrase)
    phrase = re.sub(r"\b(?:12 )?midnight\b", "0:00 night", phrase)
    phrase = re.sub(r"\btonight\b", "today night", phrase)
    phrase = re.sub(r"\bthis (?=morning|afternoon|evening)", "today ", phrase)
    part = next(iter(_PART_OF_DAY.findall(phrase)), None)
    phrase = " ".join(_PART_OF_DAY.sub("", phrase).split())
    found = next(filter(None, (clock.search(phrase) for clock in _CLOCKS)), None)
    if not found:
        found = re.search(rf"(?<=\bat ){_PLAIN_CLOCK}", phrase) or (
            re.search(rf"(?<![^ ]){_PLAIN_CLOCK}(?!.*[0-9])", phrase) if part else None
        )
        if not found or not (part or int(found["hour"]) > 12):
            return None, phrase, False
    clock = _clock_time(found, part, text)
    rest = f"{phrase[: found.start()]} {phrase[found.end() :]}".split()
    after_midnight = part in ("evening", "night") and clock.hour in _SMALL_HOURS
    return clock, " ".join(word for word in rest if word not in _SKIPPED), after_midnight


def _clock_time(found: re.Match[str], part: str | None, text: str) -> time:
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    half = found.groupdict().get("half")
    if minute > 59 or hour not in (range(1, 13) if half else range(24)):
        raise Unreadable(_("{text} is not a time of day", text=quoted(found[0])))
    readings = [hour % 12 + 12 * (half == "pm")] if half else [hour]
    if not half and 1 <= hour <= 12:
        readings.append((hour + 12) % 24)
    for each in readings:
        if part is None or each in _HOURS_OF[part]:
            return time(each, minute)
    raise Unreadable(_("{text} is not a time of day", text=quoted(text)))


def _candidate_days(phrase: str, text: str, today: date) -> list[date]:
    """The days that `phrase` may mean, soonest first."""
    relative = {"": [0, 1], "today": [0], "tomorrow": [1], "day after tomorrow": [2]}
    if phrase in relative:
        return [today + days * ONE_DAY for days in relative[phrase]]
    if (weekday := _named(phrase, list(calendar.day_name))) is not None:
        ahead = (weekday - today.weekday()) % 7
        return [today + days * ONE_DAY for days in (ahead, ahead + 7)]
    first, _space, rest = phrase.partition(" ")
    weekday = _named(first, list(calendar.day_name))
    if weekday is not None and re.match(r"(?:[a-z]+ )?[0-9]", rest):
        return [_on_weekday(_date(rest, text, today), weekday, text)]
    return [_date(phrase, text, today)]


def _on_weekday(day: date, weekday: int, text: str) -> date:
    if day.weekday() != weekday:
        raise Unreadable(
            _(
                "The weekday in {text} does not fit its date, which is {day}",
                text=quoted(text),
                day=f"{format_date(day, 'EEEE')}, {format_date(day, 'd MMMM y')}",
            )
        )
    return day


def _date(phrase: str, text: str, today: date) -> date:
    if iso := re.fullmatch(r"(2[0-9]{3})[-/]([0-9]{1,2})[-/]([0-9]{1,2})", phrase):
        return _real_day(text, today, iso[1], int(iso[2]), int(iso[3]))
    day, name = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|o)?", r"(?P<month>[a-z]+)"
    for order in (f"{day} {name}", f"{name} {day}"):
        found = re.fullmatch(order + r"(?: (?P<year>2[0-9]{3}))?", phrase)
        if found and (month := _named(found["month"], list(calendar.month_name))):
            return _real_day(text, today, found["year"], month, int(found["day"]))
    if digits := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]*))?", phrase):
        low, high = sorted((int(digits[1]), int(digits[2])))
        year = digits[3] or None
        if (high > 12 or high == low) and (not year or re.fullmatch("2[0-9]{3}", year)):
            return _real_day(text, today, year, low, high)
        raise Unreadable(
            _(
                "{text} could be day-month or month-day; name the month, like “3 Feb 18:00”",
                text=quoted(phrase),
            )
        )
    if "next" in phrase.split():
        raise Unreadable(
            _("{text} could mean either of two weeks; give the date", text=quoted(text))
        )
    raise Unreadable(
        _(
            "{text} is not a day, or a zone like Spain, Chicago or UTC-6; try {examples}",
            # In another language, some of the phrase's words have been put into English.
            text=quoted(phrase if current_language() == ENGLISH else text),
            examples=_examples(),
        )
    )


def _examples() -> str:
    # Translators: players type these back, so use only weekdays, units, 24-hour times and the
    # words that you list in the "typed time" entries. Keep each example in quotation marks.
    return _("“now”, “in 2h”, “tomorrow 18:00”, “friday 6pm” or “2027-01-31 18:00”")


def _named(word: str, names: list[str]) -> int | None:
    matches = (index for index, name in enumerate(names) if name.lower().startswith(word))
    return next(matches, None) if len(word) >= 3 else None


def _real_day(text: str, today: date, year: str | None, month: int, day: int) -> date:
    for each in [int(year)] if year else range(today.year - 1, today.year + 2):
        real = 1 <= month <= 12 and 1 <= day <= calendar.monthrange(each, month)[1]
        if real and (year or date(each, month, day) >= today - _LATELY):
            return date(each, month, day)
    raise Unreadable(_("There is no such date as {text}", text=quoted(text)))


def _unambiguous(moment: datetime) -> int:
    if moment.astimezone(UTC) != moment.replace(fold=1).astimezone(UTC):
        raise Unreadable(
            _(
                "The clocks change on {day}, so {time} comes twice or not at all; "
                "choose another time",
                day=format_date(moment.date(), "d MMMM"),
                time=moment.strftime("%H:%M"),
            )
        )
    return int(moment.timestamp())
