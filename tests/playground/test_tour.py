"""The playground's page with the real bot, as a newcomer on a small phone meets it."""

from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from bot import language
from bot.chat import translator
from bot.language.catalogue import translations
from bot.playground import visit
from tests.playground.browser import open_page
from tests.playground.test_time_and_memory import started

__all__ = ["open_page"]
SMALL_PHONE = {"width": 320, "height": 568}


@pytest.fixture
def english_commands():
    """These tests need the commands translated."""


@pytest.fixture
async def tour(tmp_path, open_page, monkeypatch):
    """The page and the three players. Commands are described in capitals in German."""
    for module in (language, visit):
        monkeypatch.setattr(module, "LANGUAGES", ("en", "de"))
    monkeypatch.setattr(language, "translations", lambda _: translations("en"))
    monkeypatch.setattr(
        translator,
        "translations",
        lambda name: SimpleNamespace(gettext=str.upper if name == "de" else str),
    )
    async with started(tmp_path / "playground.db", "12:00") as (playground, arena, players):
        arena.expect_pings = True
        yield await open_page(playground.url, SMALL_PHONE), players


async def test_commands_are_typed_picked_and_described_as_in_discord(tour):
    page, _ = tour
    await page.command("/competition create name:Friday game: night")
    await expect(page.messages.last.get_by_role("heading")).to_contain_text("Friday game: night")
    await page.line.fill("/competition cancel name:")
    await page.suggestions.filter(has_text="Friday").click()
    assert "name:Friday game: night" in await page.line.input_value()
    await page.line.press("Enter")
    await page.wait_for("Friday game: night is cancelled")

    await page.command("/help")
    assert await page.overflowing() == []
    await page.messages.last.get_by_role("button", name="/play", exact=True).click()
    await expect(page.line).to_have_value("/play ")
    await page.control("Deutsch")
    await page.line.fill("/hel")
    await expect(page.suggestions).to_have_text(["/helpSEE WHAT I CAN DO."])


async def test_skipping_shows_a_reminder_a_post_at_the_servers_hour_and_a_champion(tour):
    page, (first, second, _) = tour
    await page.command("/admin ping role:@Regulars")
    await page.command("/admin champion role:@Champion")
    await page.command("/admin settings hour:9")
    await first.command("remind", hour=15)
    await second.command("daily", game="alternations")
    await second.play_out()

    await page.control("next day")
    await expect(page.messages.last).to_have_class("pinged")
    await expect(page.messages.last.locator(".mention").first).to_have_text("@Regulars")
    await expect(page.page.locator(".unread")).to_have_text("@DM")
    assert await page.overflowing() == []

    await page.control("next month")
    await expect(page.messages.filter(has_text="March").last).to_contain_text("Player 2")
    await page.command("/admin export")
    await expect(page.messages.last.get_by_role("link")).to_contain_text(".xlsx")
    assert await page.overflowing() == []

    await page.switch_channel("DM")
    await expect(page.messages.first.get_by_role("button", name="Stop")).to_be_visible()
