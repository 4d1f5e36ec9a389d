"""A reminder's hour, and a daily post's, against the moment when the dailies turn."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.services.calendar import DAY, HOUR
from bot.services.posting.hours import post_advice, reminder_advice
from bot.services.reading.zone_names import listed_zones, one_for_each_clock
from tests.arena import MONDAY_NOON, Arena, Clock, labels
from tests.chat.test_reminders import received


async def test_no_reminder_comes_on_a_day_played_by_the_players_own_calendar(arena):
    early, late = arena.player(), arena.player()
    await early.command("remind", hour=18, zone="Chicago")
    await late.command("remind", hour=9, zone="Chicago")
    await early.command("daily", game="puzzle")
    await early.play_out()
    for moment in ("2027-03-01T15:00Z", "2027-03-02T00:00Z"):
        await arena.wait_until(moment)
    (warning,) = received(late)
    assert "You have not played" in warning.text and not received(early)

    await arena.wait_until("2027-03-03T00:00Z")
    (news,) = received(early)
    assert "New dailies have opened" in news.text and "not played" not in news.text
    assert "keep your streak of 1 day." in news.text


@pytest.mark.parametrize(
    ("daily_zone", "hour", "zone", "sent"),
    [
        # The player's clocks go back, and then forward.
        ("UTC", 19, "New York", ["11-06T23", "11-07T23", "11-08T00", "11-09T00"]),
        ("UTC", 19, "New York", ["03-13T00", "03-14T00", "03-15T23"]),
        # The bot's clocks go forward, and then back.
        ("Europe/London", 23, "UTC", ["03-27T23", "03-28T22", "03-28T23", "03-29T23"]),
        ("Europe/London", 23, "UTC", ["10-29T23", "10-30T23", "11-01T23"]),
    ],
)
async def test_each_daily_gets_one_reminder_when_clocks_change(
    sqlite_url, daily_zone, hour, zone, sent
):
    times = [Clock.at(f"2027-{each}:00Z").now for each in sent]
    async with Arena(sqlite_url, clock=Clock(times[0] - HOUR), DAILY_TIMEZONE=daily_zone) as arena:
        player = arena.player()
        await player.command("remind", hour=hour, zone=zone)
        while arena.clock.now < times[-1]:
            at_night = arena.clock.now % DAY >= 21 * HOUR or not arena.clock.now % DAY
            await arena.wait(HOUR if at_night else 5 * HOUR)
        assert [each.created_at for each in received(player)] == times
        days = [datetime.fromtimestamp(each, ZoneInfo(daily_zone)).toordinal() for each in times]
        assert days == list(range(days[0], days[0] + len(days)))


@pytest.mark.parametrize(
    ("hour", "zone", "turn", "flaw", "better"),
    [
        (18, "Chicago", "18:00", "just after that", "16:00"),
        (17, "Chicago", "18:00", "little time", "16:00"),
        (5, "UTC+5:30", "05:30", "little time", "21:00"),
    ],
)
async def test_remind_says_when_the_dailies_turn_and_offers_a_better_hour(
    arena, hour, zone, turn, flaw, better
):
    player = arena.player()
    answer = await player.command("remind", hour=hour, zone=zone)
    assert f"turn at **{turn}**" in answer.text and flaw in answer.text
    moved = await player.press(f"Move it to {better}")
    assert f"at **{better}**" in moved.text and f"turn at **{turn}**" in moved.text
    assert "safer" not in moved.text and labels(moved) == ["Stop reminders"]


async def test_admin_settings_says_when_the_dailies_turn_and_suggests_a_better_hour(arena):
    admin = arena.player(admin=True)
    poor = (await admin.command("admin settings", hour=17, zone="Chicago")).text
    assert "turn at 18:00, soon after the post. At 19:00" in poor
    good = (await admin.command("admin settings", hour=9)).text
    assert "18:00 in this server's zone" in good and "soon after" not in good


@pytest.mark.parametrize("advise", [reminder_advice, post_advice])
def test_a_suggested_hour_is_a_good_one_by_day_on_every_clock(advise):
    midnight = int(MONDAY_NOON) + 12 * HOUR
    for zone in map(ZoneInfo, one_for_each_clock(listed_zones())):
        (better,) = {each.better_hour for at in range(24) if (each := advise(at, zone, midnight))}
        assert 8 <= better <= 21 and advise(better, zone, midnight) is None
