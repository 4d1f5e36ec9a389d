from datetime import date

import pytest

from bot.chat.posts.dailies import season_post
from bot.present.season import Season
from bot.present.stats import OwnStats
from bot.present.targets import Reader
from bot.services.context import Visitor
from bot.services.league.medals import Medal, MedalProgress
from tests.arena import Clock
from tests.league import league


async def lines_of(run, page, player, guild_id=10):
    screen = await page.screen(Reader(run.services, Visitor(player, "P", guild_id)))
    return [str(each) for each in screen.lines if each]


async def solve(run, player, days, month="2027-03", game="puzzle", **how):
    return [await run.play(player, game, day=f"{month}-{day:02}", **how) for day in days]


@pytest.mark.parametrize(
    ("points", "medal", "following"),
    [
        (1499, None, Medal.BRONZE),
        (1500, Medal.BRONZE, Medal.SILVER),
        (4499, Medal.BRONZE, Medal.SILVER),
        (4500, Medal.SILVER, Medal.GOLD),
        (8999, Medal.SILVER, Medal.GOLD),
        (9000, Medal.GOLD, None),
    ],
)
def test_a_medal_is_earned_with_its_last_point(points, medal, following):
    progress = MedalProgress(date(2027, 3, 1), points)
    assert (progress.medal, progress.next) == (medal, following)


async def test_one_who_joins_in_the_last_week_reaches_bronze_with_two_slips_a_day(sqlite_url):
    async with league(sqlite_url, Clock.at("2027-03-31T12:00Z")) as run:
        await run.join(1, 10)
        assert "Bronze medal in 1,500 more points" in await lines_of(run, Season(), 1)
        first, *_ = await solve(run, 1, range(26, 32), slips=2)
        await run.services.admin.set_void(10, 1, first, True)
        for guild_id in (10, None):
            said = "Your medal: Bronze · Silver medal in 2,820 more points"
            assert said in await lines_of(run, Season(), 1, guild_id)


async def test_past_months_keep_their_medals_and_the_seasons_post_counts_them(database_url):
    async with league(database_url, Clock.at("2027-03-31T12:00Z")) as run:
        for player in range(1, 6):
            await run.join(player, 10)
        await solve(run, 1, range(1, 5), "2027-02")
        await solve(run, 1, range(1, 21))
        await solve(run, 1, range(1, 4), game="alternations")
        # Only the best 20 days count, so puzzles alone earn no gold.
        await solve(run, 2, range(1, 25))
        for player, days in ((3, 4), (4, 4), (5, 3)):
            await solve(run, player, range(1, days + 1))
        await run.services.admin.set_channel(10, 99)
        await run.go_to("2027-04-01T01:00Z")

        assert "Your medal: Silver" in await lines_of(run, Season(month="2027-03"), 2)
        assert "Medals: 🥇 Gold ×1 · 🥉 Bronze ×1" in await lines_of(run, OwnStats(), 1)
        assert "Medal" not in "".join(await lines_of(run, OwnStats(), 5))
        (march,) = (each for each in await run.services.outbox.due() if each.subject == "2027-03")
        post = await season_post(run.services, march)
        assert "Medals: 🥇 Gold ×1 · 🥈 Silver ×1 · 🥉 Bronze ×2" in post.text
        assert not post.pings and "<@" not in post.text
