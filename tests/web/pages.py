"""Steps and checks that the page's tests share."""

import asyncio

from bot.engine.cards import Card
from bot.engine.decks import ORDERED_DECK
from bot.engine.records import Record
from bot.engine.rules import rules_for
from harness.rig import ROOT
from harness.web_page import WebPage
from tests.browser import lacking

PHONE = {"width": 390, "height": 720}
AXE = ROOT / "node_modules/axe-core/axe.min.js"


async def opened(page, address):
    await page.goto(address)
    board = await WebPage.of(page)
    await board.settled()
    if await (agree := page.locator("#continue")).count():
        await agree.click()
        await board.settled()
    return board


async def deal_with(player, tops):
    """A deal of Alternations with these seven cards on top of its columns."""
    cards, deck = [Card.parse(each) for each in tops.split()], list(ORDERED_DECK)
    for card in cards:
        deck.remove(card)
    for column, card in enumerate(cards):
        deck.insert(column * 7 + 6, card)
    await player.deal(Record(rules_for("alternations"), tuple(deck), ()))


async def turns(board, player):
    await board.settled()
    return (await player.game()).row.turns


async def assert_shows_what_is_saved(board, player):
    """Automatic moves, or a slip, may first have to play out."""
    await board.settled()
    view = (await player.game()).view
    piles = zip("1234567ws", (*view.columns, view.waste, view.stock), strict=True)
    saved = {name: [card and card.code for card in cards] for name, cards in piles if cards}
    async with asyncio.timeout(30):
        while saved != {
            name: cards for name, cards in (await board.piles()).items() if name[0] != "f"
        }:
            await board.redrawn()


def button(board, name):
    return board.page.get_by_role("button", name=name, exact=True)


async def assert_accessible(board):
    if not AXE.exists():
        lacking("axe-core, which `npm install` brings")
    if not await board.page.evaluate("'axe' in window"):
        await board.page.evaluate(AXE.read_text(encoding="utf-8"))
    # Describing each check that passed takes most of axe's time.
    run = "axe.run({ preload: false, resultTypes: ['violations'] })"
    found = await board.page.evaluate(f"{run}.then(({{ violations }}) => violations)")
    assert not [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]


async def cut_off(board, selector):
    """The text of those elements that is clipped by its own box, or lies outside the window."""
    return await board.page.locator(selector).evaluate_all(
        """(all) => all.filter((each) => {
            const { left, right, bottom } = each.getBoundingClientRect();
            const spills = each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1;
            return spills || left < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
        }).map((each) => each.textContent)"""
    )


async def with_time_stopped(board):
    """No timer fires, so whatever waits for an animation waits for good."""
    await board.page.clock.install(time=0)
    await board.page.clock.pause_at(3600)
    return board
