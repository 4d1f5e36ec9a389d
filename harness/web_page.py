"""Plays on the web board's page as a person does: by finger, mouse or keys."""

import asyncio
import math
import time
from abc import ABC, abstractmethod
from typing import Any, Self

from playwright.async_api import CDPSession, Page

from bot.engine.moves import DRAW, WASTE, Move
from bot.engine.view import View

Point = tuple[float, float]
_SETTLED = "() => document.body.ariaBusy === 'false'"
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# A point on the part of a card that shows, once it has stopped moving.
_CARD = """async (place) => {
    const card = document.querySelector(`[data-place="${place}"]`);
    await Promise.allSettled(card.getAnimations().map((each) => each.finished));
    const { x, y, width } = card.getBoundingClientRect();
    return [x + width / 2, y + width / 6];
}"""
_PILE = """(pile) => {
    const { x, y, width, height } = document.querySelector(`.pile[value="${pile}"]`)
        .getBoundingClientRect();
    return [x + width / 2, y + Math.min(width, height) / 2];
}"""
_PILES = """(within) => {
    const piles = {};
    for (const { dataset } of document.querySelectorAll(`${within} [data-place]`)) {
        const [pile, index] = dataset.place.split(" ");
        (piles[pile] ??= [])[index] = dataset.card || null;
    }
    return piles;
}"""


class Places(ABC):
    """Finds the cards and piles on the page, in any browser."""

    @abstractmethod
    async def evaluate(self, function: str, argument: Any = None) -> Any:
        """What the JavaScript function gives for the argument."""

    async def piles(self, within: str = "#table") -> dict[str, list[str | None]]:
        """The cards on the table, for each pile that has any."""
        return await self.evaluate(_PILES, within)

    async def card(self, pile: str, index: int) -> Point:
        return await self.evaluate(_CARD, f"{pile} {index}")

    async def pile(self, pile: str) -> Point:
        return await self.evaluate(_PILE, pile)

    async def ends_of(self, view: View, move: Move) -> tuple[Point, Point]:
        """Where the move's first card is, and where its target is."""
        cards = view.waste if move.source == WASTE else view.columns[move.source]
        source, target = str(move)[:2]
        return await self.card(source, len(cards) - len(view.lifted(move))), await self.pile(target)


class WebPage(Places):
    """No action waits for the server: call `settled` for that. `page` is Playwright's own."""

    def __init__(self, page: Page, devtools: CDPSession) -> None:
        self.page, self.devtools = page, devtools
        self._last_place: Point = (-math.inf, 0)

    @classmethod
    async def of(cls, page: Page) -> Self:
        return cls(page, await page.context.new_cdp_session(page))

    async def evaluate(self, function: str, argument: Any = None) -> Any:
        return await self.page.evaluate(function, argument)

    async def settled(self) -> None:
        await self.page.wait_for_function(_SETTLED, polling=10)

    async def redrawn(self) -> None:
        await self.page.evaluate(_TWO_FRAMES)

    async def touch(self, kind: str, *points: Point, at: float = 0, radius: float = 1) -> None:
        """`kind` is Start, Move, End or Cancel. `at` dates it, however busy the machine is."""
        fingers = [
            {"x": x, "y": y, "id": nth, "radiusX": radius, "radiusY": radius}
            for nth, (x, y) in enumerate(points)
        ]
        event = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": at or time.time()}
        await self.devtools.send("Input.dispatchTouchEvent", event)

    async def tap(self, point: Point) -> None:
        await self.page.touchscreen.tap(*point)

    async def drag(self, start: Point, end: Point, steps: int = 1) -> None:
        await self.touch("Start", start)
        for step in range(1, steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            await self.touch("Move", (x, y))
        await self.touch("End")

    async def drag_move(self, view: View, move: Move, steps: int = 1) -> None:
        if move == DRAW:
            await self.tap(await self.pile("s"))
        else:
            await self.drag(*await self.ends_of(view, move), steps)

    async def tap_move(self, view: View, move: Move) -> None:
        """In a puzzle, or where the card has several places: the card, and then its place."""
        card, place = await self.ends_of(view, move)
        # So soon after the last tap and so near it, this would be half of a double tap.
        if math.dist(card, self._last_place) < 48:
            await asyncio.sleep(0.5)
        await self.tap(card)
        await self.tap(place)
        self._last_place = place

    async def key_move(self, view: View, move: Move) -> None:
        source, *target = str(move)[:2]
        fewer = len(view.sequence(move.source)) - move.count if move.count else 0
        for key in source, *["ArrowDown"] * fewer, *target:
            await self.page.keyboard.press(key)
