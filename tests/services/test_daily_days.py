from datetime import date
from itertools import pairwise

import pytest

from bot.engine.errors import Refusal
from bot.services.calendar import DAY, HOUR
from bot.services.context import Visitor
from bot.services.league import daily_days
from bot.services.league.stats import stats_of
from tests.arena import Clock
from tests.league import league

DAYS = "SELECT DISTINCT day, number, opens_at, closes_at FROM challenges ORDER BY day"


@pytest.mark.parametrize(
    ("old", "new", "moment"),
    [
        ("UTC", "America/Los_Angeles", "2027-03-02T03:00Z"),
        ("UTC", "Asia/Tokyo", "2027-03-02T20:00Z"),
        ("Pacific/Kiritimati", "Pacific/Pago_Pago", "2027-03-02T10:30Z"),
        ("Pacific/Pago_Pago", "Pacific/Kiritimati", "2027-03-02T10:30Z"),
    ],
)
async def test_a_new_time_zone_leaves_no_gap_and_cuts_no_running_day(sqlite_url, old, new, moment):
    clock = Clock(Clock.at(moment).now - DAY)
    async with league(sqlite_url, clock, DAILY_TIMEZONE=old) as run:
        await run.services.keep_up()
        await run.go_to(moment)
        today = str(await run.services.dailies.today())
        (running,) = (row for row in await run.query(DAYS) if row["day"] == today)
        await run.join(1)
        await run.play(1)
    async with league(sqlite_url, clock, DAILY_TIMEZONE=new) as run:
        assert str(await run.services.dailies.today()) == today
        for _ in range(24):
            await run.services.keep_up()
            days = {row["day"]: row for row in await run.query(DAYS)}
            current = days[str(await run.services.dailies.today())]
            assert current["opens_at"] <= clock.now < current["closes_at"]
            # The player skips any day that is cut short, and plays all the others.
            if current["day"] > today and current["closes_at"] - current["opens_at"] >= 22 * HOUR:
                today = current["day"]
                await run.play(1)
            clock.now += 5 * HOUR
        assert days[running["day"]]["closes_at"] >= running["closes_at"]
        for earlier, later in pairwise(days.values()):
            assert (later["opens_at"], later["number"]) == (
                earlier["closes_at"],
                earlier["number"] + 1,
            )
            assert later["closes_at"] - later["opens_at"] >= 12 * HOUR
        assert current["closes_at"] == run.context.calendar.end(date.fromisoformat(current["day"]))
        streak = (await stats_of(run.context, 1)).streak
        assert streak.current == len(await run.query("SELECT day FROM daily_results")) > 3


async def test_a_settled_daily_stays_closed_when_the_clock_is_set_back(sqlite_url):
    async with league(sqlite_url) as run:
        await run.services.keep_up()
        await run.go_to("2027-03-02T01:30Z")
        await run.go_to("2027-03-01T23:00Z")
        with pytest.raises(Refusal, match="starts"):
            await run.services.dailies.enter(Visitor(1, "P1"), "alternations")
        assert not await run.query("SELECT id FROM games")


async def test_a_clock_that_ran_ahead_leaves_no_dailies_or_outage_days_in_the_future(database_url):
    async with league(database_url) as run:
        await run.services.keep_up()
        before = await run.query(DAYS)
        run.clock.now += 30 * DAY
        async with run.context.database.transaction() as db:
            await daily_days.keep_up(db, run.context)
        assert len(await run.query("SELECT day FROM outage_days")) == 31
        await run.go_to("2027-03-01T12:01Z")
        assert await run.query(DAYS) == before
        assert not await run.query("SELECT day FROM outage_days")
