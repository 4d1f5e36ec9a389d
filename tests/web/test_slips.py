"""A slip, as the routes give it."""

from tests.web.conftest import Client


async def test_a_slips_reason_outlasts_a_reload_until_the_next_move(arena, http):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    in_chat = await player.slip()
    client = await Client.of(http, player)
    assert client.game["slip"]["text"] in in_chat.text.replace("**", "")
    await client.play((await player.solution())[0])
    assert (await client.ok("GET", "game"))["slip"] is None
