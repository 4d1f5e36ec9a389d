"""Puzzles, through the real client."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.analysis.puzzles.hints import puzzle_hint
from bot.analysis.puzzles.judging import judge
from bot.engine.ordering import neutral_order
from bot.engine.records import parse_record
from bot.engine.wording import label
from bot.present.kinds import words_of
from bot.services.playing.snapshot import snapshot_of
from tests.arena import labels


async def solve_by_buttons(player):
    solution = await player.solution()
    while not (game := await player.game()).is_over:
        await player.press_move(solution[len(game.history.moves)])
    return game


async def test_a_practice_puzzle_explains_itself_and_is_solved_at_par(arenas):
    player = arenas.player()
    board = await player.command("puzzle", game="interchange")
    game = await player.game()
    assert "Practice puzzle · Interchange · beginner" in board.text
    assert f"par {game.row.par} · 3 slips left · rated · code {game.row.deal_code}" in board.text
    assert len(board.text.partition("🎓")[2].splitlines()) == 2
    moves = [label(game.view, move) for move in neutral_order(game.view)]
    assert labels(board) == [*moves[:11], "Hint", "More…"]
    await arenas.restart()
    solved = await solve_by_buttons(player)
    assert f"**Solved** in {game.row.par} moves" in player.last.text
    assert (solved.view.home, solved.row.trail) == (104, "." * game.row.par)
    assert "The rest was plain, so it played itself" in player.last.text
    assert labels(player.last) == ["Today's puzzle", "Next puzzle", "Solution"]
    ended = player.last
    await asyncio.gather(*(player.press("Next puzzle", ended) for _ in range(2)))
    (following,) = await arenas.services.games.unfinished(player.user.id)
    assert following.row.deal_code != game.row.deal_code
    assert "🎓" not in player.last.text

    friend = arenas.player()
    await friend.command("puzzle", code=f"code {game.row.deal_code.lower()}")
    assert (await friend.game()).view == game.view
    await friend.play_out(1, resign=False)
    resumed = await friend.command("puzzle", code=game.row.deal_code)
    assert ("1 move" in resumed.text, "assisted" in resumed.text) == (True, False)
    await friend.command("play")
    for code in ((await friend.game()).row.deal_code, "try this one please"):
        assert "No puzzle has the code" in (await friend.command("puzzle", code=code)).text


async def test_a_slip_is_taken_back_costs_once_and_the_third_ends_it(arena):
    player = arena.player()
    board = await player.command("puzzle", difficulty="medium")
    start = await player.game()
    slip = next(move for move in neutral_order(start.view) if judge(start.view, move).slip)
    await asyncio.gather(*(player.press(label(start.view, slip), board) for _ in range(2)))
    game = await player.game()
    assert (game.view, game.row.slips, game.row.moves) == (start.view, 1, 0)
    assert "is a slip, and is taken back" in arena.discord.current(board).text
    again = await player.type_moves([slip])
    assert "costs nothing" in again.text
    assert "2 slips left" in again.text
    assert [each.label for each in again.buttons if each.disabled] == [label(start.view, slip)]
    assert "needs no undo" in (await player.command("undo")).text
    assert "is a slip, and is taken back" in (await player.slip()).text
    ended = await player.slip()
    assert "**Not solved.** That was the third slip." in ended.text
    assert ((await player.game()).outcome, (await player.game()).row.trail) == ("lost", "xxx")
    assert "/puzzle starts another" in (await player.command("hint")).text
    assert f"Move 1 of {start.row.par}:" in (await player.press("Solution", ended)).text
    steps = [(await player.press("Next")).text for _ in range(start.row.par)]
    assert "The end, with 104 cards home" in steps[-1]
    assert "assisted" in (await player.press("Try again", ended)).text


async def test_old_shortcuts_make_no_decision_and_a_batch_stops_at_its_slip(arena):
    player = arena.player()
    board = await player.command("puzzle", difficulty="hard")
    game = await player.game()
    for name in ("home", "finish", "draws"):
        pressed = await player.seat.press_id(board, f"{name}:{game.id}:{game.version}")
        assert "each move is played by itself" in pressed.message.text
    slip = next(move for move in neutral_order(game.view) if judge(game.view, move).slip)
    stopped = await player.command("move", moves=f"{slip} 12 34")
    assert "were not played" in stopped.text
    assert ((await player.game()).row.slips, (await player.game()).row.draft) == (1, "12 34")


async def test_hints_solve_a_puzzle_in_text_and_its_export_replays(arena):
    player = arena.player()
    await player.command("settings", display="text")
    board = await player.command("puzzle", game="alternations")
    waste = (await player.game()).view.waste
    assert ", ".join(card.spoken for card in reversed(waste)) in board.text
    await player.press("Hint")
    await player.press("Yes, give a hint")
    while not (await player.game()).is_over:
        hinted = await player.press("Hint")
        (green,) = (each for each in hinted.buttons if each.custom_id.startswith("follow:"))
        await player.press(green.custom_id)
    game = await player.game()
    assert (game.outcome, game.row.slips, game.row.assisted) == ("won", 0, True)
    (file,) = (await player.command("export")).attachments
    assert parse_record(file.data.decode()) == game.record
    assert re.search("^columns: ", file.data.decode(), re.M)


async def test_a_run_gets_harder_and_ends_at_the_third_slip_in_all(arena):
    player, grades = arena.player(), []
    board = await player.command("puzzle", run=True)
    assert "Hint" not in labels(board)
    assert "no hints in a run" in (await player.command("hint")).text
    assert "once it is over" in (await player.command("export")).text
    for number in range(1, 8):
        game = await player.game()
        grades.append(game.row.difficulty)
        assert game.row.round == number
        if number in (2, 4):
            await player.slip()
        if number == 7:
            break
        await player.play_out()
        solved = player.last
        assert f"{number} puzzle{'s' * (number > 1)} solved in this run" in solved.text
        await (player.command("puzzle", run=True) if number == 3 else player.press("Next puzzle"))
    assert grades == [*["easy"] * 3, *["medium"] * 3, "hard"]
    assert "1 slip left for the whole run" in (await player.press("Next puzzle", solved)).text
    assert "The run is over, with 6 puzzles solved" in (await player.slip()).text
    assert "3 slips left" in (await player.press("New run")).text
    assert "That run is over" in (await player.press("Next puzzle", solved)).text
    assert "Player 1's game" in (await arena.player().press("Next puzzle", solved)).text


async def test_a_longer_line_wins_too_and_seeing_the_solution_is_help(arena):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    await player.press_more("Solution")
    await player.press("Yes, show it")
    game = await player.game()
    assert game.row.assisted
    while not game.is_over:
        # The last move of the neutral order that stands is seldom the shortest way.
        safe = [move for move in neutral_order(game.view) if not judge(game.view, move).slip]
        detour = game.row.moves < game.row.par
        await player.type_moves([safe[-1] if detour else puzzle_hint(game.view).move])
        game = await player.game()
    assert f"**Solved** in {game.row.moves} moves. Par is {game.row.par}." in player.last.text
    slower = replace(game, row=replace(game.row, moves=11, par=7))
    assert str(words_of(snapshot_of(slower)).verdict()) == "Solved in 11 moves. Par is 7."


async def test_a_run_goes_on_after_one_of_the_other_game_has_begun(arena):
    player = arena.player()
    await player.command("puzzle", run=True)
    await player.play_out()
    solved = player.last
    await player.command("puzzle", run=True, game="interchange")
    resumed = await player.command("puzzle", run=True, game="alternations")
    assert "Run, puzzle 2 · Alternations" in resumed.text
    assert "Run, puzzle 2 · Alternations" in (await player.press("Next puzzle", solved)).text


async def test_a_newcomer_warms_up_on_a_beginners_puzzle_which_leads_back_to_the_daily(arena):
    player = arena.player()
    await player.command("puzzle")
    waiting = await player.game()
    assert re.search("Practice puzzle · .* · beginner", (await player.press("Warm up first")).text)
    await player.play_out()
    daily = await player.press("Today's puzzle")
    assert ((await player.game()).id, "Warm up first" in labels(daily)) == (waiting.id, False)
    await player.play_out()
    assert "· beginner" in (await player.command("puzzle", difficulty="beginner")).text
    await player.play_out()
    assert "Today's puzzle" not in labels(player.last)


async def test_a_slips_notice_follows_the_board_in_the_text_display(arena):
    player = arena.player()
    await player.command("settings", display="text")
    await player.command("puzzle", difficulty="medium")
    *board, last = (await player.slip()).text.splitlines()
    assert "is a slip" in last
    assert "is a slip" not in "".join(board)


async def test_the_daily_puzzle_says_that_it_is_ranked_and_when_it_is_yesterdays(arena):
    player = arena.player()
    assert "Ranked: one try" in (await player.command("puzzle")).text
    await player.play_out(1, resign=False)
    await arena.wait_until("2027-03-02T00:03Z")
    await player.command("puzzle")
    assert "That is yesterday's daily" in player.seat.messages()[-1].text


async def test_a_press_that_finds_no_puzzle_of_ones_own_offers_a_puzzle(arena):
    owner, other = arena.player(), arena.player()
    board = await owner.command("puzzle", difficulty="easy")
    await other.press("Hint", board)
    await other.press("Start my own puzzle")
    assert (await other.game()).row.puzzle
    await owner.play_out()
    assert labels(await owner.command("hint")) == ["Start my own puzzle"]


@pytest.mark.parametrize(
    ("command", "same", "another"),
    [("puzzle", "Try again", "Next puzzle"), ("play", "Play this deal", "New game")],
)
async def test_asking_for_another_just_after_the_same_again_deals_another(
    arena, command, same, another
):
    player = arena.player()
    await player.command(command, difficulty="easy")
    await player.play_out(1)
    ended, code = player.last, (await player.game()).row.deal_code
    await player.press(same, ended)
    assert (await player.game()).row.deal_code == code
    await player.press(another, ended)
    assert (await player.game()).row.deal_code != code
