"""Drives the playground's page in the system's Chromium, at phone width.

Import the `open_page` fixture into a test module or a conftest.py, then:

    page = await open_page(playground.url)
    await page.command("/play game:interchange")
    await page.press("Draw")
    assert "Stock" in await page.text()
"""

import pytest
from playwright.async_api import expect

PHONE = {"width": 390, "height": 844}
_OVERFLOWING = """[...document.querySelectorAll("body *:not(.byline, .byline *, input, svg *)")]
    .filter((node) => node.getBoundingClientRect().right > innerWidth + 0.5
        || (node.matches("button:not(nav *), .scroll") && node.scrollWidth > node.clientWidth + 1))
    .map((node) => node.textContent || node.tagName)"""
_END_HOLDS = """document.querySelectorAll("[data-held]")
    .forEach((node) => node.removeAttribute("data-held"))"""


class ChatPage:
    """Each action returns once the bot's answer is on screen. `page` is Playwright's own."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator("article")
        self.line = page.get_by_role("combobox", name="Command")
        self.suggestions = page.get_by_role("option")
        self.dialog = page.locator("dialog")
        self.errors = page.get_by_role("alert")

    async def command(self, line, *, wait=True):
        await self.line.fill(line)
        await self.line.press("Enter")
        if wait:
            await self.idle()

    async def press(self, label):
        """Press the newest button with this label, or else the newest whose label contains it."""
        buttons = self.messages.locator("button")
        exact = buttons.filter(has=self.page.get_by_text(label, exact=True))
        await (exact if await exact.count() else buttons.filter(has_text=label)).last.click()
        await self.idle()

    async def choose(self, option, *, menu=""):
        """Pick from the newest select, or the newest that shows the text `menu`."""
        await self.messages.locator(".select").filter(has_text=menu).last.click()
        await self.dialog.locator(".option").filter(has_text=option).first.click()
        await self.idle()

    async def submit(self, *values):
        for index, value in enumerate(values):
            await self.dialog.get_by_role("textbox").nth(index).fill(value)
        await self.dialog.get_by_role("button", name="Submit").click()
        await self.idle()

    async def switch_player(self, name):
        await self._switch("#players", name)

    async def switch_channel(self, name):
        """One of "general", "games" and "DM"."""
        await self._switch("#channels", name.removeprefix("#"))

    async def control(self, name):
        """Choose from the clock button's dialog: a skip such as "next day", or a language."""
        await self.page.get_by_role("button", name="Time and language").click()
        await self.dialog.get_by_role("button", name=name).click()
        await self.idle()

    async def overflowing(self):
        """The text of whatever reaches past the side of the window, or is cut off by its box."""
        return await self.page.evaluate(_OVERFLOWING)

    async def text(self):
        """The text of the newest message."""
        return await self.messages.last.inner_text()

    async def labels(self):
        """The labels of the newest message's buttons."""
        return await self.messages.last.locator(".button .label").all_inner_texts()

    async def wait_for(self, text):
        """The newest message that has this text or pattern, once there is one."""
        message = self.messages.filter(has_text=text).last
        await message.wait_for()
        return message

    async def screenshot(self, path):
        await self.page.screenshot(path=path)

    async def idle(self):
        body = self.page.locator("body")
        await expect(body).to_have_attribute("aria-busy", "false")
        # A test has seen the answer at once, and would only lose time while the buttons are held.
        await self.page.evaluate(_END_HOLDS)

    async def _switch(self, switch, name):
        await self.page.locator(switch).get_by_role("button", name=name, exact=True).click()
        await self.idle()


@pytest.fixture
def open_page(new_page):
    async def open_page(url, viewport=PHONE):
        page = await new_page(viewport=viewport)
        await page.goto(url)
        chat = ChatPage(page)
        await chat.idle()
        return chat

    return open_page
