"""The analysis board in the page."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.analysis.review import review
from bot.language.catalogue import LANGUAGES
from tests.web.conftest import link_of
from tests.web.pages import assert_accessible, assert_shows_what_is_saved, button, cut_off, opened
from tests.web.test_review import lost_by_drawing

SMALL_PHONE = {"width": 360, "height": 640}
TEXTS = "#review :is(h2, button, .caption *, .said p)"


@pytest.fixture
def search_may_end(arena, monkeypatch):
    """Holds a review's search up until it is set, and then gives it time enough."""
    may_end, run = asyncio.Event(), arena.services.workers.requests.run

    async def held_up(job, *arguments):
        if job is not review:
            return await run(job, *arguments)
        await may_end.wait()
        return job(*arguments[:2], seconds=20)

    monkeypatch.setattr(arena.services.workers.requests, "run", held_up)
    return may_end


async def assert_at(board, record, number, hidden_cards=False):
    slider = board.page.get_by_role("slider")
    await expect(slider).to_have_attribute("aria-valuenow", str(number))
    position, piles = record.start.play_all(record.moves[:number]), await board.piles("#review")
    for name, seen, hidden in zip(
        "1234567", position.view.columns, position.face_down, strict=True
    ):
        unseen = iter(hidden)
        cards = [card or (next(unseen) if hidden_cards else None) for card in seen]
        assert piles.get(name, []) == [card and card.code for card in cards]
    assert piles.get("w", []) == [card.code for card in position.view.waste]


async def test_a_game_is_scrubbed_while_its_review_is_worked_out(arena, open_board, search_may_end):
    player = arena.player()
    record = (await lost_by_drawing(player)).record
    board = await open_board(player)
    page, last = board.page, len(record.moves)
    assert not await page.evaluate(
        "performance.getEntries().some(({ name }) => name.includes('review'))"
    )
    await button(board, "Review").tap()
    await assert_at(board, record, last)
    await expect(page.get_by_role("progressbar")).to_be_visible()
    await expect(page.locator(".bands *")).to_have_class(["unknown"])
    assert page.url.endswith(f"#/review/{(await player.game()).id}")

    await page.context.set_offline(True)
    box = await page.locator(".timeline .track").bounding_box()
    ends = [(box["x"] + box["width"] * move / last, box["y"] + 10) for move in (100, 20)]
    await board.drag(*ends, steps=3)
    await assert_at(board, record, 20)
    await board.drag((200, 300), (200 - 3 * 26 - 5, 300), steps=2)
    await assert_at(board, record, 17)
    for key, number in ("Home", 0), ("PageUp", 10), ("ArrowRight", 11), ("ArrowLeft", 10):
        await page.keyboard.press(key)
        await assert_at(board, record, number)
    await page.get_by_role("switch", name="Hidden cards").tap()
    await expect(page.get_by_role("switch")).to_be_checked()
    await assert_at(board, record, 10, hidden_cards=True)
    await page.keyboard.press("l")
    await expect(page.locator(".spread canvas[aria-label*=' of ']")).to_have_count(55)
    await page.keyboard.press("Escape")

    await expect(page.get_by_role("alert")).to_contain_text("No connection")
    await page.context.set_offline(False)
    search_may_end.set()
    await expect(page.locator(".bands *")).to_have_class(["won", "lost"])
    await expect(page.locator("#review [role='alert']")).to_be_empty()
    await assert_at(board, record, 10, hidden_cards=True)
    await page.keyboard.press("Escape")
    await expect(button(board, "Review")).to_be_focused()
    await page.go_forward()
    await expect(page.locator(".caption")).to_contain_text("Turning point")


async def test_the_turning_point_leads_to_the_win_and_back_to_the_table(
    arena, open_board, search_may_end
):
    player = arena.player()
    game = await lost_by_drawing(player)
    search_may_end.set()
    board = await open_board(player, viewport=SMALL_PHONE)
    page, slider = board.page, board.page.get_by_role("slider")
    await button(board, "Review").tap()
    await expect(page.locator(".sides .played")).to_have_text("Your move · Proved lost draw")
    at = int(await slider.get_attribute("aria-valuenow"))
    await expect(page.locator(".said")).to_contain_text("could be told from the cards in sight")
    await expect(page.locator("#review .arrows *")).to_have_class(["played", "better"])
    await assert_at(board, game.record, at)
    await assert_accessible(board)

    await page.locator(".sides .played").tap()
    await expect(page.locator(".caption")).to_have_text(
        f"Move {at + 1} of {len(game.record.moves)}: drawProved lost"
    )
    await button(board, "Turning point").tap()
    await button(board, "Watch the win").tap()
    await expect(slider).not_to_have_attribute("aria-valuenow", str(at))
    await button(board, "Pause").tap()
    await slider.press("End")
    await expect(button(board, "Play on from here")).to_be_disabled()
    assert all(pile[0] == "f" for pile in await board.piles("#review"))

    await page.keyboard.press("t")
    await page.locator(".sides .better").tap()
    await expect(page.locator(".caption")).to_contain_text(f"Move {at + 1} of")
    shown = await board.piles("#review")
    await button(board, "Play on from here").press("Enter")
    await expect(page.locator(".pile[value='1']")).to_be_focused()
    await assert_shows_what_is_saved(board, player)
    assert await board.piles() == shown and (await player.game()).row.assisted

    for language in LANGUAGES:
        await player.command("settings", language=language)
        await page.evaluate("dispatchEvent(new Event('focus'))")
        await expect(page.locator("html")).to_have_attribute("lang", language.replace("_", "-"))
        await page.evaluate("(id) => (location.hash = `/review/${id}`)", str(game.id))
        await expect(page.locator(".sides")).to_be_visible()
        assert await cut_off(board, TEXTS) == []
        assert await page.locator(".said").evaluate("(it) => it.scrollHeight <= it.clientHeight")
        await page.go_back()


async def test_a_puzzles_solution_is_stepped_through_by_its_moves_by_hand(arena, open_board):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    par = (await player.game()).row.par
    await player.resign()
    board = await open_board(player, reduced_motion="no-preference")
    page = board.page
    await button(board, "Solution").tap()
    await button(board, "Next").tap()
    await expect(page.locator(".caption")).to_contain_text(f"Move 1 of {par}")
    await expect(page.get_by_role("switch")).to_be_hidden()
    await page.get_by_role("slider").press("End")
    await expect(button(board, "Next")).to_be_disabled()
    assert all(pile[0] == "f" for pile in await board.piles("#review"))
    await button(board, "Your game").tap()
    await expect(page.get_by_role("slider")).to_have_attribute("aria-valuemax", "0")


async def test_a_link_to_a_game_that_is_on_shows_the_refusal_and_no_card(arena, new_page):
    player = arena.player()
    await player.command("play")
    address = f"{await link_of(player)}/review/{(await player.game()).id}"
    board = await opened(await new_page(), address)
    await expect(board.page.locator(".said")).to_contain_text("waits until you finish")
    assert await board.piles("#review") == {}
    await board.page.locator("#review").get_by_role("button", name="Close").click()
    await expect(board.page.locator("#review")).to_have_count(0)
