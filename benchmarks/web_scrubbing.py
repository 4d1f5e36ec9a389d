"""The part of `benchmarks.web_page` that scrubs a review's timeline."""

import json

from playwright.async_api import Browser

from bot.engine.decks import format_cards
from bot.engine.moves import DRAW, format_moves
from bot.playground.stand_in.seat import Seat
from harness.rig import known_wins
from harness.web_page import WebPage

LEAST_MOVES = 250
POINTS_A_FLICK = 10


async def win_a_long_game(seat: Seat) -> None:
    """One idle pass through the stock makes a known win long enough."""
    wins = (each for each in known_wins() if each.rules.game == "unlimited")
    record = max(wins, key=lambda each: len(each.moves))
    moves = (DRAW,) * (len(record.start.view.stock) + 1) + record.moves
    assert len(moves) >= LEAST_MOVES
    await seat.command("play", game="unlimited", deal=format_cards(record.deck))
    await seat.command("move", moves=format_moves(moves))


async def time_scrubbing(browser: Browser, board: WebPage) -> None:
    """Through every move, then in flicks from end to end, and all again with the hidden cards."""
    page = board.page
    await page.get_by_role("button", name="Review").tap()
    moves = int(await page.locator("[aria-valuemax]").get_attribute("aria-valuemax"))
    box = await page.locator(".timeline .track").bounding_box()
    left, right = ((x, box["y"] + 10) for x in (box["x"], box["x"] + box["width"]))
    await browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
    for _hidden in False, True:
        await board.drag(left, right, moves)
        await page.locator(f"[aria-valuenow='{moves}']").wait_for()
        for ends in (right, left), (left, right), (right, left):
            await board.drag(*ends, POINTS_A_FLICK)
        await page.get_by_role("switch").tap()
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    pages = {
        (each["pid"], each["tid"])
        for each in events
        if each["name"] == "thread_name" and each["args"]["name"] == "CrRendererMain"
    }
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in pages]
    clock, cpu = (max(each.get(key, 0) for each in tasks) / 1000 for key in ("dur", "tdur"))
    figures = f"{clock:.0f} ms (target 50), or {cpu:.0f} ms by CPU time"
    print(f"Longest task while scrubbing {moves} moves: {figures}")
