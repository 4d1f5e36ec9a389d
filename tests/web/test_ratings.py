"""What the page says before and after a rating changes."""

from tests.web.pages import button


async def test_a_hint_and_a_skip_say_their_cost_first(arena, open_board):
    player = arena.player()
    await player.command("puzzle", difficulty="hard")
    first, board = await player.game(), await open_board(player)
    page = board.page
    await button(board, "Menu").click()
    await page.get_by_role("button", name="Puzzle Interchange").click()
    await page.get_by_role("dialog").get_by_text("still open").wait_for()
    await button(board, "Keep playing").click()

    await button(board, "Hint").click()
    await page.get_by_role("dialog").get_by_text("It scores 0 for the rating").wait_for()
    game = await player.game()
    assert (game.id, game.will_be_rated) == (first.id, True)
    await button(board, "Yes, give a hint").click()
    await page.get_by_text("help scores 0").first.wait_for()
    assert (await player.game()).rating.change < 0
