"""What Discord hides from the bot, asks of it, and lets it do only a few times."""

import discord

from bot.playground.stand_in.history import Draft
from bot.playground.stand_in.world import ChannelType
from bot.services.calendar import DAY, HOUR
from bot.services.posting.outbox import DAILY_CHECK_SECONDS
from tests.arena import Arena, Clock, labels, posts
from tests.chat.test_champions import LAST_OF_MARCH, name_role, winner
from tests.chat.test_daily_post import finish


async def test_a_role_that_moderates_one_channel_is_no_prize(arena):
    admin, role = arena.player(admin=True), arena.discord.add_role(arena.guild, "Staff")
    await arena.discord.let_bot_manage_roles(arena.guild)
    for power in ("pin_messages", "bypass_slowmode", "manage_messages", "mention_everyone"):
        await arena.discord.grant(arena.channel, role, discord.Permissions(**{power: True}).value)
        answer = await admin.command("admin champion", role=role)
        assert "has moderators' permissions" in answer.text and "Nothing was saved" in answer.text


async def test_the_audit_log_says_why_a_role_moved_in_the_servers_language(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at(LAST_OF_MARCH)) as arena:
        admin, _role = await name_role(arena)
        await winner(arena)
        await arena.wait(DAY)
        await admin.command("admin settings", language="ru")
        await admin.command("admin champion", off=True)
        await arena.tick()
        assert arena.guild.audit_log == [
            "Won the last solitaire season",
            "Роль чемпиона по пасьянсу перешла к другому или отключена",
        ]


async def test_a_sync_keeps_the_translations_of_an_entry_point(arena):
    commands = arena.discord.commands
    commands.turn_on_activities()
    commands.registered[-1]["description_localizations"] = {"de": "Starten"}
    await arena.restart()
    (launch,) = (each for each in commands.registered if each["name"] == "launch")
    assert launch["description_localizations"] == {"de": "Starten"}


def news_channel(arena):
    return arena.discord.add_channel(arena.guild, "news", type=ChannelType.ANNOUNCEMENT)


def publish_and_use_up_edits(arena, channel, message):
    arena.discord.publish(message)
    for _ in range(3):
        arena.discord.history.edit(channel, message.id, Draft({}))


async def test_a_published_daily_post_is_edited_once_an_hour(arena):
    news = news_channel(arena)
    await arena.player(news, admin=True).command("admin channel")
    await arena.tick()
    arena.discord.publish(posts(news)[0])
    for _ in range(5):
        await finish(arena, moves=1)
        await arena.wait(DAILY_CHECK_SECONDS)
    assert posts(news)[0].edits == 1
    await arena.wait(2 * DAILY_CHECK_SECONDS)
    assert "5 played" in posts(news)[0].text


async def test_an_announcement_that_takes_no_more_edits_is_left_for_an_hour(arena):
    news = news_channel(arena)
    host = arena.player(news)
    card = await host.command("duel")
    publish_and_use_up_edits(arena, news, card)
    assert "was withdrawn" in (await host.press("Withdraw", card)).text
    for _ in range(5):
        await arena.tick()
        await arena.wait(DAILY_CHECK_SECONDS)
    # One refusal for the press, and one for the bot's own edit.
    assert [arena.discord.refusals.pop().code for _ in range(2)] == [20028, 20028]
    assert "Accept" in labels(arena.discord.current(card)) and not arena.errors("post")
    await arena.wait(HOUR)
    assert "was withdrawn" in arena.discord.current(card).text


async def test_an_admin_is_told_how_many_channels_could_not_be_checked(arena):
    admin, role = arena.player(admin=True), arena.discord.add_role(arena.guild, "Staff")
    await arena.discord.let_bot_manage_roles(arena.guild)
    staff, log = (arena.discord.add_channel(arena.guild, name) for name in ("staff", "log"))
    await arena.discord.grant(staff, role, discord.Permissions(manage_messages=True).value)
    for channel in (staff, log):
        await arena.discord.deny(channel, "view_channel")
    assert "not check 2 channels" in (await admin.command("admin champion", role=role)).text
    await arena.discord.allow(staff, "view_channel")
    status = (await admin.command("admin status")).text
    assert "not check 1 channel " in status and "has moderators' permissions" in status


async def test_an_admin_is_told_which_private_channels_the_champions_role_opens(arena):
    admin, role = arena.player(admin=True), arena.discord.add_role(arena.guild, "Champion")
    await arena.discord.let_bot_manage_roles(arena.guild)
    everyone, view = arena.guild.everyone, discord.Permissions(view_channel=True).value
    lounge = arena.discord.add_channel(arena.guild, "lounge")
    await arena.discord.change_role(arena.guild, everyone, permissions=everyone.permissions & ~view)
    for channel, whom in ((arena.channel, everyone), (arena.channel, role), (lounge, role)):
        await arena.discord.grant(channel, whom, view)
    for answer in (
        await admin.command("admin champion", role=role),
        await admin.command("admin status"),
    ):
        assert f"lets a champion into <#{lounge.id}>." in answer.text
