"""Whole journeys in Chromium at phone width. Set SCREENSHOTS to a folder to keep pictures."""

import os
from itertools import count
from pathlib import Path

import pytest

from bot.chat.screens.controls import MOVE_BUTTONS
from bot.engine.moves import HOME, Move, format_moves
from bot.engine.ordering import neutral_order
from bot.playground.server import Playground
from bot.services.calendar import DAY
from bot.services.playing.snapshot import Snapshot
from tests.arena import Arena, Clock
from tests.games import finished_record
from tests.playground.browser import open_page

__all__ = ["open_page"]

_TOP_OF_WORDS = """(message, words) => {
    const texts = document.createTreeWalker(message, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    range.selectNode(texts.currentNode);
    return range.getBoundingClientRect().top;
}"""


class Journey:
    def __init__(self, name, arena, playground, page):
        self.name, self.arena, self.page = name, arena, page
        self.players = [
            arena.player(playground.channels[0], user=p.user) for p in playground.players
        ]
        self._shots = count(1)

    async def sees(self, text):
        message = await self.page.wait_for(text)
        for picture in await message.locator("img").all():
            await picture.evaluate("picture => picture.decode()")
        assert await self.page.page.evaluate("document.body.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            await self.page.screenshot(Path(folder, f"{self.name}-{next(self._shots):02}.png"))

    async def type_solution(self, player, moves):
        await self.page.press("More…")
        await self.page.press("Type")
        await self.page.submit(format_moves((await self.players[player].solution())[moves]))


@pytest.fixture
async def journey(request, sqlite_url, open_page):
    clock = Clock()
    async with (
        Playground(0, clock=clock) as playground,
        Arena(sqlite_url, clock=clock, discord=playground.stand_in) as arena,
    ):
        yield Journey(request.node.name, arena, playground, await open_page(playground.url))


async def test_a_first_game_with_nothing_read(journey):
    page = journey.page
    await page.command("/play")
    await journey.sees("The buttons are the legal moves")
    draw = page.messages.last.get_by_role("button", name="Draw", exact=True)
    spots = []
    for _ in range(12):
        spots.append(await draw.bounding_box())
        await page.press("Draw")
    assert all(spot == pytest.approx(spots[0], abs=1) for spot in spots)
    await page.press("Hint")
    await journey.sees("💡")
    await page.press("More…")
    await page.press("Find")
    await page.submit("qc")
    await journey.sees("Q♣ is")
    await page.command("/rules")
    await journey.sees("Columns build down")
    await page.command("/help")
    await journey.sees("Two-deck solitaire")
    assert (await page.messages.last.bounding_box())["height"] < 500


async def test_a_win(journey):
    page = journey.page
    await page.command("/settings autoplay:false theme:midnight")
    await journey.sees("theme: midnight (saved)")
    await page.command("/play game:interchange")
    await journey.sees("Interchange · easy")
    await journey.type_solution(0, slice(-1))
    await page.press("Finish!")
    await journey.sees("Won!")
    await page.press("Replay")
    await journey.sees("· replay")
    await page.command("/stats")
    await journey.sees("1 won (1 clean")


async def test_a_lost_daily(journey):
    page = journey.page
    await page.command("/daily")
    await journey.sees("Daily #1")
    await page.command("/move " + "d" * 55)
    await page.press("More…")
    await page.press("Resign")
    await journey.sees("there is no second try")
    await page.press("Yes, resign")
    await journey.sees("Review and replay open")
    await page.press("Share result")
    await journey.sees("home in")
    await journey.arena.wait(DAY)
    await page.command("/review")
    await journey.sees("The win was kept by")


async def test_a_duel(journey):
    page = journey.page
    await page.command("/duel")
    await journey.sees("challenges anyone")
    for player, button in ((1, "Accept"), (0, "Play")):
        await page.switch_player(f"Player {player + 1}")
        await page.press(button)
        await journey.sees("finish by")
        await journey.type_solution(player, slice(20 + 40 * player))
        await page.press("More…")
        await page.press("Resign")
        await page.press("Yes, resign")
    await journey.arena.tick()
    await journey.sees("Player 2 wins!")


async def test_an_admins_set_up(journey):
    page = journey.page
    await page.command("/admin channel")
    await journey.sees("One try each")
    await page.command("/competition create name:Spring Cup start:tomorrow 18:00 deals:3")
    await journey.sees("Starts")
    for player in journey.players:
        await player.command("daily")
        await player.play_out(30 * journey.players.index(player) or None)
    await page.command("/leaderboard")
    await journey.sees("Player 1 · 400 points")
    await journey.arena.wait(DAY)
    await journey.sees("3 played, 1 won")


async def test_a_hint_and_a_notice_are_in_sight_on_the_busiest_board(journey):
    page, player = journey.page, journey.players[0]
    await page.page.set_viewport_size({"width": 390, "height": 720})
    record = finished_record()
    views = [step.before.view for step in record.steps()]
    busiest = max(range(len(views)), key=lambda at: len(neutral_order(views[at])))
    assert len(neutral_order(views[busiest])) > MOVE_BUTTONS
    await player.deal(record)
    await page.command(f"/move moves:{format_moves(record.moves[:busiest])} 11")
    for words in ("stopped at", "💡"):
        await journey.sees(words)
        top = await page.messages.last.evaluate(_TOP_OF_WORDS, words)
        assert top >= (await page.page.locator("main").bounding_box())["y"]
        await page.press("Hint")


async def test_a_slips_notice_is_in_sight_on_a_small_phone_whatever_the_moves(journey, monkeypatch):
    page, player = journey.page, journey.players[0]
    await page.page.set_viewport_size({"width": 360, "height": 640})
    many = [Move(source, target) for source in range(7) for target in (0, HOME) if source != target]
    monkeypatch.setattr(Snapshot, "offered_moves", many)
    monkeypatch.setattr("bot.chat.screens.controls.label", lambda *_: "10♥ → 10♠")
    await player.command("puzzle")
    await player.slip()
    await journey.sees("is a slip")
    top = await page.messages.last.evaluate(_TOP_OF_WORDS, "is a slip")
    assert top >= (await page.page.locator("main").bounding_box())["y"]


async def test_the_busiest_daily_post_fits_a_phones_screen(journey):
    arena, page, channel = journey.arena, journey.page, journey.players[0].seat.channel
    await page.page.set_viewport_size({"width": 390, "height": 720})
    players = [
        journey.players[0],
        *(arena.player(channel, name=f"{name} the Solitaire Player") for name in "ABCDEF"),
    ]
    for hours in (24, 1):
        for player, game in [*((each, "puzzle") for each in players), (players[0], "interchange")]:
            await player.command("daily", game=game)
            await player.play_out()
        await arena.wait(hours * DAY // 24)
    await arena.player(channel, admin=True).command("admin channel")
    await arena.tick()
    await journey.sees("Whole deals")
    top = (await page.messages.last.bounding_box())["y"]
    assert top >= (await page.page.locator("main").bounding_box())["y"]
    for command, words in (("/season", "Your medal"), ("/admin status", "Last week")):
        await page.command(command)
        await journey.sees(words)
