"""Whose language each message is in that the bot sends by itself."""

from gettext import NullTranslations

import pytest

from bot.services.calendar import DAY, HOUR
from bot.services.context import Visitor
from bot.services.posting.outbox import DAILY_CHECK_SECONDS
from tests.arena import labels, posts
from tests.chat.test_reminders import received


class Labelled(NullTranslations):
    """Puts the language's code before each text."""

    def __init__(self, language):
        super().__init__()
        self.language = language

    def gettext(self, message):
        return f"({self.language}) {message}"


@pytest.fixture
def labelled(monkeypatch):
    monkeypatch.setattr("bot.language.LANGUAGES", ("en", "de", "fr"))
    monkeypatch.setattr("bot.language.translations", Labelled)


async def test_the_daily_post_is_in_the_servers_language_and_follows_a_change(arena, labelled):
    admin = arena.player(admin=True)
    admin.seat.locale = "fr"
    await arena.discord.set_locale(arena.guild, "de")
    assert "(fr) The daily post will go" in (await admin.command("admin channel")).text
    await arena.tick()
    assert "(de) Play the puzzle" in labels(posts(arena.channel)[0])
    await admin.command("admin settings", language="en")
    await arena.wait(DAILY_CHECK_SECONDS)
    (post,) = posts(arena.channel)
    assert "(en) Play the puzzle" in labels(post) and "(de)" not in post.text


async def test_a_reminder_is_in_its_readers_language(arena, labelled):
    player = arena.player()
    player.seat.locale = "de"
    await player.command("remind", hour=13)
    await arena.wait(HOUR)
    await arena.services.players.change(Visitor(player.user.id, "Player"), language="fr")
    await arena.wait(DAY)
    stop_buttons = [labels(message)[-1] for message in received(player)]
    assert stop_buttons == ["(de) Stop reminders", "(fr) Stop reminders"]
