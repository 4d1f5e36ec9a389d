"""The daily puzzle, through the real client."""

import json

from bot.services.calendar import DAY
from tests.arena import labels, posts


async def test_it_is_solved_failed_shared_and_ranked_across_a_restart(arenas):
    clean, shaky, failing = (arenas.player(name=name) for name in ("Clean", "Shaky", "Failing"))
    await arenas.player(admin=True).command("admin channel")
    board = await shaky.command("puzzle")
    assert board.ephemeral
    assert "Daily puzzle #1" in board.text
    assert "Hint" not in labels(board)
    await clean.command("daily", game="puzzle")
    await arenas.tick()
    await failing.press("Play the puzzle", posts(arenas.channel)[-1])
    (view,) = {(await each.game()).view for each in (clean, shaky, failing)}
    assert not view.stock
    await shaky.slip()
    await failing.slip()
    await arenas.restart()

    assert "2 slips left" in (await shaky.command("puzzle")).text
    _, par = await shaky.play_out()
    assert "**1st of 1 so far**\n340 points · at par · 🔥 1-day streak" in shaky.last.text
    shared = await shaky.press("Share result")
    assert not shared.ephemeral
    assert f"\n❌{'🟩' * par}\nSolved in {par} moves · at par · 1 slip\n340 points" in shared.text
    assert not set("♣♦♥♠") & set(shared.text + shared.attachments[0].description)
    await failing.slip()
    assert "**2nd of 2 so far**\n0 points" in (await failing.slip()).text
    assert "\n❌❌❌\nNot solved" in (await failing.press("Share result")).text
    assert "had your try" in (await failing.press("Play the puzzle", shared)).text
    await clean.play_out()

    assert (await clean.press("Table")).text.splitlines()[1:5] == [
        "-# Mon 1 Mar 2027 · 3 played · 2 solved",
        f"**1st** Clean (you) · no slips · {par} moves · 400 points",
        f"**2nd** Shaky · 1 slip · {par} moves · 340 points",
        "**3rd** Failing · not solved · 0 points",
    ]
    await shaky.command("daily")
    await shaky.play_out()
    by_puzzle = await clean.command("leaderboard", game="puzzle")
    assert "**1st** Clean · 400 points · 1 win\n**2nd** Shaky · 340 points" in by_puzzle.text
    assert "**1st** Shaky · 740 points · 2 wins" in (await clean.command("leaderboard")).text
    assert "Clean" not in (await clean.command("leaderboard", by="cards")).text


async def test_it_is_secret_until_the_close_and_then_in_the_archive(arena):
    player = arena.player()
    await player.command("puzzle")
    daily = await player.game()
    assert "no hints" in (await player.command("hint")).text
    await player.play_out()
    ended, code = player.last, daily.row.deal_code
    assert code not in ended.text + "".join(each.custom_id for each in ended.buttons)
    assert "stays secret" in (await player.command("export")).text
    assert "stays secret" in (await player.command("puzzle", code=code)).text
    data = json.loads((await player.command("privacy export")).attachments[0].data)
    assert code not in str(data)
    assert "Practice puzzle · Alternations · beginner" in (await player.command("puzzle")).text
    assert (await player.game()).row.deal_code != code

    await arena.wait(DAY)
    await player.command("archive")
    past = await player.choose(daily.title)
    assert f"you solved it · puzzle {code}" in past.text
    assert "Solution of puzzle" in (await player.press("Solution")).text
    assert "Hint" in labels(await player.press("Practise", past))
    assert (await player.game()).view == daily.view


async def test_the_games_take_turns_it_gets_harder_and_it_alone_keeps_a_streak(arena):
    player, rows = arena.player(), []
    for _ in range(7):
        await player.command("puzzle")
        await player.slip()
        rows.append((await player.game()).row)
        await arena.wait(DAY)
    assert [row.difficulty for row in rows] == [*["easy"] * 2, *["medium"] * 3, *["hard"] * 2]
    assert len({row.rules for row in rows[::2]}) == len({row.rules for row in rows[1::2]}) == 1
    assert rows[0].rules != rows[1].rules
    await player.command("puzzle", run=True)
    await player.play_out()
    stats = (await player.command("stats")).text
    assert "Daily streak 7 (best 7) · daily winning streak 0" in stats
    assert "Puzzles: solved 1 of 8 · 1 with no slip or help · best run 1" in stats
