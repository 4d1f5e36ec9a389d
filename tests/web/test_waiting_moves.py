"""The page on a bad line. `page/queue.test.js` tries many more orders of events against a model."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.engine.moves import moves_from_codes
from tests.web.conftest import Client
from tests.web.pages import assert_shows_what_is_saved, button, deal_with, opened, turns

TOPS = "9H TS 8C 4D 5S KH 2C"


@pytest.fixture
async def player(arena):
    player = arena.player()
    await deal_with(player, TOPS)
    return player


async def hang(board):
    """No move or action reaches the bot until the event that this returns is set."""
    mended = asyncio.Event()

    async def hold(route):
        await mended.wait()
        await route.continue_()

    await board.page.route("**/api/games/*/*", hold)
    return mended


async def drag(board, source, target):
    await board.drag(await board.card(source, 6), await board.pile(target))


async def test_a_receipt_outlives_a_restart_and_a_move_in_the_chat(arena, http, player):
    client = await Client.of(http, player)
    sent = {"version": 0, "move": "12", "sender": "tab", "number": 3}
    await client.send("moves", **sent)
    await arena.stop()
    await arena.start()
    await player.type_moves(moves_from_codes("45"))
    status, answer = await client.send("moves", **sent)
    assert (status, answer["game"]["version"]) == (409, 2)
    assert answer["game"]["receipts"] == {"tab": {"number": 3, "version": 1}}
    assert (await client.send("moves", version=2, move="d", sender="a b"))[0] == 422
    assert (await client.send("moves", version=2, move="67", sender="tab", number=4))[0] == 422
    assert (await client.ok("GET", "game"))["receipts"]["tab"]["number"] == 3


async def test_waiting_moves_outlive_a_reload_a_closed_tab_and_a_restart(arena, open_board, player):
    board = await open_board(player)
    page = board.page
    await page.route("**/moves", lambda _route: None)
    await drag(board, "1", "2")
    await drag(board, "3", "2")
    await page.reload()
    await expect(page.locator('[data-place="2 7"]')).to_have_attribute("data-card", "9H")
    await page.keyboard.type("45d")
    await page.close()
    await arena.stop()
    await arena.start()
    bookmark = await opened(await page.context.new_page(), f"{arena.bot.web_url}/")
    assert await turns(bookmark, player) == "12 32 45 d"
    await assert_shows_what_is_saved(bookmark, player)
    await expect(bookmark.page.locator("#notice.warning")).to_have_count(0)


async def test_no_move_is_lost_or_doubled_when_its_answer_is_lost(open_board, player):
    board, sent = await open_board(player), []

    async def lose_every_second_answer(route):
        sent.append(await route.fetch())
        await (route.abort() if len(sent) in (1, 3) else route.fulfill(response=sent[-1]))

    await board.page.route("**/moves", lose_every_second_answer)
    await board.page.keyboard.type("12dd32")
    assert await turns(board, player) == "12 d d 32"
    assert [each.status for each in sent] == [200, 409, 200, 409, 200, 200]
    await assert_shows_what_is_saved(board, player)
    await expect(board.page.get_by_role("status")).to_be_empty()


async def test_offline_only_what_is_known_to_be_legal_shows_and_the_rest_waits(open_board, player):
    board = await open_board(player)
    page = board.page
    await page.context.set_offline(True)
    await drag(board, "1", "2")
    await board.tap(await board.pile("s"))
    await drag(board, "7", "6")
    await drag(board, "3", "2")
    await board.tap(await board.card("4", 6))
    piles = await board.piles()
    assert [piles[pile][-1] for pile in "23467"] == ["9H", "8C", "4D", "KH", "2C"]
    assert len(piles["w"]) == 1
    await expect(page.locator(".card.waiting")).to_have_count(3)
    await expect(page.get_by_role("status")).to_contain_text("Your next moves wait")
    await page.context.set_offline(False)
    assert await turns(board, player) == "12 d 32 45"
    await expect(page.locator("#notice")).to_contain_text("was not played. 2♣ needs")
    await expect(page.locator(".card.waiting")).to_have_count(0)


async def test_a_waiting_drop_is_not_played_once_its_target_has_left(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H TS 8C 4D 5S KH 3C")
    board = await open_board(player)
    mended = await hang(board)
    await drag(board, "1", "2")
    await drag(board, "4", "5")
    await drag(board, "7", "4")
    mended.set()
    assert await turns(board, player) == "12 45"
    await expect(board.page.locator("#notice")).to_have_text(
        "A move that had to wait was not played."
    )


async def test_an_undo_that_the_chat_overtook_is_told_of_until_it_is_seen(open_board, player):
    await player.type_moves(moves_from_codes("12"))
    board = await open_board(player)
    page, notice = board.page, board.page.locator("#notice")
    await page.context.set_offline(True)
    await button(board, "Undo").tap()
    await page.keyboard.type("dd")
    await expect(page.get_by_role("status")).to_contain_text("Not saved yet")
    await player.type_moves(moves_from_codes("45"))
    await page.context.set_offline(False)
    await expect(notice).to_contain_text("could not be kept. The game was played on somewhere else")
    assert await turns(board, player) == "12 45"
    await page.reload()
    await expect(notice).to_contain_text("could not be kept")
    await page.keyboard.press("d")
    await board.settled()
    await page.reload()
    await board.settled()
    await expect(notice).not_to_contain_text("could not be kept")
    await assert_shows_what_is_saved(board, player)


@pytest.mark.parametrize("status", [503, 500])
async def test_the_first_choices_are_asked_for_again(arena, open_board, status):
    board = await open_board(arena.player())
    await board.page.route(
        "**/api/choices", lambda route: route.fulfill(status=status, json={}), times=1
    )
    await board.page.reload()
    await board.settled()
    await board.page.evaluate("dispatchEvent(new Event('focus'))")
    await expect(button(board, "Puzzle run")).to_be_visible()
