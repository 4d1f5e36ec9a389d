"""Removing a game's old board once the token that sent it has expired."""

import pytest

from bot.services.calendar import HOUR
from tests.arena import boards
from tests.operations.seats import SEED


async def old_board_in(arena, channel, user=None):
    player = arena.player(channel, user=user)
    await player.command("play", seed=SEED)
    arena.clock.now += HOUR
    await arena.restart()
    return player


@pytest.mark.parametrize(
    ("place", "left"), [("server", 0), ("direct", 0), ("server without the bot", 1), ("group", 1)]
)
async def test_it_is_deleted_where_the_bot_may_and_not_asked_for_elsewhere(arena, place, left):
    discord, user = arena.discord, arena.discord.add_user("Traveller")
    channel = {
        "server": arena.channel,
        "direct": discord.dm_of(user),
        "server without the bot": discord.add_channel(discord.add_guild("Other", False), "chat"),
        "group": discord.add_group_dm(user),
    }[place]
    await old_board_in(arena, channel, user)
    await arena.player(discord.add_channel(arena.guild, "next"), user=user).command("board")
    assert (len(boards(channel)), discord.refusals) == (left, [])


async def test_it_is_left_in_a_server_that_has_since_removed_the_bot(arena):
    player = await old_board_in(arena, arena.channel)
    await arena.discord.remove_bot(arena.guild)
    await player.command("board")
    assert (len(boards(arena.channel)), arena.discord.refusals) == (2, [])
