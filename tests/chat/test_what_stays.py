"""What a board keeps until it is dealt with: unplayed text, and the reason for a slip."""

from bot.engine.moves import DRAW
from tests.arena import labels


async def box(player, button, message=None):
    return (await player.seat.press(message or player.last, button)).modal


async def stopped_at_second_move(arena):
    player = arena.player()
    await player.command("play")
    assert "Played 1 of 4 moves" in (await player.command("move", moves="d 11 d d")).text
    return player


async def test_the_rest_of_a_batch_outlasts_a_wrong_correction_a_press_and_undo(arena):
    player = await stopped_at_second_move(arena)
    board = player.last
    refusal = await player.command("move", moves="22")
    await player.press("Draw", board)
    await player.press("Undo")
    modal = await box(player, "Edit my moves", refusal)
    assert modal.inputs[0].value == "11 d d"
    await player.submit(modal, "d d")
    game = await player.game()
    assert (game.history.moves.count(DRAW), game.row.draft) == (3, "")


async def test_a_corrected_rest_takes_the_place_of_the_old_one(arena):
    player = await stopped_at_second_move(arena)
    await player.submit(await box(player, "Edit the rest"), "22 d d")
    assert (await box(player, "Edit my moves")).inputs[0].value == "22 d d"


async def test_text_is_handed_back_even_once_the_game_is_over(arena):
    player = await stopped_at_second_move(arena)
    refusal = await player.command("move", moves="22")
    await player.resign()
    assert "You typed: 22 11 d d" in (await player.press("Edit my moves", refusal)).text


async def test_a_slip_keeps_the_rest_and_stays_on_the_board_until_the_next_move(arena):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    board = player.last
    await player.command("move", moves="11 12 13")
    player.last = board
    slipped = await player.slip()
    assert (await player.game()).row.draft == "11 12 13"
    (reason,) = (each for each in slipped.text.splitlines() if "is a slip" in each)
    for shown in (await player.press_more("Back"), await player.command("board")):
        assert (reason in shown.text, "Show me" in labels(shown)) == (True, True)
    moved = await player.type_moves((await player.solution())[:1])
    assert (reason in moved.text, "Show me" in labels(moved)) == (False, False)
