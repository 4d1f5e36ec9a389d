"""When posts and reminders fall due, without Discord."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.services.calendar import HOUR, Calendar
from bot.services.context import Visitor
from bot.services.posting.schedule import post_time_between
from bot.storage.servers import Server
from tests.arena import Clock
from tests.league import league

ZONES = st.sampled_from(["UTC", "Europe/Paris", "America/Santiago", "Australia/Lord_Howe"])
CLOCK_CHANGES = st.sampled_from([date(2027, 3, 28), date(2027, 4, 4), date(2027, 9, 5)])


def post_time(calendar, server, day):
    return post_time_between(calendar, server, calendar.start(day), calendar.end(day))


@given(ZONES, ZONES, st.integers(0, 23), CLOCK_CHANGES, st.integers(-1, 1))
def test_a_post_is_due_within_its_day_after_the_hour_of_grace(bots, servers, hour, change, days):
    calendar, day = Calendar(ZoneInfo(bots)), change + timedelta(days)
    due_at = post_time(calendar, Server(1, zone=servers, post_hour=hour), day)
    assert calendar.start(day) + HOUR <= due_at < calendar.end(day)


async def due(club):
    return sorted((post.kind, post.subject) for post in await club.services.outbox.due())


async def test_posts_and_reminders_resume_after_a_clock_that_ran_ahead(database_url):
    async with league(database_url, Clock.at("2028-03-01T12:00Z")) as club:
        await club.services.admin.set_channel(1, 2)
        await club.services.reminders.start(Visitor(3, "Ann"), 13, None, "en-US")
        await club.go_to("2028-03-01T12:30Z")
        await club.go_to("2027-03-01T12:00Z")
        await club.go_to("2027-03-01T13:00Z")
        assert await due(club) == [("daily", "2027-03-01"), ("reminder", "2027-03-01")]


@pytest.mark.parametrize(("zone", "now"), [("Etc/GMT-14", "11:30"), ("Etc/GMT+11", "10:45")])
async def test_a_new_zone_for_the_bot_queues_only_the_open_days_post(sqlite_url, zone, now):
    clock = Clock.at("2027-03-01T10:30Z")
    async with league(sqlite_url, clock) as club:
        await club.services.keep_up()
    async with league(sqlite_url, clock, DAILY_TIMEZONE=zone) as club:
        await club.services.admin.set_channel(1, 2)
        await club.go_to(f"2027-03-01T{now}Z")
        assert await due(club) == [("daily", "2027-03-01")]
