"""A stranger's way in, through the real client."""

from bot.analysis.puzzles.judging import hand_moves
from bot.services.deals.starters import store_starters
from tests.arena import labels, posts

LESSONS = (
    ("J♥ → home", "Q♥ → home", "K♥ → home"),
    ("J♠ → Q♥", "Q♥ → K♠"),
    ("10♦ → home", "Draw", "J♦ → home", "Draw", "Q♦ → home", "K♦ → home"),
    ("Q♠ → home", "K♠ (5) → home", "Q♠ → home", "K♠ → home"),
)


async def test_the_post_leads_through_four_lessons_to_a_solved_puzzle_in_35_presses(arena):
    await store_starters(arena.services.context)
    await arena.player(admin=True).command("admin channel", channel=arena.channel)
    await arena.tick()
    player, presses = arena.player(), ["New here? Learn"]
    await player.press(presses[0], posts(arena.channel)[-1])
    for nth, moves in enumerate(LESSONS, 1):
        assert f"Lesson {nth} of 10\n🎯 " in player.last.text
        for label in *moves, "Next lesson" if nth < 4 else "Try a puzzle":
            await player.press(label)
            presses.append(label)
    assert "beginner" in player.last.text and "an empty column takes" in player.last.text
    assert player.last.ephemeral
    for turn in hand_moves((await player.game()).view, await player.solution()):
        (button,) = (each for each in player.last.buttons if each.custom_id.endswith(f":{turn[0]}"))
        await player.press(button.custom_id)
        presses.append(button.label)
    assert "Solved" in player.last.text
    assert len(presses) <= 35


async def test_only_the_first_step_has_an_arrow_and_a_wrong_move_keeps_its_reason(arena):
    player = arena.player()
    first = await player.command("learn")
    assert first.ephemeral and labels(first) == ["J♥ → home", "All lessons", "I know Klondike"]
    assert [each.style for each in first.buttons] == [3, 2, 2]
    assert "Hidden cards and the stock" in (await player.press("I know Klondike")).text
    assert {each.style for each in (await player.press("10♦ → home")).buttons} == {2}
    await player.press("Draw")
    for board in (await player.press("Draw"), await player.command("board")):
        assert "taken back, at no cost. It would bury J♦" in board.text
    for command in ("resign", "hint", "undo", "restart", "export", "review"):
        assert "A lesson has only moves" in (await player.command(command)).text
    await player.command("move", moves="wf d wf 3f")
    listed = await player.press("All lessons")
    assert "1 of 10 done" in listed.text and "✅ 3" in listed.text
    assert "Lesson 10 of 10" in (await player.choose("learn:borrow")).text
    await player.command("move", moves="1f 51 31")
    await player.command("move", moves="35")
    assert (await player.press("Today's puzzle")).text.count("Daily") == 1


async def test_a_slip_offers_its_lesson_which_leads_back_to_the_puzzle(arena):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    await player.slip()
    puzzle = await player.game()
    await player.press("Lesson")
    assert (await player.game()).row.practising == puzzle.row.slip_ideas
    lines = {
        "twin": "1f 21",
        "wait": "3f 53",
        "place": "4f 64",
        "space": "1f 51",
        "borrow": "1f 51 31 35",
    }
    ended = await player.command("move", moves=lines[puzzle.row.slip_ideas])
    assert labels(ended)[1] == "Back to the game"
    await player.press("Back to the game")
    assert (await player.game()).id == puzzle.id
    assert "Lesson" in labels(await player.resign())


async def test_a_first_ranked_deal_states_its_rule_and_offers_something_easier_once(arena):
    player = arena.player()
    await player.command("settings", tips=False)
    board = await player.command("daily", game="interchange")
    assert "same suit; an empty column takes Kings only" in board.text
    assert labels(board)[-2:] == ["Take a lesson", "Easy deal"]
    assert "Interchange · easy" in (await player.press("Easy deal")).text
    assert "Kings only" not in (await player.press("Draw")).text
    for game in ("interchange", "alternations"):
        board = await player.command("daily", game=game)
        assert "an empty column takes" in board.text and "Easy deal" not in labels(board)
