"""Cards that move by themselves keep nobody waiting."""

from playwright.async_api import expect

from bot.engine.shortcuts import finishing_moves
from tests.racing import Track, looks_only_on_ticks, players
from tests.web.pages import assert_shows_what_is_saved, button, with_time_stopped

__all__ = ["looks_only_on_ticks"]


async def test_a_race_shows_each_position_and_the_next_puzzle_at_once(arena, open_board):
    ann, bob = players(arena, "Ann", "Bob")
    await Track.running(ann, bob, puzzles=2)
    board = await with_time_stopped(await open_board(ann, reduced_motion="no-preference"))
    solution = await ann.solution()
    while not (game := await ann.game()).is_over:
        await board.key_move(game.view, solution[len(game.history.moves)])
        await assert_shows_what_is_saved(board, ann)
    await board.page.get_by_role("button", name="Next puzzle").press("Enter")
    await expect(board.page.get_by_role("heading", level=1)).to_contain_text("puzzle 2 of 2")
    await expect(board.page.locator(".pile[value='1']")).to_be_focused()
    assert not await board.page.evaluate(
        "document.getAnimations().some(({ effect }) => effect.target.matches('.card[data-place]')"
        " && effect.getTiming().delay)"
    )


async def test_a_tap_skips_the_cards_flight_home(arena, open_board):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play", game="unlimited")
    position, moves = (await player.game()).history.position, []
    for move in await player.solution():
        if finishing_moves(position.view):
            break
        position = position.play(move)
        moves.append(move)
    await player.type_moves(moves)
    board = await with_time_stopped(await open_board(player, reduced_motion="no-preference"))
    await button(board, "Finish!").tap()
    await board.settled()
    won = board.page.get_by_role("heading", name="Won!")
    assert not await won.count() and (await board.piles()).keys() & set("1234567w")
    await board.tap(await board.pile("4"))
    await expect(won).to_be_visible()
    assert not (await board.piles()).keys() & set("1234567ws")
