"""Sharing a daily's result from a browser."""

import asyncio

from bot.playground.stand_in.world import EVERYONE, Permission
from tests.web.conftest import Client
from tests.web.screens import choices


async def finished_daily(arena, http, name="Ada"):
    """In a browser whose link was asked for in #general."""
    player = arena.player(name=name)
    (address,) = (each.url for each in (await player.command("web")).buttons if each.url)
    url, link = address.split("/#")
    client = Client(http, url)
    client.token = (await client.ok("POST", "session", link=link))["token"]
    await client.start(what="daily", game="alternations")
    await client.play("d")
    await client.act("resign")
    return player, client


async def share(client):
    return await client.ok("POST", f"games/{client.game['id']}/share")


def shares(channel):
    return [each for each in channel.messages if not each.ephemeral and "**Ada**" in each.content]


async def daily_channel(arena):
    channel = arena.discord.add_channel(arena.guild, "daily")
    await arena.services.admin.set_channel(arena.guild.id, channel.id)
    return channel


async def test_a_share_is_what_chat_posts_and_goes_once_to_the_daily_channel(arena, http):
    daily = await daily_channel(arena)
    player, client = await finished_daily(arena, http)
    assert choices(client.game["ending"])["Share in #daily"]["share"] == client.game["id"]
    answers = await asyncio.gather(share(client), share(client))
    assert {(each["posted"], each["message"]) for each in answers} == {(True, "Shared in #daily")}
    (posted,) = shares(daily)
    await player.command("board")
    in_chat = await player.press("Share result")
    assert (posted.content, len(posted.attachments)) == (in_chat.content, 1)
    again = choices((await client.ok("GET", "game"))["ending"])["Copy result"]
    assert (again["detail"], again["copy"]) == (
        "Shared in #daily",
        posted.content.replace("**", ""),
    )


async def test_it_goes_where_the_link_was_asked_for_if_the_player_may_not_post_there(arena, http):
    discord, guild, daily = arena.discord, arena.guild, await daily_channel(arena)
    await discord.change_role(guild, guild.bot_role, permissions=EVERYONE)
    await discord.change_role(
        guild, guild.everyone, permissions=EVERYONE & ~Permission.send_messages
    )
    await discord.grant(arena.channel, guild.everyone, Permission.send_messages)
    _player, client = await finished_daily(arena, http)
    assert "Share in #general" in choices(client.game["ending"])
    # Muted since the button was drawn.
    await discord.grant(arena.channel, guild.everyone, 0)
    assert not (await share(client))["posted"]
    await discord.grant(arena.channel, guild.everyone, Permission.send_messages)
    assert (await share(client))["posted"]
    assert (len(shares(daily)), len(shares(arena.channel))) == (0, 1)


async def test_where_the_bot_cannot_post_the_text_is_there_to_copy(arena, http):
    await arena.discord.deny(arena.channel, "send_messages")
    _player, client = await finished_daily(arena, http)
    text = choices(client.game["ending"])["Copy result"]["copy"]
    assert text.startswith("Ada · Daily #1 · Alternations\n⬛⬛")
    answer = await share(client)
    assert (answer["posted"], answer["text"], shares(arena.channel)) == (False, text, [])


async def test_a_post_that_discord_refuses_can_be_shared_later(arena, http):
    _player, client = await finished_daily(arena, http)
    arena.guild.blocked_words, arena.expect_faults = ("ada",), True
    assert not (await share(client))["posted"]
    arena.guild.blocked_words = ()
    assert ((await share(client))["posted"], len(shares(arena.channel))) == (True, 1)


async def test_a_process_that_does_not_hold_the_server_posts_too(arena, http, monkeypatch):
    _player, client = await finished_daily(arena, http)
    monkeypatch.setattr(arena.bot, "serves", lambda _guild_id: False)
    assert ((await share(client))["posted"], len(shares(arena.channel))) == (True, 1)


async def test_only_ones_own_finished_daily_is_shared_and_only_while_a_member(arena, http):
    player, client = await finished_daily(arena, http)
    _other, others = await finished_daily(arena, http, "Bo")
    daily = f"games/{client.game['id']}/share"
    assert (await others.call("POST", daily))[0] == 403
    for start in ({"what": "deal"}, {"what": "daily", "game": "interchange"}):
        game = await client.start(**start)
        assert (await client.call("POST", f"games/{game['id']}/share"))[0] == 422
    arena.discord.remove_member(arena.guild, player.user)
    arena.expect_faults = True
    assert ((await client.ok("POST", daily))["posted"], shares(arena.channel)) == (False, [])
