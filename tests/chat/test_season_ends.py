"""Who is named at a season's end, and when."""

import gzip
import re

import pytest

from bot.services.calendar import DAY, HOUR
from bot.services.membership import TABLE_TRUST
from bot.services.posting.outbox import DAILY_CHECK_SECONDS
from bot.storage import puzzle_tables
from bot.storage.db.opening import sqlite_path
from tests.arena import Arena, Clock, posts
from tests.chat.test_champions import LAST_OF_MARCH, announcements, name_role
from tests.games import DATA


@pytest.fixture
async def arena(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at(LAST_OF_MARCH)) as running:
        yield running


async def solve(player, moves=None):
    await player.command("daily", game="puzzle")
    await player.play_out(moves)
    return player


async def start_league(arena):
    admin, role = await name_role(arena)
    await admin.command("admin channel")
    await arena.tick()
    return admin, role


def in_a_dm(arena, player):
    return arena.player(arena.discord.dm_of(player.user), user=player.user)


def rows(message):
    return re.findall(r"^\*\*(\d\w\w)\*\* (\w+)", message.text, re.M)


async def test_the_title_and_role_pass_over_a_leader_who_has_left(database_url):
    async with Arena(database_url, clock=Clock.at(LAST_OF_MARCH)) as arena:
        _, role = await start_league(arena)
        gone, second = await solve(arena.player(name="Gone")), arena.player(name="Second")
        await second.command("daily", game="puzzle")
        await second.slip()
        await second.play_out()
        await solve(arena.player(name="Third"), 1)
        await arena.wait(DAILY_CHECK_SECONDS)
        arena.discord.remove_member(arena.guild, gone.user)
        await arena.wait_until("2027-04-01T01:00Z")
        assert arena.discord.refusals.pop().code == 10007
        _, announcement, first_of_april = posts(arena.channel)
        assert "**Second** is the champion" in announcement.text
        assert rows(announcement) == [("1st", "Second"), ("2nd", "Third")]
        assert first_of_april.text.startswith("## Daily #2")
        assert role.holders == {second.user.id}
        assert "title" not in (await in_a_dm(arena, gone).command("stats")).text

        arena.discord.remove_member(arena.guild, second.user)
        await arena.wait(DAY)
        assert "March 2027 champion" in (await in_a_dm(arena, second).command("stats")).text
        assert {each.code for each in arena.discord.refusals} == {10007}
        arena.discord.refusals.clear()


async def test_one_who_has_left_is_off_the_tables_until_they_play_there_again(arena):
    admin, _ = await start_league(arena)
    gone = await solve(arena.player(name="Gone"))
    arena.discord.remove_member(arena.guild, gone.user)
    await arena.wait(DAILY_CHECK_SECONDS)
    assert arena.discord.refusals.pop().code == 10007
    await in_a_dm(arena, gone).command("daily", game="interchange")
    await gone.play_out(2, resign=False)
    assert "Gone" not in posts(arena.channel)[0].text
    assert not rows(await admin.command("season")) + rows(await admin.command("leaderboard"))
    arena.guild.departed.clear()
    await gone.command("daily")
    assert rows(await admin.command("season")) == [("1st", "Gone")]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("season", {}),
        ("leaderboard", {"period": "all"}),
        ("leaderboard", {"by": "rating"}),
        ("leaderboard", {"by": "runs"}),
        (None, {}),
    ],
)
async def test_a_table_that_is_asked_for_names_nobody_who_has_left(arena, command, options):
    gone, stays = await solve(arena.player()), await solve(arena.player(name="Stays"), 1)
    async with arena.services.context.database.transaction() as db:
        for player, worth in ((gone, 2000), (stays, 1500)):
            await db.execute("DELETE FROM ratings WHERE player_id = :id", id=player.user.id)
            figures = dict.fromkeys(("deviation", "volatility", "rated_at"), 1)
            await db.insert("ratings", player_id=player.user.id, rating=worth, results=5, **figures)
            await puzzle_tables.set_best_run(db, player.user.id, worth)
            await puzzle_tables.join(db, arena.guild.id, player.user.id)
    if options.get("period") == "all":
        await arena.wait(DAY)
        arena.clock.now += TABLE_TRUST
    arena.discord.remove_member(arena.guild, gone.user)
    shown = await (stays.command(command, **options) if command else stays.press("Table"))
    assert rows(shown) == [("1st", "Stays")]
    assert arena.discord.refusals.pop().code == 10007


async def test_discord_is_asked_about_a_player_once_in_ten_minutes(arena):
    gone, stays = await solve(arena.player(name="Gone")), arena.player()
    await stays.command("leaderboard")
    arena.discord.remove_member(arena.guild, gone.user)
    assert rows(await stays.command("season")) == [("1st", "Gone")]
    arena.clock.now += TABLE_TRUST
    assert not rows(await stays.command("season"))
    assert arena.discord.refusals.pop().code == 10007


@pytest.mark.parametrize("looked_first", [False, True])
async def test_a_competition_is_not_won_by_one_who_has_left(arenas, looked_first):
    admin, gone, stays = (arenas.player(name=name, admin=True) for name in ("A", "Gone", "Stays"))
    card = await admin.command("competition create", name="Cup", puzzle=True, length="1h")
    arenas.expect_pings = True
    for player in (gone, stays):
        await player.press("Join and play", card)
        await player.play_out()
    arenas.discord.remove_member(arenas.guild, gone.user)
    if looked_first:
        assert rows(await admin.command("competition standings")) == [("1st", "Stays")]
    await arenas.wait(HOUR)
    assert arenas.discord.refusals.pop().code == 10007
    final = posts(arenas.channel)[-1]
    assert "**Stays** wins the title" in final.text and rows(final) == [("1st", "Stays")]
    assert "title" not in (await in_a_dm(arenas, gone).command("stats")).text

    arenas.discord.remove_member(arenas.guild, stays.user)
    await arenas.wait(HOUR)
    assert rows(await admin.command("competition standings")) == [("1st", "Stays")]


async def test_a_title_waits_while_discord_cannot_say_who_is_there(arena):
    _, role = await start_league(arena)
    champion = await solve(arena.player())
    await arena.wait_until("2027-04-01T00:59Z")
    arena.discord.faults.at_random(seed=1, only="GET /guilds/", reset_before=1)
    await arena.wait(HOUR)
    assert not announcements(arena) and not role.holders
    arena.discord.faults.clear()
    await arena.tick()
    assert len(announcements(arena)) == 1 and role.holders == {champion.user.id}


async def test_a_stranger_who_joins_in_the_extra_hour_counts_from_the_new_month(database_url):
    async with Arena(database_url, clock=Clock.at(LAST_OF_MARCH)) as arena:
        admin, _ = await start_league(arena)
        await solve(arena.player(name="Local"), 1)
        stranger = arena.player(name="Stranger")
        away = await solve(in_a_dm(arena, stranger))
        await away.command("daily", game="alternations")
        await arena.wait_until("2027-04-01T00:50Z")
        await stranger.command("daily", game="alternations")
        await stranger.play_out()
        await solve(stranger)
        await arena.wait_until("2027-04-01T01:00Z")
        assert rows(announcements(arena)[0]) == [("1st", "Local")]
        assert rows(await admin.command("season")) == [("1st", "Stranger")]


async def test_after_a_whole_month_down_the_role_goes_to_the_last_champion(arena):
    _, role = await start_league(arena)
    await solve(arena.player())
    await arena.wait(DAY)
    april = await solve(arena.player(name="April"))
    await arena.stop()
    arena.clock.now += 65 * DAY
    await arena.start()
    assert role.holders == {april.user.id}
    assert "**April** is the champion" in announcements(arena)[-1].text


async def test_an_upgrade_announces_no_month_that_was_not_played_for_points(sqlite_url):
    sqlite_path(sqlite_url).write_bytes(gzip.decompress((DATA / "schema-0001.db.gz").read_bytes()))
    async with Arena(sqlite_url) as arena:
        (server,) = await arena.query("SELECT * FROM servers")
        assert server["channel_id"] and await arena.query("SELECT * FROM season_places")
        assert not await arena.query("SELECT * FROM posts WHERE kind = 'season'")
        assert not announcements(arena)
        assert not await arena.services.admin.set_champion_role(server["guild_id"], 7)
