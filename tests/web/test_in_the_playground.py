import asyncio
import os
import re
import sys

from playwright.async_api import expect

from harness.rig import ROOT
from tests.playground.browser import open_page

__all__ = ["open_page"]


async def test_the_playground_has_a_web_board_with_nothing_to_set(tmp_path, open_page):
    # A real bot's address, which the playground must not hand out.
    settings = {"WEB_URL": "https://example.org", "POOL_SIZE": "0"}
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "playground", "--port", "0"),
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **settings},
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        address = await anext(
            found[1] async for line in child.stdout if (found := re.search(rb"is at (\S+)", line))
        )
        chat = await open_page(address.decode())
        await chat.command("/play difficulty:shuffled")
        await chat.press("Browser")
        async with chat.page.context.expect_page() as opening:
            await chat.press("Open the board")
        page = await opening.value
        await page.get_by_role("button", name="Continue as Player 1").click()
        await page.get_by_role("button", name="stock: 55").click()
        await expect(page.locator("#figures")).not_to_contain_text(" 0 moves")
        assert page.url.startswith("http://127.0.0.1:")
    finally:
        child.terminate()
        await child.wait()
