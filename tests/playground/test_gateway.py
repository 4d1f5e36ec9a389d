import asyncio

import discord
import pytest

from bot.playground.stand_in.server import StandIn
from tests.playground.toy_bot import running


async def test_a_wrong_token_cannot_log_in(stand_in):
    async with running(stand_in, token="wrong") as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.task
    assert stand_in.gateway.identifies == 0


async def test_a_token_that_is_reset_closes_the_gateway_for_good(stand_in, bot):
    bot.http.token = "reset"
    await stand_in.drop_gateway()
    with pytest.raises(discord.ConnectionClosed, match="4004"):
        await bot.task


async def test_privileged_intents_are_refused(stand_in):
    async with running(stand_in, intents=discord.Intents(guilds=True, members=True)) as bot:
        with pytest.raises(discord.PrivilegedIntentsRequired):
            await bot.task
    assert [refusal.code for refusal in stand_in.refusals] == [4014]


async def test_a_resume_replays_what_was_missed(stand_in, seat):
    dropping = asyncio.create_task(stand_in.drop_gateway(resumable=True))
    await asyncio.sleep(0)
    assert not stand_in.gateway.has_shards(None)
    assert (await seat.command("echo", text="Missed")).message.content == "Missed"
    await dropping
    assert (stand_in.gateway.identifies, stand_in.gateway.resumes, stand_in.refusals) == (1, 1, [])


async def test_a_lost_session_costs_a_new_login(stand_in, seat):
    await stand_in.drop_gateway(resumable=False)
    await stand_in.wait_until_ready()
    assert (await seat.command("echo", text="Back")).message.content == "Back"
    assert (stand_in.gateway.identifies, stand_in.gateway.resumes) == (2, 0)


async def test_buttons_reach_a_restarted_bot(stand_in, seat, bot):
    message = (await seat.command("count")).message
    await bot.close()
    async with running(stand_in) as restarted:
        await stand_in.wait_until_ready()
        assert restarted.get_channel(seat.channel.id).name == "general"
        assert "**1**" in (await seat.press(message, "Add one")).message.text


async def test_two_bots_each_get_their_own_shard():
    async with (
        StandIn(shard_count=2) as stand_in,
        running(stand_in, shard_ids=[0], shard_count=2) as zero,
        running(stand_in, shard_ids=[1], shard_count=2) as one,
    ):
        await stand_in.wait_until_ready()
        user = stand_in.add_user("player")
        first, second = (stand_in.add_guild("Server", shard=shard) for shard in (0, 1))
        for bot, place in (
            (zero, stand_in.add_channel(first, "general")),
            (one, stand_in.add_channel(second, "general")),
            (zero, stand_in.dm_of(user)),
        ):
            asking = asyncio.create_task(stand_in.seat(user, place).command("script"))
            await (await asyncio.wait_for(bot.inbox.get(), 10)).response.send_message("Mine")
            await asking
        assert zero.inbox.empty() and one.inbox.empty()
        assert [[guild.id for guild in bot.guilds] for bot in (zero, one)] == [
            [first.id],
            [second.id],
        ]


async def test_the_bot_is_told_the_shard_count_and_its_settings():
    async with StandIn(shard_count=3) as stand_in, running(stand_in) as bot:
        await stand_in.wait_until_ready()
        assert (bot.shard_count, stand_in.gateway.identifies) == (3, 3)
        assert bot.application.interactions_endpoint_url is None
        assert bot.application.user_integration_config is not None
        fetched = {command.name: command for command in await bot.tree.fetch_commands()}
        assert fetched["admin"].default_member_permissions.manage_guild


async def test_a_heartbeat_is_not_timed_from_the_one_before(stand_in):
    stand_in.gateway.heartbeat_ms = 500
    async with running(stand_in) as bot:
        await stand_in.wait_until_ready()
        await asyncio.sleep(1.3)
        assert 0.05 < bot.latency < 0.5
