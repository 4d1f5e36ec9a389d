"""Signing in and out, as the page does it."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.conftest import Client, link_of
from tests.web.pages import assert_accessible, button, opened


@pytest.fixture
async def two(arena):
    players = arena.player(name="<img src=x>"), arena.player(name="Second")
    for player in players:
        await player.command("play")
    return players


async def browsers_of(player):
    return await player.arena.services.sign_ins.count_browsers(player.user.id)


async def sign_out(board):
    await board.page.keyboard.press("m")
    await button(board, "Sign out").click()


async def assert_is(page, name):
    await expect(page.locator("#player")).to_have_text(name)


async def assert_signed_out(page):
    await expect(page.locator("#panel")).to_contain_text("Type /web")


async def test_a_link_is_spent_only_by_a_press_and_never_changes_the_player(two, new_page):
    first, second = two
    page, link = await new_page(), await link_of(second)
    scanner = await new_page()
    await scanner.goto(link)
    await expect(scanner.get_by_role("button", name="Continue as Second")).to_be_visible()
    assert (scanner.url, await browsers_of(second)) == (link, 0)

    board = await opened(page, await link_of(first))
    await page.goto(link)
    await expect(button(board, "Continue as Second")).to_be_visible()
    await assert_accessible(board)
    await button(board, "Cancel").click()
    await assert_is(page, "<img src=x>")

    await page.goto("about:blank")
    await page.goto(await link_of(first))
    await assert_is(page, "<img src=x>")
    assert (await browsers_of(first), await browsers_of(second)) == (1, 0)
    await opened(scanner, link)
    await assert_is(scanner, "Second")


async def test_a_lost_answer_is_asked_for_again_after_a_reload(two, new_page):
    page = await new_page()

    async def lose(route):
        await route.fetch()
        await route.abort()

    await page.route("**/api/session", lose)
    await page.goto(await link_of(two[1]))
    await page.get_by_role("button", name="Continue as").click()
    await expect(page.get_by_role("status")).to_contain_text("Trying again")
    await page.unroute_all(behavior="ignoreErrors")
    await page.reload()
    await assert_is(page, "Second")
    assert (await browsers_of(two[1]), "#" in page.url) == (1, False)


@pytest.mark.parametrize("offline", [False, True])
async def test_each_tab_keeps_its_player_until_one_signs_them_all_out(
    arena, two, open_board, offline
):
    first, second = two
    await second.command("settings", language="ru", theme="wine")
    one, home = await open_board(first), f"{arena.bot.web_url}/"
    context = one.page.context
    other = await opened(await context.new_page(), await link_of(second))
    assert other.page.url == home
    await one.page.reload()
    await assert_is(one.page, "<img src=x>")
    bookmark = await opened(await context.new_page(), home)
    await assert_is(bookmark.page, "Second")
    await expect(button(bookmark, "Меню")).to_be_visible()
    await expect(bookmark.page.locator("main")).to_have_css("background-color", "rgb(98, 28, 50)")

    await context.set_offline(offline)
    await sign_out(one)
    await expect(other.page.locator("#panel")).to_contain_text("/web")
    await one.page.close()
    await context.set_offline(False)
    await other.page.reload()
    await assert_signed_out(other.page)
    await other.page.wait_for_function(
        "() => !JSON.parse(localStorage['solitaire / accounts']).ending.length"
    )
    assert (await browsers_of(first), await browsers_of(second)) == (0, 0)


async def test_a_move_is_played_though_another_tab_has_renewed_the_sign_in(two, open_board):
    player, renewed = two[1], asyncio.Event()
    board = await open_board(player)

    async def hold(route):
        await renewed.wait()
        await route.continue_()

    await board.page.route("**/moves", hold)
    await board.page.keyboard.press("d")
    other = await board.page.context.new_page()
    await other.route("**/moves", hold)
    await other.goto(await link_of(player))
    await assert_is(other, "Second")
    await other.close()
    renewed.set()
    await board.settled()
    await assert_is(board.page, "Second")
    assert ((await player.game()).version, await browsers_of(player)) == (1, 1)


async def test_a_browser_that_the_last_release_signed_in_carries_on(arena, http, two, new_page):
    tokens = [(await Client.of(http, player)).token for player in two]
    page, home = await new_page(), f"{arena.bot.web_url}/"
    await opened(page, home)
    await page.evaluate(
        "(tokens) => ([sessionStorage['solitaire /'], localStorage['solitaire /']] = tokens)",
        tokens,
    )
    await page.reload()
    await assert_is(page, "<img src=x>")
    bookmark = await opened(await page.context.new_page(), home)
    await assert_is(bookmark.page, "Second")
    await sign_out(bookmark)
    await page.reload()
    await assert_signed_out(page)


async def test_a_proxys_password_is_named_and_signs_nobody_out(two, open_board):
    page = (await open_board(two[1])).page
    await page.route("**/api/*", lambda route: route.fulfill(status=401, content_type="text/html"))
    await page.reload()
    await expect(page.get_by_role("status")).to_contain_text("auth_basic")
    await page.unroute_all()
    await page.reload()
    await assert_is(page, "Second")
