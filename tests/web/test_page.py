"""The page in Chromium, against the real bot."""

import pytest
from playwright.async_api import expect

from bot.analysis.puzzles.judging import judge
from bot.engine.shortcuts import finishing_moves
from bot.render.looks import THEMES
from tests.web.pages import (
    assert_accessible,
    assert_shows_what_is_saved,
    button,
    deal_with,
    turns,
)

SIZES = [(320, 568), (568, 320), (390, 720), (844, 390), (768, 1024), (700, 640), (1920, 1000)]
NOTE_CELEBRATION = """window.celebrated = false;
new MutationObserver(() => (celebrated ||= Boolean(document.querySelector(".thrown"))))
    .observe(document, { childList: true, subtree: true })"""
BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => ({ ...each.getBoundingClientRect().toJSON(), place: each.dataset.place }))"""


@pytest.mark.parametrize(
    ("game", "play", "in_the_page"),
    [
        ("alternations", "drag_move", 1000),
        ("interchange", "key_move", 20),
        ("unlimited", "key_move", 20),
    ],
)
async def test_a_deal_is_won(arena, open_board, game, play, in_the_page):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play", game=game)
    position, steps = (await player.game()).history.position, []
    for move in await player.solution():
        if finishing_moves(position.view):
            break
        steps.append((position.view, move))
        position = position.play(move)
    if in_chat := steps[:-in_the_page]:
        await player.type_moves([move for _view, move in in_chat])
    board = await open_board(player)
    for view, move in steps[-in_the_page:]:
        await getattr(board, play)(view, move)
        if play == "drag_move":
            await board.settled()
    await assert_shows_what_is_saved(board, player)
    await (
        button(board, "Finish!").tap() if play == "drag_move" else board.page.keyboard.press("k")
    )
    await expect(board.page.get_by_role("heading", name="Won!")).to_be_visible()
    assert (await player.game()).outcome == "won"


@pytest.mark.parametrize("play", ["tap_move", "key_move"])
async def test_a_puzzle_is_solved_after_a_slip_and_leads_on(arena, open_board, play):
    player = arena.player()
    await player.command("puzzle")
    motion = "no-preference" if play == "tap_move" else "reduce"
    board, view = await open_board(player, reduced_motion=motion), (await player.game()).view
    slip = next(move for move in view.legal_moves() if judge(view, move).slip)
    await getattr(board, play)(view, slip)
    await expect(board.page.locator("#notice")).to_contain_text(judge(view, slip).reason[1:])
    solution = await player.solution()
    await board.page.evaluate(NOTE_CELEBRATION)
    while not (game := await player.game()).is_over:
        await assert_shows_what_is_saved(board, player)
        await getattr(board, play)(game.view, solution[len(game.history.moves)])
        await board.settled()
    assert (game.outcome, game.row.slips) == ("won", 1)
    await expect(board.page.locator("#panel")).to_contain_text("1st of 1 so far")
    assert await board.page.evaluate("celebrated") == (motion != "reduce")
    if play == "key_move":
        # The first Enter must start nothing. The ways to look back come before the next game.
        await board.page.keyboard.press("Enter")
        for _button in range(await board.page.locator("#panel button").count()):
            if not await board.page.locator("#panel .main:focus").count():
                await board.page.keyboard.press("Tab")
        await board.page.keyboard.press("Enter")
    else:
        await board.page.locator("#panel .main").tap()
    await expect(board.page.get_by_role("heading", level=1)).to_contain_text("Daily #1")


async def test_a_tap_plays_a_cards_only_move_and_otherwise_lights_its_places(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H TS TC 4D 5S KH 2C")
    board = await open_board(player)
    lights, notice = board.page.locator(".light"), board.page.locator("#notice")
    await board.tap(await board.card("6", 6))
    await expect(notice).to_have_text("K♥ has nowhere to go.")
    await board.tap(await board.card("1", 6))
    await expect(lights).to_have_count(2)
    x, y = await board.card("2", 6)
    await board.tap((x, y + 150))
    await expect(lights).to_have_count(0)
    for pile in "13":
        await board.tap(await board.card(pile, 6))
    await board.tap(await board.card("4", 6))
    assert await turns(board, player) == "13 45"
    await button(board, "Undo").tap()
    await assert_shows_what_is_saved(board, player)
    assert await turns(board, player) == "13"


async def test_a_drop_takes_the_legal_pile_it_overlaps_most_or_says_why_not(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H 3D TS TC 5S KH 2C")
    board = await open_board(player)
    nine, (three, y), (spade, _), (club, _) = [await board.card(pile, 6) for pile in "1234"]
    await board.drag(nine, await board.card("6", 6))
    reason = "9♥ needs a black 10; column 6 ends in K♥."
    await expect(board.page.locator("#notice")).to_have_text(reason)
    await board.touch("Start", nine)
    await board.touch("Move", (spade, y))
    await board.touch("Cancel")
    assert await board.card("1", 6) == nine
    await board.drag(nine, (0.7 * three + 0.3 * spade, y + 120))
    await board.settled()
    await board.page.mouse.move(*await board.card("3", 7))
    await board.page.mouse.down()
    await board.page.mouse.move(0.3 * spade + 0.7 * club, y)
    await board.page.mouse.up()
    assert await turns(board, player) == "13 34"


async def test_the_longest_column_fits_every_screen_with_each_name_in_sight(arena, open_board):
    player = arena.player()
    await player.command("play")
    board = await open_board(player)

    async def with_a_whole_run(route):
        game = await (await route.fetch()).json()
        run = [rank + "SH"[place % 2] for place, rank in enumerate("KQJT98765432A")]
        game["columns"][6][6:], game["stock"][:12] = run, []
        await route.fulfill(json=game)

    await board.page.route("**/api/game", with_a_whole_run)
    await board.page.reload()
    await board.settled()
    for width, height in SIZES:
        await board.page.set_viewport_size({"width": width, "height": height})
        await board.redrawn()
        (table,), cards = [await board.page.evaluate(BOXES, each) for each in ("main", ".card")]
        assert 0 <= table["top"] < table["bottom"] <= height and table["right"] <= width
        for card in cards:
            assert table["left"] <= card["left"] and card["right"] <= table["right"]
            assert table["top"] <= card["top"] and card["bottom"] <= table["bottom"]
        at = {card["place"]: card for card in cards}
        assert at["7 18"]["width"] >= 38
        assert at["7 18"]["top"] - at["7 17"]["top"] >= 0.33 * at["7 18"]["width"]
        assert at["7 18"]["bottom"] <= at["s 42"]["top"] or at["s 42"]["right"] < at["1 0"]["left"]


async def test_a_screen_reader_can_play_and_axe_finds_no_fault(arena, open_board):
    player = arena.player()
    board = await open_board(player)
    page = board.page
    await assert_accessible(board)
    await deal_with(player, "9H TS 8C 4D 5S KH 2C")
    await page.evaluate("dispatchEvent(new Event('focus'))")
    await page.get_by_role("button", name="column 1: 9 of hearts, face down").press("Enter")
    await expect(page.get_by_role("log")).to_contain_text("9 of hearts can go to: column 2.")
    await page.keyboard.press("ArrowRight")
    await page.keyboard.press("Space")
    await expect(page.get_by_role("log")).to_contain_text("9 of hearts onto 10 of spades")
    await page.keyboard.type("ddh")
    await board.settled()
    await assert_accessible(board)
    await page.keyboard.press("l")
    await expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(2)
    await assert_accessible(board)
    await page.keyboard.press("Escape")
    await page.keyboard.press("m")
    await expect(button(board, "Puzzle run")).to_be_visible()
    await assert_accessible(board)
    await button(board, "Resign").click()
    await button(board, "Yes, resign").click()
    await expect(page.get_by_role("heading", name="Resigned")).to_be_visible()
    for name, (felt, _back) in THEMES.items():
        await player.command("settings", theme=name)
        await page.evaluate("dispatchEvent(new Event('focus'))")
        await expect(page.locator("main")).to_have_css("background-color", f"rgb{felt}")
        await assert_accessible(board)
