"""What is posted, edited or given away happens once, and only in its own time."""

import asyncio
from datetime import date

import pytest

from bot.engine.errors import Refusal
from bot.services.calendar import HOUR
from bot.services.context import Visitor
from bot.services.league.stats import stats_of
from bot.services.posting.outbox import CLAIM_SECONDS
from bot.storage import live_messages, posts
from bot.storage.posts import Post, PostKind
from tests.arena import Clock
from tests.league import league
from tests.services.test_contests import ANN, GUILD, draw_and_resign, stored

MARCH = date(2027, 3, 1)


def card(now):
    return Post(PostKind.DUEL_CARD, "1", GUILD, 2, now, now + HOUR, live_until=now + HOUR)


async def test_only_one_courier_gets_a_post_until_its_claim_runs_out(services):
    outbox = services.outbox
    await stored(services, posts.add, card(services.context.now()))
    for _try in range(2):
        (post,) = await outbox.due()
        claims = await asyncio.gather(*(outbox.claim(post) for _courier in range(3)))
        assert (sum(claims), await outbox.due()) == (1, [])
        services.clock.now += CLAIM_SECONDS


async def test_a_change_during_an_edit_gets_an_edit_of_its_own(services):
    outbox, now = services.outbox, services.context.now()
    await stored(services, live_messages.add, card(now), 7, "", now)
    (editing,) = await outbox.due_edits()
    await outbox.postpone_edit(editing, CLAIM_SECONDS)
    await stored(services, live_messages.refresh, PostKind.DUEL_CARD, "1", now)
    await outbox.up_to_date(editing, "before the change")
    (again,) = await outbox.due_edits()
    await outbox.up_to_date(again, "after the change")
    assert await outbox.due_edits() == []


async def test_first_place_with_no_points_wins_no_title_and_no_role(sqlite_url):
    async with league(sqlite_url, Clock.at("2027-03-31T12:00Z")) as club:
        services = club.services
        for player, guild, home in ((1, 10, 0), (2, 20, 1)):
            await services.admin.set_champion_role(guild, 99)
            await club.join(player, guild)
            await club.play(player, home=home)
        await club.go_to("2027-04-01T01:00Z")
        for player, guild, titles in ((1, 10, 0), (2, 20, 1)):
            season = await services.seasons.season(player, guild, MARCH)
            assert season.final and season.page.own.place == 1
            assert len(season.champions) == titles
            assert len(await services.outbox.role_changes(guild)) == titles
            assert len((await stats_of(club.context, player, guild)).seasons) == titles


async def test_an_upgrade_announces_none_of_the_months_played_before_it(sqlite_url):
    async with league(sqlite_url, Clock.at("2027-03-10T12:00Z")) as club:
        services = club.services
        await services.admin.set_channel(10, 100)
        await club.join(1, 10)
        for day in ("2027-01-10", "2027-02-10", "2027-03-10"):
            await club.play(1, day=day)
        async with club.context.database.transaction() as db:
            # Release 1.0.0 had no puzzles, and no seasons.
            await db.execute("DELETE FROM challenges WHERE puzzle = 1 AND day < '2027-03'")
        await club.go_to("2027-04-01T01:00Z")
        assert len(await services.seasons.months(10)) == 4
        announced = await club.query("SELECT subject FROM posts WHERE kind = 'season'")
        assert announced == [{"subject": "2027-03"}]


async def test_a_reminder_that_was_not_sent_ends_with_its_day(sqlite_url):
    async with league(sqlite_url) as club:
        await club.services.reminders.start(ANN, 23, None, "en-US")
        await club.go_to("2027-03-01T23:00Z")
        await club.go_to("2027-03-01T23:59Z")
        assert [post.subject for post in await club.services.outbox.due()] == ["2027-03-01"]
        await club.go_to("2027-03-02T00:00Z")
        assert await club.services.outbox.due() == []


async def test_a_daily_is_given_away_only_once_its_hour_of_grace_is_over(services):
    dailies = services.dailies
    game = await services.dealer.when_ready(lambda: dailies.enter(ANN, "alternations"))
    await draw_and_resign(services, game)
    onlooker, daily = Visitor(9, "Onlooker", GUILD), game.challenge
    for moment in (services.clock.now, daily.closes_at, daily.ends_at - 1):
        services.clock.now = moment
        with pytest.raises(Refusal, match="has not ended"):
            await dailies.past(onlooker.id, daily.id)
        with pytest.raises(Refusal):
            await dailies.watch_best_game(onlooker, MARCH)
        assert await dailies.archive(onlooker.id, 0) == ([], False)
    services.clock.now = daily.ends_at
    assert (await dailies.past(onlooker.id, daily.id)).deal_code == game.row.deal_code
    assert (await dailies.watch_best_game(onlooker, MARCH)).id == game.id
