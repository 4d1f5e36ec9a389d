"""Medals: what a month's points earn, whatever anyone else has scored.

They are worked out from a player's results when shown, and are the same in every server.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from bot.services.calendar import month_start
from bot.services.league.points import day_points, period_points
from bot.storage.daily_results import DailyResult


class Medal(IntEnum):
    """Its value is the points that it takes."""

    # Four puzzles without a slip, or two weeks of dailies that were all lost half way.
    BRONZE = 1500
    SILVER = 4500
    # More than puzzles alone can earn.
    GOLD = 9000


class MedalProgress(NamedTuple):
    """One player's month."""

    month: date
    points: int

    @property
    def medal(self) -> Medal | None:
        return medal_for(self.points)

    @property
    def next(self) -> Medal | None:
        return min((each for each in Medal if each > self.points), default=None)


def medal_for(points: int) -> Medal | None:
    return max((each for each in Medal if each <= points), default=None)


def progress_in(month: date, results: Iterable[DailyResult]) -> MedalProgress:
    """`results` are one player's, and all of that month."""
    return MedalProgress(month, period_points(day_points(results), "month"))


def count_medals(totals: Iterable[int]) -> Counter[Medal]:
    """How many of each medal these months' points earn. A month earns only its best."""
    return Counter(filter(None, map(medal_for, totals)))


def medals_earned(results: Iterable[DailyResult]) -> Counter[Medal]:
    """One player's medals. Points never fall, so that of the running month is theirs already."""
    by_month = defaultdict(list)
    for result in results:
        by_month[month_start(result.day[:7])].append(result)
    return count_medals(progress_in(*each).points for each in by_month.items())
