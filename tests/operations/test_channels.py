"""Posts to each kind of channel, to a server that comes late, and past AutoMod."""

import asyncio

import pytest

from bot.playground.stand_in.posts import NONCE_LIFETIME
from bot.playground.stand_in.world import ChannelType
from bot.services.calendar import DAY, HOUR
from bot.services.posting.outbox import CLAIM_SECONDS
from tests.arena import posts
from tests.operations.test_posts import crash_before_recording, owe_a_post, posts_in_the_end


async def post_daily_in(arena, channel):
    await arena.discord.wait_until(lambda: arena.bot.get_channel(channel.id))
    await arena.services.admin.set_channel(arena.guild.id, channel.id)
    await arena.tick()


async def test_a_server_that_arrives_after_ready_gets_its_due_post_at_once(arena, monkeypatch):
    monkeypatch.setattr("bot.services.upkeep.TICK_SECONDS", 600)
    await owe_a_post(arena)
    await arena.stop()
    arena.clock.now += DAY + HOUR
    arena.guild.online = False
    await arena.start()
    # Lets the scheduler finish its first round, so that only the server's arrival can wake it.
    await asyncio.sleep(0.3)
    assert len(posts(arena.channel)) == 1

    await arena.discord.bring_online(arena.guild)
    await arena.discord.wait_until(lambda: len(posts(arena.channel)) == 2)
    assert "⚠️" not in (await arena.player(admin=True).command("admin status")).text


@pytest.mark.parametrize(
    ("kind", "in_thread"),
    [
        (ChannelType.VOICE, False),
        (ChannelType.ANNOUNCEMENT, False),
        (ChannelType.ANNOUNCEMENT, True),
        (ChannelType.FORUM, True),
    ],
)
async def test_each_kind_of_channel_takes_a_post_and_a_game(arena, kind, in_thread):
    channel = arena.discord.add_channel(arena.guild, "other", type=kind)
    if in_thread:
        channel = arena.discord.add_thread(channel, "thread")
    await post_daily_in(arena, channel)
    assert len(posts(channel)) == 1
    player = arena.player(channel)
    await player.command("play", seed="plain")
    await player.command("move", moves="d")
    assert [message.id for message in channel.messages[1:]] == [player.last.id]


async def test_without_connect_a_voice_channels_history_is_not_asked_for(arena):
    channel = arena.discord.add_channel(arena.guild, "lounge", type=ChannelType.VOICE)
    await arena.discord.deny(channel, "connect")
    crash_before_recording(arena)
    await post_daily_in(arena, channel)
    await arena.stop()
    arena.clock.now += CLAIM_SECONDS + NONCE_LIFETIME
    await arena.start()
    assert await posts_in_the_end(arena, channel) == 1
    assert not arena.discord.refusals


async def test_a_post_that_automod_blocks_goes_out_with_its_buttons_and_says_why(rough):
    rough.guild.blocked_words = ("daily #",)
    await owe_a_post(rough)
    (post,) = posts(rough.channel)
    assert "AutoMod" in post.text and post.buttons
    assert await posts_in_the_end(rough, rough.channel) == 1
