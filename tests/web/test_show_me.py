"""A slip played out, through the routes and on the page."""

from playwright.async_api import expect

from bot.analysis.puzzles.dead_ends import dead_end
from bot.analysis.puzzles.explanations import explain_slip
from bot.analysis.puzzles.judging import judge
from bot.engine.moves import WASTE
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from tests.web.conftest import Client

RINGED = """() => [...document.querySelectorAll(".named")].map((each) => each.dataset.place)"""


def a_slip(view):
    return next(move for move in neutral_order(view) if judge(view, move).slip)


def place(card):
    return f"{'w' if card.pile == WASTE else card.pile + 1} {card.row}"


async def assert_shows(board, view):
    piles = await board.piles()
    for name, cards in zip("1234567w", (*view.columns, view.waste), strict=True):
        assert piles.get(name, []) == [card.code for card in cards]


async def test_only_the_owner_of_a_practice_puzzle_with_a_slip_gets_its_line(arena, http):
    player = arena.player()
    for options, status in ({}, 422), ({"difficulty": "easy"}, 200):
        await player.command("puzzle", **options)
        client = await Client.of(http, player)
        route = f"games/{client.game['id']}/slip"
        assert (await client.call("GET", route))[0] == 422
        await client.play(a_slip((await player.game()).view))
        assert ("show-slip" in client.game["tools"]) == (status == 200)
        assert (await client.call("GET", route))[0] == status
    assert (await client.call("GET", f"{route}?key=unknown"))[0] == 422
    stranger = await Client.of(http, arena.player())
    assert (await stranger.call("GET", route))[0] in (403, 404)


async def test_the_page_rings_a_slips_cards_plays_it_out_and_goes_back(arena, open_board):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    view = (await player.game()).view
    slip = a_slip(view)
    turns, (stuck, cover) = dead_end(view, slip)
    board = await open_board(player)
    page, notice = board.page, board.page.locator("#notice")
    await board.tap_move(view, slip)
    await expect(notice).to_contain_text("has to wait")
    assert set(await page.evaluate(RINGED)) == set(map(place, explain_slip(view, slip).cards))
    saved = (await player.game()).row

    await page.get_by_role("button", name="Show me").tap()
    await expect(notice).to_contain_text(f"ends here, with {stuck.card} under {cover}")
    end = Position.open(view).play_all(move for turn in turns for move in turn)
    await assert_shows(board, end.view)
    assert await page.evaluate(RINGED) == [place(stuck)]

    await board.tap(await board.pile("1"))
    await expect(notice).to_be_empty()
    await assert_shows(board, view)
    assert (await player.game()).row == saved
