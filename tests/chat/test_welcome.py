"""The post that a server gets when it adds the bot."""

from bot.services.calendar import DAY
from tests.arena import labels, posts


def new_server(arena):
    guild = arena.discord.add_guild("New server", has_bot=False)
    guild.system_channel = arena.discord.add_channel(guild, "lobby")
    return guild, guild.system_channel


async def test_a_new_server_is_welcomed_once_and_can_play_at_a_press(arena):
    guild, lobby = new_server(arena)
    await arena.discord.add_bot(guild)
    await arena.discord.wait_until(lambda: posts(lobby))
    await arena.discord.bring_online(guild)
    await arena.restart()
    player = arena.player(lobby)
    board = await player.press("Puzzle", posts(lobby)[0])
    assert board.ephemeral and "Daily puzzle #1" in board.text
    await arena.tick()
    (welcome,) = posts(lobby)
    assert "`/admin channel` starts a league" in welcome.text and "you" not in welcome.text.lower()
    assert labels(welcome) == ["Puzzle", "New here? Learn"] and welcome.edits == 0
    assert welcome.attachments[0].data.startswith(b"\x89PNG")


async def test_only_a_recent_server_that_lets_the_bot_write_is_welcomed_after_downtime(arena):
    await arena.stop()
    (old, _), (shut, shut_lobby), (recent, lobby) = (new_server(arena) for _ in range(3))
    await arena.discord.add_bot(old)
    arena.clock.now += DAY
    await arena.discord.deny(shut_lobby, "send_messages")
    recent.locale = "de"
    for guild in (shut, recent):
        await arena.discord.add_bot(guild)
    await arena.start()
    await arena.discord.wait_until(lambda: posts(lobby))
    assert labels(posts(lobby)[0]) == ["Rätsel", "Neu hier? Lernen"]
    welcomed = await arena.query("SELECT guild_id FROM servers WHERE welcomed_at > 0")
    assert welcomed == [{"guild_id": recent.id}]
