"""The web board's page on a slow phone: its first load, its drags and drops, and a review.

Run as `python -m benchmarks.web_page`, with the `test` extra and Chromium. The bot is a process of
its own. The page is 390 by 720 at two pixels a point, with its CPU slowed and its network delayed.
"""

import asyncio
from argparse import ArgumentParser
from contextlib import AsyncExitStack
from statistics import median

from aiohttp.test_utils import unused_port
from playwright.async_api import Browser, BrowserContext, async_playwright

from benchmarks.web_scrubbing import time_scrubbing, win_a_long_game
from bot.engine.decks import format_cards
from bot.engine.moves import DRAW
from bot.engine.records import Record
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from harness.chromium import OFFLINE, chromium_path
from harness.rig import BotProcess, known_wins, scratch_database
from harness.web_page import WebPage

SLOWDOWN = 4
DELAY_MS, BAD_DELAY_MS = 150, 1500
POINTS_A_DRAG = 12
WATCH = """
window.seen = { playable: 0, tasks: [], drags: [], rests: [] };
new PerformanceObserver((list) => seen.tasks.push(...list.getEntries()))
    .observe({ type: "longtask" });
new MutationObserver(() => {
    if (document.body?.ariaBusy === "false" && !document.querySelector(".bare") && !seen.playable) {
        seen.playable = -1;
        requestAnimationFrame(() => setTimeout(() => (seen.playable = performance.now())));
    }
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
let pressed;
addEventListener("pointerdown", (event) => (pressed = event.timeStamp), true);
addEventListener("pointerup", ({ timeStamp }) => {
    const card = document.querySelector(".held");
    if (!card) return;
    const from = card.dataset.place;
    seen.drags.push([pressed, timeStamp]);
    requestAnimationFrame(async () => {
        await Promise.allSettled(card.getAnimations().map((each) => each.finished));
        seen.rests.push(card.dataset.place === from ? Infinity : performance.now() - timeStamp);
    });
}, true);
"""
BYTES = """performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"""
LONG_IN_DRAGS = """seen.tasks.filter(({ startTime, duration }) =>
    seen.drags.some(([from, to]) => startTime < to && startTime + duration > from))
    .map(({ duration }) => duration)"""


async def delay(board: WebPage, milliseconds: int) -> None:
    conditions = {"latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    await board.devtools.send("Network.emulateNetworkConditions", {"offline": False, **conditions})


async def open_bookmark(phone: BrowserContext, url: str, cached: bool) -> WebPage:
    board = await WebPage.of(await phone.new_page())
    await board.page.add_init_script(WATCH)
    await board.devtools.send("Network.enable")
    if not cached:
        await board.devtools.send("Network.clearBrowserCache")
    await board.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await delay(board, DELAY_MS)
    await board.page.goto(url)
    await board.page.wait_for_function("() => seen.playable > 0", polling=500)
    return board


async def signed_in(browser: Browser, seat: Seat) -> BrowserContext:
    phone = await browser.new_context(
        viewport={"width": 390, "height": 720}, device_scale_factor=2, has_touch=True
    )
    page = await phone.new_page()
    await page.goto((await seat.command("web")).message.buttons[0].url)
    await page.locator("#continue").click()
    await page.locator("body:not(.bare)").wait_for(state="attached")
    await page.close()
    return phone


async def time_loads(phone: BrowserContext, url: str, loads: int, cached: bool) -> None:
    times = []
    for _load in range(loads):
        page = (await open_bookmark(phone, url, cached)).page
        times.append(await page.evaluate("seen.playable"))
        size = await page.evaluate(BYTES)
        await page.close()
    print(f"A bookmark, with {'its files' if cached else 'nothing'} cached:")
    print(f"  {size / 1000:.0f} kB (target 80)")
    print(f"  playable: median {median(times):.0f} ms, worst {max(times):.0f} ms (target 2000)")


async def play(board: WebPage, record: Record, drags: int) -> None:
    """The last three drags are made on a far worse line, to show that a drop does not wait."""
    position, made = record.start, 0
    for move in record.moves:
        if move != DRAW and made == drags:
            await delay(board, BAD_DELAY_MS)
        await board.drag_move(position.view, move, POINTS_A_DRAG)
        await board.settled()
        position, made = position.play(move), made + (move != DRAW)
        if made == drags + 3:
            return


async def measure(loads: int, drags: int) -> None:
    record = next(each for each in known_wins() if each.rules.key == "alternations/alternate/any")
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        discord, database_url = await enter(StandIn()), await enter(scratch_database(None))
        channel = discord.add_channel(discord.add_guild("Server"), "general")
        url = f"http://127.0.0.1:{unused_port()}"
        await (await enter(BotProcess(discord, database_url, WEB_URL=url))).ready()
        seat = discord.seat(discord.add_user("Player"), channel)
        await seat.command("settings", autoplay=False)
        await seat.command("play", deal=format_cards(record.deck))
        chromium = (await enter(async_playwright())).chromium
        browser = await enter(await chromium.launch(executable_path=chromium_path(), args=OFFLINE))
        phone = await signed_in(browser, seat)
        for cached in False, True:
            await time_loads(phone, url, loads, cached)
        board = await open_bookmark(phone, url, cached=True)
        await play(board, record, drags)
        rests, long = [await board.page.evaluate(each) for each in ("seen.rests", LONG_IN_DRAGS)]
        await board.page.close()
        await win_a_long_game(seat)
        await time_scrubbing(browser, await open_bookmark(phone, url, cached=True))
    for added, some in (DELAY_MS, rests[:drags]), (BAD_DELAY_MS, rests[drags:]):
        figures = f"median {median(some):.0f} ms, worst {max(some):.0f} ms"
        print(f"Drop to rest, with {added} ms added: {figures}")
    print(f"Tasks over 50 ms in {len(rests)} drags: {len(long)} (target 0)", *map(round, long))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument("--drags", type=int, default=20)
    asyncio.run(measure(**vars(parser.parse_args())))
