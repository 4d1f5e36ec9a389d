"""The page's menu, its questions, and the address of each screen."""

import pytest
from playwright.async_api import expect

from tests.web import make_types
from tests.web.pages import button, deal_with, turns


@pytest.fixture
async def player(arena):
    player = arena.player()
    await deal_with(player, "9H TS 8C 4D 5S KH 2C")
    return player


def test_the_pages_types_are_those_of_the_servers_models():
    written = make_types.TYPES.read_text(encoding="utf-8")
    assert written == make_types.declarations(), "run `python -m tests.web.make_types`"


async def test_each_question_does_what_it_asks_and_no_more(open_board, player):
    board = await open_board(player)
    page = board.page

    async def answer(tool, label):
        await page.keyboard.press("m")
        await button(board, tool).press("Enter")
        await expect(page.get_by_role("dialog", name=tool)).to_be_visible()
        await button(board, label).press("Enter")
        return await turns(board, player), (await player.game()).outcome

    await page.keyboard.type("12")
    await board.settled()
    assert await answer("Resign", "Keep playing") == ("12", "playing")
    assert await answer("Restart", "Yes, restart") == ("", "playing")
    await page.keyboard.type("45")
    assert await answer("Resign", "Yes, resign") == ("45", "resigned")


async def test_back_and_forward_walk_through_the_screens(arena, open_board, player):
    board = await open_board(player)
    page, home = board.page, f"{arena.bot.web_url}/"

    async def assert_at(route, title):
        await expect(page).to_have_url(f"{home}#/{route}")
        await expect(page.get_by_role("dialog", name=title)).to_be_visible()

    await button(board, "Menu").tap()
    await button(board, "How to play").press("Enter")
    await assert_at("keys", "How to play")
    await page.go_back()
    await assert_at("menu", "Menu")
    await page.go_forward()
    await page.reload()
    await assert_at("keys", "How to play")
    await page.keyboard.press("Escape")
    await assert_at("menu", "Menu")

    await page.goto(f"{home}#/leaderboard")
    await button(board, "Week").press("Enter")
    await assert_at("leaderboard?period=week", "This week")
    await expect(button(board, "Week")).to_be_focused()
    await button(board, "Scoring").press("Enter")
    await assert_at("scoring", "Scoring")
    await button(board, "Back").tap()
    await assert_at("leaderboard?period=week", "This week")
    await button(board, "Close").tap()
    await expect(page).to_have_url(home)
    await page.keyboard.type("12")
    assert await turns(board, player) == "12"

    for nowhere in "ask/constructor", "../game":
        await page.goto(f"{home}#/{nowhere}")
        await expect(page).to_have_url(home)
        await expect(page.get_by_role("dialog")).to_have_count(0)
