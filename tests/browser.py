"""One Chromium for each worker. A test's pages share no storage with another test's."""

import os
import re

import pytest
from playwright.async_api import async_playwright, expect

from harness.chromium import OFFLINE, chromium_path

_SCALE = 2 if os.environ.get("SCREENSHOTS") else 1
_PATIENCE_MS = 40_000

expect.set_options(timeout=_PATIENCE_MS)


def lacking(what):
    """Skips the test, except in CI, where everything is installed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"it needs {what}")


@pytest.fixture(scope="session")
async def chromium():
    path = chromium_path() or lacking("Chromium")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=OFFLINE) as browser,
    ):
        yield browser


@pytest.fixture
async def new_page(chromium):
    """A maker of pages. Script errors, breaches of the CSP and outside requests fail the test."""
    problems = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def on_request(request):
        if not re.match(r"http://(127\.0\.0\.1|localhost):", request.url):
            problems.append(f"requested {request.url}")

    async def new_page(**options):
        usual = {"device_scale_factor": _SCALE, "locale": "en-US", "timezone_id": "UTC"}
        context = await chromium.new_context(**usual | options)
        context.set_default_timeout(_PATIENCE_MS)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        context.on("console", on_console)
        context.on("request", on_request)
        return await context.new_page()

    yield new_page
    for context in chromium.contexts:
        await context.close()
    assert not problems
