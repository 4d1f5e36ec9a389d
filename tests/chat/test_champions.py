"""The champion's role, and the post that ends a season."""

import pytest

from bot.playground.stand_in.world import Permission
from bot.services.calendar import DAY
from bot.services.posting.outbox import RETRY_AFTER_PROBLEM
from bot.storage.db.database import StorageError
from tests.arena import Arena, Clock, posts
from tests.operations.seats import eventually
from tests.operations.test_posts import crash_before_recording

LAST_OF_MARCH = "2027-03-31T12:00Z"


@pytest.fixture
async def arena(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at(LAST_OF_MARCH)) as running:
        yield running


async def name_role(arena, name="Champion"):
    role, admin = arena.discord.add_role(arena.guild, name), arena.player(admin=True)
    await arena.discord.let_bot_manage_roles(arena.guild)
    await admin.command("admin champion", role=role)
    return admin, role


async def winner(arena):
    player = arena.player()
    await player.command("daily", game="alternations")
    await player.play_out()
    return player


def announcements(arena):
    return [post for post in posts(arena.channel) if "season is over" in post.text]


async def test_the_role_moves_to_each_new_champion_and_a_tie_shares_it(database_url):
    async with Arena(database_url, clock=Clock.at(LAST_OF_MARCH)) as arena:
        admin, role = await name_role(arena)
        assert "when this month ends" in admin.last.text
        first = await winner(arena)
        await arena.wait(DAY)
        assert role.holders == {first.user.id}
        tied = [await winner(arena) for _ in range(2)]
        await arena.stop()
        arena.clock.now += 30 * DAY
        await arena.start()
        assert role.holders == {each.user.id for each in tied}
        assert not await arena.query("SELECT * FROM posts")


async def test_a_role_named_later_goes_to_the_reigning_champion_and_can_be_taken_back(arena):
    champion = await winner(arena)
    await arena.wait(DAY)
    admin, old = await name_role(arena)
    assert "last season's champion now" in admin.last.text
    await arena.tick()
    assert old.holders == {champion.user.id}
    admin, new = await name_role(arena, "Winner")
    await arena.tick()
    assert (old.holders, new.holders) == (set(), {champion.user.id})
    await admin.command("admin champion", off=True)
    await arena.tick()
    assert not new.holders and not await arena.query("SELECT * FROM role_holders")


async def test_all_that_is_missing_is_said_beforehand(arena):
    admin, add = arena.player(admin=True), arena.discord.add_role
    high = add(arena.guild, "High", above_bot=True)
    text = (await admin.command("admin champion", role=high)).text
    assert "Manage Roles" in text and f"Drag my role above <@&{high.id}>" in text
    await arena.discord.let_bot_manage_roles(arena.guild)
    unfit = {
        add(arena.guild, "Booster", managed=True): "nobody give",
        arena.guild.everyone: "nobody give",
        add(arena.guild, "Staff", permissions=Permission.manage_guild): "moderators' permissions",
    }
    for role, why in unfit.items():
        assert why in (await admin.command("admin champion", role=role)).text
    assert "role option" in (await admin.command("admin champion")).text
    assert "Champion's role: none" in (await admin.command("admin status")).text


@pytest.mark.parametrize(
    ("change", "why"),
    [({"position": 500}, "Drag my role"), ({"permissions": Permission.manage_guild}, "moderators")],
)
async def test_a_role_that_has_become_unfit_waits_and_the_admin_sees_why(arena, change, why):
    admin, role = await name_role(arena)
    champion, before = await winner(arena), {name: getattr(role, name) for name in change}
    await arena.discord.change_role(arena.guild, role, **change)
    assert why in (await admin.command("admin status")).text
    await arena.wait(DAY)
    status = (await admin.command("admin status")).text
    assert status.count(why) == 1 and "moving the champion's role" in status
    assert not role.holders
    await arena.discord.change_role(arena.guild, role, **before)
    await arena.wait(RETRY_AFTER_PROBLEM)
    assert role.holders == {champion.user.id}
    assert "⚠️" not in (await admin.command("admin status")).text


async def test_a_champion_who_has_left_is_asked_for_once(arena):
    await name_role(arena)
    arena.discord.remove_member(arena.guild, (await winner(arena)).user)
    await arena.wait(2 * DAY)
    assert arena.discord.refusals.pop().code == 10007


async def test_a_deleted_role_is_reported_and_the_season_still_ends(arena):
    admin, role = await name_role(arena)
    await admin.command("admin channel")
    await winner(arena)
    await arena.discord.delete_role(arena.guild, role)
    await arena.wait(DAY)
    assert len(announcements(arena)) == 1
    assert "role has been deleted" in (await admin.command("admin status")).text


async def test_a_champion_who_deletes_their_data_loses_the_role_and_leaves_no_id(arena):
    _, role = await name_role(arena)
    champion = await winner(arena)
    await arena.wait(DAY)
    await champion.command("privacy delete")
    await champion.press("Delete everything")
    await arena.tick()
    assert not role.holders and not await arena.query("SELECT * FROM role_holders")


async def test_a_crash_at_the_seasons_end_loses_and_doubles_nothing(arena):
    async def crash(*arguments):
        raise StorageError("the process is gone")

    admin, role = await name_role(arena)
    await admin.command("admin channel")
    champion = await winner(arena)
    await arena.tick()
    crash_before_recording(arena)
    arena.services.outbox.role_changed = crash
    await arena.wait_until("2027-04-01T01:00Z")
    await arena.restart()
    await arena.wait(RETRY_AFTER_PROBLEM)
    assert len(announcements(arena)) == 1 and role.holders == {champion.user.id}
    assert not await arena.query("SELECT * FROM posts")


async def test_a_stuck_announcement_follows_the_post_to_a_new_channel(arena):
    admin, old = arena.player(admin=True), arena.discord.add_channel(arena.guild, "old")
    await admin.command("admin channel", channel=old)
    await winner(arena)
    await arena.tick()
    await arena.discord.deny(old, "send_messages")
    await arena.wait(DAY)
    assert "the end of the March 2027 season" in (await admin.command("admin status")).text
    await admin.command("admin channel")
    await arena.tick()
    assert len(announcements(arena)) == 1


async def test_a_server_that_removed_the_bot_keeps_no_role_or_holder(arena):
    await name_role(arena)
    await winner(arena)
    await arena.wait(DAY)
    await arena.discord.remove_bot(arena.guild)
    await eventually(lambda: arena.query("SELECT 1 FROM servers WHERE champion_role_id IS NULL"))
    assert not await arena.query("SELECT * FROM role_holders")
