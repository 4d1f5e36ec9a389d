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


class Streak(NamedTuple):
    current: int
    best: int


def streak_of(played: Iterable[str], excused: Iterable[str], today: date) -> Streak:
    """Runs of days played. An excused day breaks no run, and nor does today, being unfinished."""
    skippable = {date.fromisoformat(day) for day in excused}

    def joined(earlier: date, later: date) -> bool:
        return all(earlier + gap * ONE_DAY in skippable for gap in range(1, (later - earlier).days))

    run, best, last = 0, 0, None
    for day in sorted({date.fromisoformat(day) for day in played}):
        run = run + 1 if last and joined(last, day) else 1
        best, last = max(best, run), day
    return Streak(run if last and joined(last, today) else 0, best)
