from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.services.calendar import DAY, streak_of


@pytest.mark.parametrize(
    ("played", "excused", "today", "streak"),
    [
        ("2 4", "", 4, (2, 2)),
        ("1 2", "", 4, (2, 2)),
        ("1 2", "", 5, (0, 2)),
        ("1 2 5", "", 5, (1, 2)),
        ("1 5", "2 4", 5, (2, 2)),
        ("1 5", "3", 5, (1, 1)),
    ],
)
def test_one_missed_daily_breaks_nothing_and_adds_nothing(played, excused, today, streak):
    played, excused = ([f"2027-03-0{day}" for day in each.split()] for each in (played, excused))
    assert streak_of(played, excused, date(2027, 3, today)) == streak


@given(st.integers(-12, 14), st.lists(st.sampled_from([0, DAY // 3, DAY - 1]), min_size=1))
def test_whoever_plays_on_each_of_their_own_days_keeps_their_streak(offset, times):
    first = datetime(2027, 3, 1, tzinfo=timezone(timedelta(hours=offset)))
    days = [(first + timedelta(n, at)).astimezone(UTC).date() for n, at in enumerate(times)]
    assert streak_of(map(str, days), [], days[-1]).current == len(set(days))
