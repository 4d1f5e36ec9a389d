"""Finishing early, in chat."""

import asyncio

from tests.arena import labels
from tests.decided import decided


def lower_rows(message):
    return [(each.label, each.row - message.buttons[-1].row) for each in message.buttons[-5:]]


async def test_finish_comes_with_the_next_board_and_leaves_the_row_of_draw_as_it_was(arena):
    player, checks = arena.player(), arena.services.finish_checks
    checks.most_waiting = 1
    await player.deal(decided())
    board = await player.type_moves(decided().moves)
    before = lower_rows(board)
    while not (await player.game()).is_decided:
        await asyncio.sleep(0.01)
    assert "Finish!" not in labels(board)
    board = await player.press("Draw")
    assert "as good as won" in board.text and lower_rows(board) == before
    hinted = await player.press("Hint")
    assert "💡" in hinted.text and "as good as won" in hinted.text
    won = await player.press("Finish!")
    assert "Won!" in won.text and "Undo" not in labels(won)
    assert (await player.command("stats")).text.endswith("won 1 of 1")
    assert "Finish!" in labels(await player.command("undo"))


async def test_a_finish_that_is_no_longer_on_offer_brings_the_board_up_to_date(arena):
    player = arena.player()
    await player.deal(decided())
    board = await player.type_moves(decided().moves)
    game = await player.game()
    board = await player.press_id(f"finish:{game.id}:{game.version}", board)
    assert "no longer sure" in board.text and "Draw" in labels(board)
