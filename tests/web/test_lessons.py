"""A stranger's way in, in the browser."""

from bot.analysis.puzzles.judging import hand_moves
from bot.engine.moves import moves_from_codes
from bot.services.deals.starters import store_starters
from tests.arena import posts
from tests.web.conftest import Client
from tests.web.pages import assert_accessible, button

LESSONS = ("4f 3f 5f", "35 53", "3f d wf d wf 3f", "3f 5f 5f 3f")
ARROWS = ".arrows path"


async def test_the_post_leads_through_four_lessons_to_a_solved_puzzle_in_35_presses(
    arena, open_board
):
    await store_starters(arena.services.context)
    await arena.player(admin=True).command("admin channel", channel=arena.channel)
    await arena.tick()
    player = arena.player()
    await player.press("New here? Learn", posts(arena.channel)[-1])
    await player.press("Browser")
    # Those two, the link, and Continue.
    board, presses = await open_board(player), 4
    page = board.page

    async def play(moves):
        for move in moves:
            await board.drag_move((await player.game()).view, move)
            await board.settled()
            assert await page.locator(ARROWS).count() == 0
        return len(moves)

    for nth, moves in enumerate(LESSONS, 1):
        await page.get_by_text(f"Lesson {nth} of 10").wait_for()
        assert await page.locator(ARROWS).count() == 1
        presses += await play(moves_from_codes(moves)) + 1
        await page.get_by_role("button", name="Next lesson" if nth < 4 else "Try a puzzle").click()
        await board.settled()
    game = await player.game()
    assert game.row.difficulty == "beginner"
    assert "an empty column takes any card" in await page.locator("#notice").inner_text()
    presses += await play([turn[0] for turn in hand_moves(game.view, await player.solution())])
    await page.locator("#panel").get_by_text("Solved", exact=True).wait_for()
    assert presses <= 35


async def test_a_newcomer_can_learn_skip_ahead_and_go_wrong_at_no_cost(arena, open_board):
    player = arena.player()
    board = await open_board(player)
    page = board.page
    await button(board, "New here? Learn").click()
    await page.locator("#notice").get_by_text("Drag a card, or tap it").wait_for()
    await assert_accessible(board)
    await board.tap(await board.card("4", 0))
    await page.locator("#rule").get_by_text("finish the hearts").wait_for()
    await button(board, "I know Klondike").click()
    await page.get_by_text("Lesson 3 of 10").wait_for()
    for move in moves_from_codes("3f d d"):
        await board.drag_move((await player.game()).view, move)
        await board.settled()
    await page.locator("#notice").get_by_text("It would bury J♦").wait_for()
    await button(board, "All lessons").click()
    await page.get_by_role("button", name="10. Borrow the empty column").click()
    await page.get_by_text("Lesson 10 of 10").wait_for()


async def test_a_first_ranked_deal_and_a_slip_each_offer_a_lesson(arena, http):
    player = arena.player()
    client = await Client.of(http, player)
    prompt = (await client.start(what="daily", game="interchange"))["prompt"]
    assert "Kings only" in str(prompt["lines"])
    lesson, easy = prompt["choices"][0]["choices"]
    assert (await client.start(**lesson["start"]))["arrow"]["move"] == "4f"
    assert "prompt" not in await client.start(what="daily", game="interchange")
    assert (await client.start(**easy["start"]))["title"] == "Interchange · easy"

    assert (await client.start(what="puzzle", difficulty="easy"))["offers"] == []
    await player.slip()
    (offer,) = (await client.ok("GET", "game"))["offers"]
    assert offer["start"] == {"what": "learn", "lesson": (await player.game()).row.slip_ideas}


async def test_the_offer_before_a_ranked_deal_can_be_declined(arena, open_board):
    player = arena.player()
    await player.command("daily", game="alternations")
    board = await open_board(player)
    await button(board, "Take a lesson").wait_for()
    await assert_accessible(board)
    await button(board, "Play now").click()
    assert await board.page.locator("#panel").is_hidden()
    assert await board.page.locator("#rule").is_visible()
