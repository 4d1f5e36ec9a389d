from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.errors import Unreadable
from bot.services.when import parse_length, parse_start

PARIS = ZoneInfo("Europe/Paris")
MONDAY_NOON = int(datetime(2027, 3, 1, 12, tzinfo=PARIS).timestamp())
WORDS = [
    *"0123456789:.-/, ",
    "in ",
    "at ",
    "pm",
    "h",
    "days",
    "feb",
    "fri",
    "2027-",
    "18:00",
    " utc",
]


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (120, ["2h", "2 H", "2 hours", "two hours", "120m", " 2hrs "]),
        (90, ["1h30m", "1h 30m", "1.5h", "1,5 hours", "1 hour and 30 minutes", "1h, 30min"]),
        (4320, ["3 days", "3d"]),
        (10080, ["a week", "1w", "7 days"]),
    ],
)
def test_lengths_are_read_as_people_type_them(minutes, spellings):
    assert {parse_length(text) for text in spellings} == {minutes * 60}


@pytest.mark.parametrize("text", ["", "2", "1h30", "1 month", "-2h", "soon", "1,000 minutes"])
def test_an_unclear_length_is_refused(text):
    with pytest.raises(Unreadable, match="is not a length"):
        parse_length(text)


@pytest.mark.parametrize(
    ("moment", "spellings"),
    [
        ("03-01 12:00", ["now", "", "<t:1803898800:F>"]),
        ("03-01 14:00", ["in 2h", "14:00", "2pm", "today at 2 PM", "14h00", "13:00 UTC"]),
        ("03-02 18:00", ["tomorrow 18:00", "Tomorrow, 6pm", "6pm tomorrow", "tue 18:00"]),
        ("03-02 18:00", ["2027-03-02 18:00", "2027-03-02T18:00", "2 March 18:00", "Mar 2nd 6pm"]),
        ("03-02 18:00", ["tomorrow noon America/New_York", "tomorrow 6.00pm"]),
        ("03-02 00:00", ["12am", "tomorrow 0:00"]),
        ("03-08 09:00", ["monday 9am"]),
    ],
)
def test_starts_are_read_as_people_type_them(moment, spellings):
    found = {datetime.fromtimestamp(parse_start(t, MONDAY_NOON, PARIS), PARIS) for t in spellings}
    assert {f"{each:%Y-%m-%d %H:%M}" for each in found} == {f"2027-{moment}"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tomorrow", "no clear time"),
        ("tomorrow 6", "no clear time"),
        ("03/04 18:00", "day-month or month-day"),
        ("next friday 18:00", "either of two weeks"),
        ("30 feb 18:00", "no such date"),
        ("25:00", "not a time of day"),
        ("13pm", "not a time of day"),
        ("18:00 EST", "not a day, or a zone"),
        ("28 march 2:30am", "clocks change"),
        ("31 oct 02:30", "clocks change"),
    ],
)
def test_an_unclear_start_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse_start(text, MONDAY_NOON, PARIS)


@given(st.lists(st.text(max_size=20) | st.lists(st.sampled_from(WORDS), max_size=8).map("".join)))
def test_any_text_is_a_time_or_a_refusal(texts):
    for text in texts:
        with suppress(Unreadable):
            assert parse_length(text) >= 0
        with suppress(Unreadable):
            assert parse_start(text, MONDAY_NOON, PARIS) >= 0
