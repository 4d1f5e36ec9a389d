import asyncio
import io

import discord
import pytest

from bot.playground.stand_in.errors import Impossible
from bot.playground.stand_in.world import ChannelType, Permission
from tests.playground.conftest import refused
from tests.playground.toy_bot import counter


@pytest.fixture
def target(bot, channel):
    return bot.get_partial_messageable(channel.id)


@pytest.mark.parametrize("name", [permission.name for permission in Permission])
async def test_discord_py_works_out_the_same_permissions(stand_in, bot, channel, name):
    thread = stand_in.add_thread(channel, "thread")
    await stand_in.deny(channel, name)
    for place in (channel, thread):
        cached = bot.get_channel(place.id)
        computed = cached.permissions_for(cached.guild.me)
        assert not getattr(computed, name)
        # discord.py leaves Connect set in a thread, where it means nothing.
        assert computed.value & ~Permission.connect.value == place.app_permissions


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("view_channel", 50001),
        *((name, 50013) for name in ("send_messages", "attach_files")),
    ],
)
async def test_a_post_needs_its_permissions(stand_in, channel, target, name, code):
    def post():
        return target.send(file=discord.File(io.BytesIO(b"x"), "a"))

    await stand_in.deny(channel, name)
    with refused(403, code):
        await post()
    await stand_in.allow(channel, name)
    await post()
    assert len(channel.messages) == 1


async def test_a_nonce_stops_a_double_post_for_a_few_minutes(channel, target, clock):
    first = await target.send("Daily", nonce="day-1")
    clock.now += 60
    assert (await target.send("Daily", nonce="day-1")).id == first.id
    clock.now += 600
    late = await target.send("Daily", nonce="day-1")
    assert late.created_at.timestamp() == clock.now
    assert len(channel.messages) == 2
    with refused(400, 50035):
        await target.send("Daily", nonce="n" * 26)


async def test_history_is_public_paged_and_empty_without_permission(seat, stand_in, target):
    async def read(**query):
        return [message.content async for message in target.history(**query)]

    first, _, last = [await target.send(text) for text in "abc"]
    await seat.command("count", private=True)
    assert await read() == ["c", "b", "a"]
    assert await read(limit=1, before=last) == await read(limit=1, after=first) == ["b"]
    await stand_in.deny(seat.channel, "read_message_history")
    assert await read() == []


async def test_a_private_reply_is_out_of_reach_of_channel_routes(seat, target):
    message = (await seat.command("count", private=True)).message
    with refused(404, 10008):
        await target.get_partial_message(message.id).edit(content="Edited")
    with refused(404, 10008):
        await target.get_partial_message(message.id).delete()


async def test_a_deleted_channel_is_unknown_with_its_threads(stand_in, bot, channel):
    thread = stand_in.add_thread(channel, "thread")
    assert (await bot.fetch_channel(thread.id)).parent_id == channel.id
    await stand_in.delete_channel(channel)
    for place in (channel, thread):
        assert bot.get_channel(place.id) is None
        with refused(404, 10003):
            await bot.get_partial_messageable(place.id).send("Hello")


async def test_a_server_that_removed_the_bot_is_closed_to_it(stand_in, bot, channel, target):
    await stand_in.remove_bot(channel.guild)
    assert not bot.guilds
    with refused(403, 50001):
        await target.send("Hello")


async def test_an_archived_thread_refuses_edits_until_a_post_reopens_it(seat, stand_in, bot):
    thread = stand_in.add_thread(seat.channel, "thread")
    target = bot.get_partial_messageable(thread.id)
    message = await target.send("One")
    await stand_in.archive(thread)
    with refused(400, 50083):
        await message.edit(content="Edited")
    with pytest.raises(Impossible, match="archived"):
        await stand_in.seat(seat.user, thread).command("count")
    await target.send("Two")
    assert (await message.edit(content="Edited")).content == "Edited"
    await stand_in.archive(thread, locked=True)
    with refused(403, 160005):
        await target.send("Three")


async def test_pings_follow_the_allowed_mentions(seat, channel, target):
    text = "<@1> <@2> @everyone"
    only_one = discord.AllowedMentions(everyone=False, users=[discord.Object(1)])
    await seat.command("echo", text=text)
    for allowed in (None, only_one, discord.AllowedMentions.none()):
        await target.send(text, allowed_mentions=allowed)
    assert [m.pings for m in channel.messages] == [{1, 2}, {1, 2, "everyone"}, {1}, set()]


async def test_ids_keep_rising_when_the_clock_goes_back(target, clock):
    first = await target.send("One")
    clock.now -= 86_400
    assert (await target.send("Two")).id > first.id


async def test_a_role_is_pinged_only_if_mentionable_or_the_bot_may_ping_all(
    stand_in, channel, target
):
    quiet = stand_in.add_role(channel.guild, "quiet")
    loud = stand_in.add_role(channel.guild, "loud", mentionable=True)
    text = f"<@&{quiet.id}> <@&{loud.id}> @everyone"
    await target.send(text)
    await stand_in.deny(channel, "mention_everyone")
    await target.send(text)
    await (await target.send("Nobody yet")).edit(content=text)
    assert [m.pings for m in channel.messages] == [
        {quiet.id, loud.id, "everyone"},
        {loud.id},
        set(),
    ]


async def test_a_direct_message_can_be_pressed_until_the_user_closes_them(stand_in, bot, seat):
    dm = await bot.create_dm(discord.Object(seat.user.id))
    await dm.send(view=counter(0)[0]["view"])
    there = stand_in.seat(seat.user, stand_in.dm_of(seat.user))
    assert "**1**" in (await there.press(there.messages()[0], "Add one")).message.text
    stand_in.close_dms(seat.user)
    with refused(403, 50007):
        await dm.send("Hello")


async def test_giving_a_role_needs_the_permission_a_lower_role_and_a_member(stand_in, bot, seat):
    guild, user = seat.channel.guild, seat.user
    role = stand_in.add_role(guild, "Champion")
    with refused(403, 50013):
        await bot.http.add_role(guild.id, user.id, role.id)
    await stand_in.let_bot_manage_roles(guild)
    for how in ({"above_bot": True}, {"managed": True}):
        other = stand_in.add_role(guild, "Other", **how)
        with refused(403, 50013):
            await bot.http.add_role(guild.id, user.id, other.id)
        assert not bot.get_guild(guild.id).get_role(other.id).is_assignable()
    await bot.http.add_role(guild.id, user.id, role.id)
    member = await bot.get_guild(guild.id).fetch_member(user.id)
    assert member.top_role.id == role.id and member.top_role.is_assignable()
    await member.remove_roles(role)
    assert not role.holders
    await stand_in.delete_role(guild, role)
    with refused(404, 10011):
        await member.add_roles(role)
    stand_in.remove_member(guild, user)
    with refused(404, 10007):
        await member.guild.fetch_member(user.id)


async def test_voice_history_needs_connect_and_a_forum_takes_posts_only_in_threads(
    stand_in, bot, channel
):
    voice, forum, news = (
        stand_in.add_channel(channel.guild, kind.name, type=kind)
        for kind in (ChannelType.VOICE, ChannelType.FORUM, ChannelType.ANNOUNCEMENT)
    )
    threads = [stand_in.add_thread(parent, "thread") for parent in (forum, news)]
    await stand_in.deny(voice, "connect")
    for place in (voice, news, *threads):
        await bot.get_channel(place.id).send("Hello")
    with refused(403, 50001):
        await anext(bot.get_channel(voice.id).history())
    with refused(400, 50008):
        await bot.get_partial_messageable(forum.id).send("Hello")


async def test_rate_limit_headers_let_a_client_keep_within_the_limit(stand_in, channel, target):
    stand_in.rates.limit, stand_in.rates.seconds = 2, 0.05
    await asyncio.gather(*(target.send("Hello") for _ in range(5)))
    assert (len(channel.messages), stand_in.rates.refused) == (5, 0)
