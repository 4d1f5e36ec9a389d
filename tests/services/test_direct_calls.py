"""The services check their own arguments, since Discord's menus are not the only way in."""

from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.services.calendar import DAY
from bot.services.league.dailies import game_of
from bot.services.league.leaderboards import leaderboard_page
from bot.storage.players import Player
from bot.storage.servers import Server
from tests.services.test_contests import (
    ANN,
    BOB,
    CAT,
    CHANNEL,
    GUILD,
    RULES,
    create,
    draw_and_resign,
)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def test_a_player_can_change_only_their_settings_and_only_to_values_that_exist(services):
    daily = await services.dealer.when_ready(lambda: services.dailies.enter(BOB, "alternations"))
    await services.players.change(ANN, tips=False)
    for name, value in {
        "current_game": daily.id,
        "id": BOB.id,
        "lessons": "all",
        "name = 'x', lessons": "",
        "autoplay": "no",
        "display": "film",
        "colours": "three",
        "move_order": "best",
        "language": "tlh",
    }.items():
        with pytest.raises(Refusal, match=f"{name} can't be “{value}”"):
            await services.players.change(ANN, pings=False, **{name: value})
    assert await services.players.get(ANN.id) == Player(ANN.id, ANN.name, tips=False)


async def test_a_server_takes_no_setting_that_would_stop_everyones_posts(services):
    await services.admin.set_channel(GUILD, CHANNEL)
    for name, value in [
        ("post_hour", 24),
        ("zone", "Mars/Olympus"),
        ("zone", None),
        ("language", "tlh"),
        ("queued_day", "9999-01-01"),
        ("champion_role_id", 5),
    ]:
        with pytest.raises(Refusal, match=f"“{value}”"):
            await services.admin.change(GUILD, **{name: value})
    assert await services.admin.server(GUILD) == Server(GUILD, CHANNEL)
    assert (await services.admin.change(GUILD, zone="paris")).server.zone == "Europe/Paris"


@pytest.mark.parametrize(
    ("rules", "difficulty"), [(RULES, "fiendish"), (replace(RULES, game="spider"), "easy")]
)
async def test_no_contest_is_made_of_deals_that_the_pool_cannot_make(services, rules, difficulty):
    with pytest.raises(Refusal, match="can't be"):
        await services.duels.invite(ANN, BOB, rules, difficulty, CHANNEL)
    with pytest.raises(Refusal, match="can't be"):
        await create(services, rules=rules, difficulty=difficulty)
    assert await services.duels.waiting_for(BOB.id) == []
    assert await services.competitions.listed(GUILD) == []


async def test_a_competitions_name_must_fit_its_posts(services):
    with pytest.raises(Refusal, match="50 characters at most"):
        await create(services, name="n" * 51)
    assert (await create(services, name="n" * 50)).title == "n" * 50


async def test_a_duel_cannot_take_the_place_of_a_next_week_or_of_others_rematch(services):
    weekly = await create(services, weekly=True)
    others = await services.duels.invite(ANN, BOB, RULES, "easy", CHANNEL)
    for followed in (weekly, others):
        with pytest.raises(Refusal, match="two other players"):
            await services.duels.offer_rematch(CAT, followed.id, post_card=False)


async def test_nobody_learns_the_score_to_beat_before_a_duel_ends(services):
    duel = await services.duels.invite(ANN, BOB, RULES, "shuffled", CHANNEL)
    await services.duels.accept(BOB, duel.id)
    await draw_and_resign(services, await services.duels.play(ANN, duel.id))

    async def scored():
        tables = (
            await services.challenges.table(duel.id),
            (await services.duels.sheet(duel.id)).table,
            (await services.competitions.sheet(duel.id, BOB.id)).table,
        )
        return {each.player_id for table in tables for each in table.standings}

    assert await scored() == set()
    services.clock.now += DAY
    assert await scored() == {ANN.id}


async def test_the_archive_holds_only_dailies_that_had_a_deal(services):
    cup = await create(services)
    played = await services.dealer.when_ready(lambda: services.dailies.enter(ANN, "alternations"))
    undealt = next(d for d in await services.dailies.remaining(ANN.id) if game_of(d) == "puzzle")
    services.clock.now += 2 * DAY
    for challenge in (cup, undealt):
        with pytest.raises(Refusal, match="no daily"):
            await services.dailies.past(ANN.id, challenge.id)
    (past,), _older = await services.dailies.archive(ANN.id, -1)
    assert past.deal_code == played.row.deal_code


async def test_a_leaderboard_that_does_not_exist_is_refused(services):
    with pytest.raises(Refusal, match="period can't be “year”"):
        await leaderboard_page(services.context, ANN.id, GUILD, "year", None, 0)
    with pytest.raises(Refusal, match="by can't be “luck”"):
        await leaderboard_page(services.context, ANN.id, GUILD, "week", None, 0, "luck")
