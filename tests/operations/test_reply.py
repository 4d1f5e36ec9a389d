"""What every handler can rely on: its player's language, pings, boxes and menus."""

import asyncio

import pytest

from bot.chat.answering.router import component
from bot.chat.screen import Button, Menu, Option, Question, Screen
from bot.engine.errors import Refusal
from bot.language import current_language, speaking
from bot.language.catalogue import translations
from bot.present.screen import Picture
from bot.services.context import Visitor

MENU = Menu("p" * 200, "probe:notice", [Option("One", "1", "d" * 200)])

# Discord's locales, and the language that each gets.
SPOKEN = {"es-ES": "es", "es-419": "es", "pt-BR": "pt_BR", "en-GB": "en", "uk": "en", "ru": "ru"}


class Probe:
    def __init__(self):
        self.together = asyncio.Barrier(len(SPOKEN))

    @component("probe")
    async def probe(self, reply: object, what: str):
        match what:
            case "language":
                picture = Picture(lambda _: current_language().encode(), "alt")
                await reply.send(Screen(current_language(), picture=picture))
            case "together":
                await self.together.wait()
                raise Refusal(f"in {current_language()}")
            case "server":
                with speaking(await reply.server_language()):
                    await reply.send(Screen(current_language()))
            case "ping" | "late ping":
                if what == "late ping":
                    await reply.stand_by("Soon…", private=False)
                await reply.send(Screen("<@1> <@2> @everyone", pings=(2,)), private=False)
            case "box":
                await reply.ask(Question("Title", "probe:box", "Label", "", 5, value="27 wf d"))
            case "menu":
                await reply.send(Screen("Pick", [MENU, [Button("Stay", "probe:stay")]]))
            case "notice":
                await reply.stand_by("Soon…")
                await reply.send(Screen("Picked"))


@pytest.fixture
async def probe(arena, monkeypatch):
    """Runs one of the probe's handlers for a player, and returns the last message shown."""
    monkeypatch.setattr("bot.language.LANGUAGES", ("en", "de", "es", "fr", "pt_BR", "ru"))
    arena.bot.router.include(Probe())

    async def run(player, what):
        player.answer = await player.seat.press_id(await player.command("help"), f"probe:{what}")
        await arena.discord.wait_until(
            lambda: not arena.bot.services.presses.in_progress(player.user.id)
        )
        return player.seat.messages()[-1]

    monkeypatch.setattr("bot.language.translations", lambda _: translations("en"))
    return run


async def test_each_player_gets_their_own_language_and_the_server_its_own(arena, probe):
    players = [arena.player() for _ in range(3)]
    for player, locale in zip(players, ("de", "ja", "de"), strict=True):
        player.seat.locale = locale
    await arena.services.players.change(Visitor(players[2].user.id, "Third"), language="fr")
    shown = await asyncio.gather(*(probe(player, "language") for player in players))
    assert [message.content for message in shown] == ["de", "en", "fr"]
    assert [message.attachments[0].data for message in shown] == [b"de", b"en", b"fr"]

    await arena.discord.set_locale(arena.guild, "ru")
    assert (await probe(players[2], "server")).content == "ru"
    alone = arena.player(arena.discord.dm_of(players[2].user), user=players[2].user)
    assert (await probe(alone, "server")).content == "fr"


async def test_presses_that_overlap_each_keep_the_language_of_their_locale(arena, probe):
    players = [arena.player() for _ in SPOKEN]
    for player, locale in zip(players, SPOKEN, strict=True):
        player.seat.locale = locale
    shown = await asyncio.gather(*(probe(player, "together") for player in players))
    languages = [message.content.replace("\\", "") for message in shown]
    assert languages == [f"In {language}." for language in SPOKEN.values()]


async def test_only_a_screens_own_pings_notify_even_after_a_notice(arena, probe):
    for what in ("ping", "late ping"):
        message = await probe(arena.player(), what)
        assert (message.content, message.pings) == ("<@1> <@2> @everyone", {2})
        arena.discord.delete_message(message)
    assert all(message.ephemeral for message in arena.channel.messages)


async def test_a_box_opens_with_its_text_and_a_menu_can_be_picked_twice(arena, probe):
    player = arena.player()
    await probe(player, "box")
    assert player.answer.modal.inputs[0].value == "27 wf"

    menu = await probe(player, "menu")
    for _ in range(2):
        assert (await player.choose("One", menu)).content == "Picked"
    assert [message.content for message in player.seat.messages()[-3:]] == ["Pick", *["Picked"] * 2]
    after = arena.discord.current(menu)
    assert (after.selects, after.buttons) == (menu.selects, menu.buttons)
