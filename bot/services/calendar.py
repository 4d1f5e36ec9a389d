"""Days in the bot's time zone, which may be 23 or 25 hours long, and streaks of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

ONE_DAY = timedelta(days=1)
MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800


@dataclass(frozen=True)
class Calendar:
    zone: tzinfo

    def local(self, moment: int) -> datetime:
        return datetime.fromtimestamp(moment, self.zone)

    def day(self, moment: int) -> date:
        return self.local(moment).date()

    def start(self, day: date) -> int:
        return int(datetime.combine(day, time(), self.zone).timestamp())

    def end(self, day: date) -> int:
        return self.start(day + ONE_DAY)

    def week_after(self, moment: int) -> int:
        """The same time on the wall clock, seven days on."""
        return int((self.local(moment) + 7 * ONE_DAY).timestamp())


def month_key(day: date) -> str:
    """The day's month as it is stored: `2027-03`."""
    return str(day)[:7]


def month_start(key: str) -> date:
    """The first day of a stored month. Raises `ValueError` for any other text."""
    return date.fromisoformat(f"{key}-01")


def next_month(day: date) -> date:
    """The first day of the month after the day's."""
    return (day.replace(day=1) + 31 * ONE_DAY).replace(day=1)


class Streak(NamedTuple):
    current: int
    best: int


def streak_of(played: Iterable[str], excused: Iterable[str], today: date) -> Streak:
    """The streak of days played that reaches `today`, and the longest so far.

    One missed day between two played ones breaks nothing and adds nothing: a morning and the next
    evening on a player's own clock can have a whole daily between them. Nor does an excused day
    break a streak, or today, since it is not over. Days after `today` are ignored.
    """
    skippable = {date.fromisoformat(day) for day in excused}

    def joined(earlier: date, later: date) -> bool:
        between = (earlier + gap * ONE_DAY for gap in range(1, (later - earlier).days))
        return sum(day not in skippable for day in between) <= 1

    length, best, last = 0, 0, None
    for day in sorted({date.fromisoformat(day) for day in played if day <= str(today)}):
        length = length + 1 if last and joined(last, day) else 1
        best, last = max(best, length), day
    return Streak(length if last and joined(last, today) else 0, best)
