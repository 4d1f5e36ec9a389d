"""The page in Firefox, by touch, and in WebKit, which iPhones use, by mouse."""

import pytest

from tests.web.conftest import link_of
from tests.web.pages import deal_with, turns
from tests.web.webdriver import Firefox, WebKit

HANG = "() => void (window.fetch = () => new Promise(() => {}))"
TRACK = """() => {
    const track = document.querySelector(".timeline[aria-valuenow] .track");
    const box = track?.getBoundingClientRect();
    return box && [[box.left, box.top + 10], [box.right, box.top + 10]];
}"""
IS_AT = """(number) => Boolean(document.querySelector(`[aria-valuenow="${number}"]`))"""


@pytest.fixture(params=[Firefox, WebKit])
async def browser(request, http, tmp_path_factory):
    async with request.param.started(http, tmp_path_factory.mktemp("browser")) as browser:
        yield browser


async def test_a_game_is_played_through_a_reload_and_reviewed(arena, browser):
    player = arena.player(name="Ann")
    await deal_with(player, "9H TS 8C 4D 5S KH 2C")
    await browser.goto(await link_of(player))
    await browser.press("Continue as Ann")
    await browser.settled()
    dealt = await browser.piles()
    await browser.drag(await browser.card("1", 6), await browser.pile("4"), await browser.pile("2"))
    await browser.settled()
    await browser.tap(await browser.card("4", 6))
    assert await turns(browser, player) == "12 45"
    after_two = await browser.piles()

    await browser.evaluate(HANG)
    await browser.drag(await browser.card("3", 6), await browser.pile("2"))
    await browser.tap(await browser.pile("s"))
    await browser.type("d")
    assert (await player.game()).row.turns == "12 45"
    await browser.reload()
    assert await turns(browser, player) == "12 45 32 d d"

    await player.resign()
    await browser.evaluate("() => dispatchEvent(new Event('focus'))")
    await browser.press("Review")
    (left, y), right = await browser.until(TRACK)
    await browser.drag(right, (left + 20, y), (left, y))
    await browser.until(IS_AT, 0)
    assert await browser.piles("#review") == dealt
    await browser.drag((left, y), (left + (right[0] - left) * 2 / 5, y))
    await browser.until(IS_AT, 2)
    assert await browser.piles("#review") == after_two
