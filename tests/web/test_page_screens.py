"""What the page has besides the table: the menu, tables, settings, sharing and sounds."""

import pytest
from playwright.async_api import expect

from bot.language.catalogue import LANGUAGES
from bot.services.calendar import DAY
from tests.racing import Track, looks_only_on_ticks, players
from tests.web.conftest import Client, link_of
from tests.web.pages import assert_accessible, button, deal_with, opened

__all__ = ["looks_only_on_ticks"]

SMALL = {"width": 360, "height": 640}
SCREENS = ["menu", "games", "stats", "season", "leaderboard", "settings", "keys", "rules"]
SCREENS += ["lessons", "day?day=TODAY&game=alternations"]
# Whatever reaches past the side of its box or of the window. A long screen scrolls down.
TOO_WIDE = """(box) => [box, ...box.querySelectorAll("*:not(svg *)")].filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    const spills = each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1;
    return spills || left < 0 || right > innerWidth || box.offsetHeight > innerHeight;
}).map((each) => each.textContent)"""
NOTE_TONES = """() => {
    window.tones = [];
    OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
    OscillatorNode.prototype.stop = () => {};
}"""


async def with_a_daily(arena, name):
    player = arena.player(name=name)
    await player.command("daily", game="alternations")
    await player.play_out(8)
    return player


async def test_every_screen_fits_a_small_phone_in_every_language_and_passes_axe(arena, open_board):
    await with_a_daily(arena, "W" * 32)
    player = await with_a_daily(arena, "Ada")
    board = await open_board(player, viewport=SMALL)
    page = board.page
    for language in LANGUAGES:
        await player.command("settings", language=language)
        await page.evaluate("location.hash = '/'; dispatchEvent(new Event('focus'))")
        await expect(page.locator("html")).to_have_attribute("lang", language.replace("_", "-"))
        assert await page.locator("#panel").evaluate(TOO_WIDE) == [], language
        for screen in SCREENS:
            address = screen.replace("TODAY", str(arena.services.context.today()))
            await page.evaluate("(screen) => (location.hash = `/${screen}`)", address)
            await board.settled()
            await expect(page.locator("#dialog-body > *").first).to_be_visible()
            assert await page.locator("#dialog").evaluate(TOO_WIDE) == [], (language, screen)
            if language == "en":
                await expect(page.locator("#dialog")).not_to_contain_text("can't read")
                await assert_accessible(board)


async def test_the_menu_leads_with_playing_and_its_settings_work_by_keys(arena, open_board):
    player = arena.player()
    await deal_with(player, "9H TS 8C 4D 5S KH 2C")
    board = await open_board(player)
    page = board.page
    await page.evaluate(NOTE_TONES)
    await page.keyboard.type("12m")
    await expect(button(board, "Settings")).to_be_visible()
    labels = await page.locator("#dialog-body button bdi").all_inner_texts()
    assert labels.index("Play the puzzle") < labels.index("Puzzle run") < labels.index("Statistics")
    assert labels[-2:] == ["Resign", "Sign out"]

    await button(board, "Settings").press("Enter")
    wine = button(board, "wine")
    await wine.press("Enter")
    await expect(page.locator("main")).to_have_css("background-color", "rgb(98, 28, 50)")
    await expect(wine).to_have_attribute("aria-pressed", "true")
    await expect(wine).to_be_focused()
    assert await page.evaluate("tones") == []
    await page.get_by_role("group", name="Sounds").get_by_role("button", name="on").press("Enter")
    await button(board, "Close").press("Enter")
    await page.keyboard.type("32d")
    await page.wait_for_function("() => tones.length === 3")
    await board.settled()
    assert await page.evaluate("tones") == [784, 330, 520]


async def test_the_settings_change_language_whole_and_say_which_are_for_chat(arena, open_board):
    board = await open_board(arena.player())
    await board.page.evaluate("location.hash = '/settings'")
    await button(board, "Deutsch").press("Enter")
    for name in ("Töne", "Automatische Züge", "Anzeige (in Discord)"):
        await expect(board.page.get_by_role("group", name=name, exact=True)).to_be_visible()
    await expect(board.page.locator("#panel")).to_contain_text("Neues Spiel")


@pytest.mark.parametrize(("game", "grade"), [("Alternations", "easy"), ("Puzzle", "beginner")])
async def test_the_beginners_grade_starts_the_easiest_there_is(arena, open_board, game, grade):
    player = arena.player()
    board = await open_board(player)
    await board.page.get_by_label("Difficulty").select_option("beginner")
    new = board.page.get_by_role("group", name="New game")
    await new.get_by_role("button", name=game).first.press("Enter")
    await board.settled()
    assert (await player.game()).row.difficulty == grade


async def test_a_result_is_shared_once_and_can_then_be_copied(arena, open_board):
    player = await with_a_daily(arena, "Ada")
    daily = arena.discord.add_channel(arena.guild, "daily")
    await arena.services.admin.set_channel(arena.guild.id, daily.id)
    board = await open_board(player, permissions=["clipboard-read", "clipboard-write"])
    page, copy = board.page, board.page.get_by_role("button", name="Copy result")
    await button(board, "Share in #daily").press("Enter")
    await expect(page.locator("#notice")).to_have_text("Shared in #daily")
    await copy.press("Enter")
    await expect(page.locator("#notice")).to_have_text("Copied.")
    (posted,) = (each.content for each in daily.messages if "**Ada**" in each.content)
    text = posted.replace("**", "")
    assert await page.evaluate("navigator.clipboard.readText()") == text

    await page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    await copy.press("Enter")
    await expect(page.get_by_role("textbox")).to_have_value(text)
    await assert_accessible(board)


async def test_yesterdays_review_is_mentioned_over_a_game_in_play(arena, open_board):
    player = await with_a_daily(arena, "Ada")
    await player.command("play")
    await arena.wait(DAY)
    board = await open_board(player)
    notice = board.page.locator("#notice")
    await expect(notice).to_have_text("Waiting in the menu: Yesterday's review")


async def test_a_race_shows_the_others_without_moving_a_card(arena, open_board):
    ann, bob = players(arena, "Ann", "Bob")
    track = await Track.running(ann, bob, puzzles=2)
    board = await open_board(ann, viewport=SMALL)
    racers, table = board.page.get_by_role("listitem"), board.page.locator("main")
    before = await table.bounding_box()
    await track.at(12)
    await bob.play_out()
    await board.page.evaluate("dispatchEvent(new Event('focus'))")
    await expect(racers).to_have_text(["1st Bob🟩⬜ 0:12.0", "Ann🔹⬜"])
    assert await table.bounding_box() == before
    await assert_accessible(board)


async def test_a_poll_gets_no_body_until_there_is_news(arena, http):
    player = arena.player()
    client = await Client.of(http, player)

    async def poll(tag=""):
        headers = {"Authorization": f"Bearer {client.token}", "If-None-Match": tag}
        response = await http.get(f"{client.url}/api/game", headers=headers)
        return response.status, response.headers["ETag"], await response.read()

    tag = ""
    for news, status in [
        (lambda: arena.wait(1), 404),
        (lambda: player.command("daily", game="alternations"), 200),
        (lambda: player.command("move", moves="d"), 200),
        (lambda: player.command("settings", theme="wine"), 200),
    ]:
        await news()
        got, tag, _body = await poll(tag)
        await arena.wait(5)
        assert (got, await poll(tag)) == (status, (304, tag, b""))


async def test_an_idle_page_asks_only_for_news(arena, new_page):
    player, page = arena.player(), await new_page()
    await deal_with(player, "9H TS 8C 4D 5S KH 2C")
    await page.clock.install()
    await opened(page, await link_of(player))
    async with page.expect_response("**/api/game") as poll:
        await page.clock.fast_forward(4000)
    assert (await poll.value).status == 304
    await player.command("move", moves="d")
    await page.clock.fast_forward(4000)
    await expect(page.locator("#figures")).to_contain_text("1 move")


async def test_on_an_iphones_home_screen_a_link_can_be_pasted(arena, new_page):
    player, page = arena.player(name="Ada"), await new_page()
    await page.add_init_script("navigator.standalone = true")
    board = await opened(page, f"{arena.bot.web_url}/")
    await page.get_by_label("paste it here").fill(await link_of(player))
    await expect(button(board, "Continue as Ada")).to_be_visible()
