"""Fingers, the mouse and keys play what was meant, and nothing else."""

import time
from io import BytesIO

from PIL import Image, ImageChops
from playwright.async_api import expect

from bot.analysis.hints import hint
from bot.language.catalogue import LANGUAGES
from tests.web.pages import button, cut_off, deal_with, turns

ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36"


async def test_a_pinch_that_begins_on_a_card_zooms_and_plays_nothing(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H 3D KS 4D 5S KH 2C")
    board = await open_board(player, is_mobile=True)
    four = x, y = await board.card("4", 6)
    await board.touch("Start", four)
    await board.touch("Start", four, (x, y + 60))
    for apart in range(80, 240, 30):
        await board.touch("Move", four, (x, y + apart))
    await board.touch("End")
    await board.page.wait_for_function("() => visualViewport.scale > 1.5")
    assert await turns(board, player) == ""


async def test_a_double_tap_or_a_triple_click_plays_one_card(arena, open_board):
    player = arena.player()
    await deal_with(player, "AH 3D KS 4D 5S KH AC")
    board = await open_board(player)
    (x, y), start = await board.card("1", 6), time.time()
    for late, aside in (0, 0), (0.35, 8):
        await board.touch("Start", (x + aside, y), at=start + late)
        await board.touch("End", at=start + late + 0.01)
        await board.settled()
    await board.page.mouse.click(*await board.card("7", 6), click_count=3)
    for _ in range(3):
        await board.tap(await board.pile("s"))
    assert await turns(board, player) == "1f 7f d d d"
    await expect(board.page.locator(".chosen, .light")).to_have_count(0)


async def test_a_touch_with_no_size_drags_and_taps_unless_a_screen_reader_sent_it(
    arena, open_board
):
    player = arena.player()
    await deal_with(player, "9H TS TC 4D 5S KH 2C")
    board = await open_board(player, user_agent=ANDROID)
    await board.touch("Start", await board.card("1", 6), radius=0)
    await board.touch("Move", await board.card("3", 6), radius=0)
    await board.touch("End")
    await board.touch("Start", await board.card("4", 6), radius=0)
    await board.touch("End")
    assert await turns(board, player) == "13 45"
    box = await board.page.locator(".pile[value='3']").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await board.touch("Start", middle, radius=0)
    await board.touch("End")
    await expect(board.page.get_by_role("log")).to_contain_text("can go to: column 2")


async def test_a_tool_takes_a_tap_straight_after_a_flick(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H 3D KS 4D 5S KH TC")
    board = await open_board(player, is_mobile=True)
    (x, y), (end, _) = await board.card("1", 6), await board.card("7", 6)
    box, start = await button(board, "Undo").bounding_box(), time.time()
    await board.touch("Start", (x, y), at=start)
    for step in range(1, 7):
        await board.touch("Move", (x + (end - x) * step / 6, y), at=start + step * 0.01)
    await board.touch("End", at=start + 0.065)
    await board.touch("Start", (box["x"] + 30, box["y"] + 20), at=start + 0.15)
    await board.touch("End", at=start + 0.18)
    await expect(button(board, "Redo")).to_be_enabled()
    assert await turns(board, player) == ""


async def test_a_hint_is_played_by_its_keys_its_card_or_its_place(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H TS TC 7D 7S KH 2C")
    board = await open_board(player)
    for way in "keys", "card", "place":
        before = await player.game()
        await board.page.keyboard.press("h")
        await expect(board.page.locator("#notice.hint")).to_be_visible()
        move = hint(before.view).move
        card, place = await board.ends_of(before.view, move)
        if way == "keys":
            await board.page.keyboard.press(str(move)[0])
            await expect(board.page.locator("#notice.hint")).to_be_visible()
            await board.page.keyboard.press(str(move)[1])
        else:
            await board.tap(card if way == "card" else place)
        await board.settled()
        assert (await player.game()).history.moves[len(before.history.moves)] == move
        await button(board, "Undo").tap()
        await board.settled()


async def test_forced_colours_show_slots_rings_and_lit_places(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H TS TC 4D 5S KH 2C")
    board = await open_board(player, forced_colors="active")

    async def picture():
        return Image.open(BytesIO(await board.page.screenshot())).convert("L")

    async def edge_of(selector):
        box = await board.page.locator(selector).last.bounding_box()
        x, y = round(box["x"]), round(box["y"] + box["height"] / 2)
        return x - 3, y, x + 2, y + 1

    before = await picture()
    darkest, lightest = before.crop(await edge_of(".slot")).getextrema()
    assert lightest - darkest > 100
    await board.tap(await board.card("1", 6))
    await expect(board.page.locator(".light")).to_have_count(2)
    changes = ImageChops.difference(before, await picture())
    for selector in ".chosen", ".light":
        assert changes.crop(await edge_of(selector)).getextrema()[1] > 100


async def test_a_small_phone_shows_the_whole_heading_in_every_language(arena, open_board):
    player = arena.player(name="Somebody with a long name")
    await player.command("puzzle", difficulty="medium")
    board = await open_board(player, viewport={"width": 360, "height": 640})
    for language in LANGUAGES:
        await player.command("settings", language=language)
        await board.page.evaluate("dispatchEvent(new Event('focus'))")
        await expect(board.page.locator("html")).to_have_attribute(
            "lang", language.replace("_", "-")
        )
        assert await cut_off(board, "h1, #figures, #tools button") == []
