"""Finishing early, in the page."""

from playwright.async_api import expect

from tests.decided import decided
from tests.web.pages import button, with_time_stopped


async def test_the_offer_appears_by_itself_and_moves_no_other_tool(arena, open_board):
    player, checks = arena.player(), arena.services.finish_checks
    await player.deal(decided())
    await player.type_moves(decided().moves)
    board = await open_board(player, reduced_motion="no-preference")
    tools = [button(board, name) for name in ("Hint", "Keep drawing", "Undo", "Menu")]
    places = [await each.bounding_box() for each in tools]
    await expect(button(board, "Finish!")).to_be_hidden()
    checks.most_waiting = 1
    checks.note(await player.game())
    await expect(button(board, "Finish!")).to_be_visible(timeout=20_000)
    await expect(board.page.locator("#notice")).to_contain_text("as good as won")
    assert [await each.bounding_box() for each in tools] == places
    await with_time_stopped(board)
    await button(board, "Finish!").tap()
    await board.settled()
    await board.page.clock.run_for(2000)
    flying = await board.piles()
    assert flying.keys() & set("1234567") and not await board.page.locator("#panel").is_visible()
    await board.page.clock.run_for(3000)
    await expect(board.page.get_by_role("heading", name="Won!")).to_be_visible()
