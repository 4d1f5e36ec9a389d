"""Starting up: asking for the gateway, and registering the commands."""

import asyncio
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import unused_port

from bot.chat import registration, translator
from bot.chat.commands import FEATURES
from bot.chat.connection import Unreachable
from bot.playground.stand_in.commands import GUILD_INSTALL, USER_INSTALL, localised
from tests.operations.seats import SEED


@pytest.fixture
def english_commands():
    """These tests need the commands translated."""


def texts_in(definition):
    """The description or, for a choice, the name; then those of all that it holds."""
    yield definition, "description" if "description" in definition else "name"
    for part in (*definition.get("options", ()), *definition.get("choices", ())):
        yield from texts_in(part)


async def test_commands_follow_what_is_turned_on_in_the_developer_portal(arena):
    commands = arena.discord.commands
    commands.turn_on_activities()
    await arena.restart()
    assert commands.syncs == 2
    assert "launch" in [each["name"] for each in commands.registered]
    assert commands.runnable["play"].installs == [GUILD_INSTALL, USER_INSTALL]

    commands.installs = commands.registered[-1]["integration_types"] = [GUILD_INSTALL]
    await arena.restart()
    assert commands.runnable["play"].installs == [GUILD_INSTALL]


async def test_a_refused_sync_shows_in_health_and_is_tried_again_unchanged(rough, monkeypatch):
    monkeypatch.setattr(registration, "RETRY_SECONDS", 0.05)
    faults, commands = rough.discord.faults, rough.discord.commands
    faults.status = 400
    faults.at_random(seed=0, only="PUT", server_error=1)
    await rough.restart()
    assert "commands could not be synced: 400" in rough.bot.trouble()
    assert rough.bot.registration.mention("admin channel") == "`/admin channel`"

    faults.clear()
    await rough.discord.wait_until(lambda: not rough.bot.trouble())
    assert USER_INSTALL in commands.runnable["play"].installs
    admin_id = commands.runnable["admin channel"].path[0]["id"]
    assert rough.bot.registration.mention("admin channel") == f"</admin channel:{admin_id}>"

    reader = registration.Registration(rough.bot.tree, writes=False)
    syncs = commands.syncs
    await reader.start()
    await asyncio.wait_for(reader.keep_trying(), 10)
    assert (reader.mention("admin channel"), commands.syncs) == (
        f"</admin channel:{admin_id}>",
        syncs,
    )


async def test_without_the_gateway_route_one_shard_starts_and_an_outage_is_named(arena):
    faults = arena.discord.faults
    await arena.stop()
    faults.status = 503
    faults.next("server_error", only="/gateway/bot")
    with pytest.raises(Unreachable, match="503"):
        await arena.start()
    await arena._running.aclose()

    faults.status = 404
    faults.next("server_error", only="/gateway/bot")
    await arena.start()
    assert arena.bot.shard_count == 1


async def test_descriptions_and_choices_are_translated_but_not_names_or_suggestions(
    arena, monkeypatch
):
    def catalogue(language):
        return SimpleNamespace(gettext=str.swapcase if language == "es" else str)

    monkeypatch.setattr(translator, "translations", catalogue)
    monkeypatch.setattr("bot.language.LANGUAGES", ("en", "es"))
    player = arena.player()
    await player.command("play", seed=SEED)
    player.seat.locale = "es-ES"
    suggested = await player.seat.autocomplete("move", moves="")
    await arena.restart(WEB_URL=f"http://127.0.0.1:{unused_port()}")

    texts = [pair for root in arena.discord.commands.registered for pair in texts_in(root)]
    assert {each[key] for each, key in texts} - {"…"} == set(translator.command_texts(FEATURES))
    for each, key in texts:
        assert localised(each, key, "es-ES") == localised(each, key, "es-419")
        assert localised(each, key, "es-ES") == each[key].swapcase()
        assert localised(each, key, "fr") == each[key]
        assert key == "name" or not each.get("name_localizations")
    assert await player.seat.autocomplete("move", moves="") == suggested
