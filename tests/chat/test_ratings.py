"""The puzzle rating, its tables and missed puzzles, through the real client."""

import json
import re

import pytest

from bot.analysis.puzzles.ideas import idea_name
from bot.services.league.leaderboards import Absence
from bot.services.league.puzzle_tables import puzzle_page
from bot.storage import puzzle_tables, servers
from bot.storage.puzzle_tables import PuzzleRanking
from tests.arena import labels
from tests.league import league


async def exported_rating(player):
    (file,) = (await player.command("privacy export")).attachments
    return json.loads(file.data)["puzzle_rating"]


async def test_the_last_board_stats_and_the_export_agree_on_the_rating(arena):
    player = arena.player()
    await player.command("puzzle", game="alternations")
    await player.play_out()
    rating, gain = re.search(r"📈 Rating (\d+) \(\+(\d+)\), provisional", player.last.text).groups()
    assert int(rating) == 1500 + int(gain)
    await player.press("Next puzzle")
    assert "It scores 0 for the rating" in (await player.command("resign")).text
    await player.press("Keep playing")
    asked = await player.press("Hint")
    assert "It scores 0 for the rating" in asked.text
    assert await exported_rating(player) == int(rating)
    hinted = (await player.press("Yes, give a hint", asked)).text
    lower, loss = re.search(r"Rating (\d+) \(-(\d+)\), provisional: help scores 0", hinted).groups()
    assert int(lower) == int(rating) - int(loss) == await exported_rating(player)
    assert "rating" not in (await player.command("resign")).text

    stats = await player.command("stats")
    assert f"Rating {lower}, provisional · 2 rated puzzles" in stats.text
    curve = f"from 1500 to {lower}. Its peak was {rating}."
    assert curve in stats.attachments[0].description


@pytest.mark.parametrize("agreement", ["Yes, show it", "Yes, export it"])
async def test_the_solution_and_the_record_say_their_cost_first(arena, agreement):
    player = arena.player()
    assert " · rated · " in (await player.command("puzzle", difficulty="easy")).text
    asked = await (
        player.press_more("Solution") if "show" in agreement else player.command("export")
    )
    assert ("scores 0 for the rating" in asked.text, asked.attachments) == (True, ())
    assert await exported_rating(player) == 1500
    given = await player.press(agreement, asked)
    assert given.attachments
    rating = await exported_rating(player)
    assert f"Rating {rating} ({rating - 1500}), provisional: help scores 0" in given.text


async def test_asking_for_another_puzzle_brings_the_open_one_back_to_give_up(arena):
    player = arena.player()
    await player.command("puzzle", difficulty="hard")
    first = await player.game()
    assert "still open" in (await player.command("puzzle", difficulty="easy")).text
    assert (await player.game()).id == first.id
    assert "It scores 0 for the rating" in (await player.press("Give up")).text
    assert "📈 Rating" in (await player.press("Yes, resign")).text
    assert "easy" in (await player.command("puzzle", difficulty="easy")).text


async def test_a_duel_is_rated_only_once_both_have_finished(arena):
    host, guest = arena.player(), arena.player()
    card = await host.command("duel", puzzle=True)
    await guest.press("Accept", card)
    await guest.play_out()
    await guest.command("puzzle", difficulty="easy")
    assert await exported_rating(guest) == 1500
    await host.press("Play", arena.discord.current(card))
    assert "📈 Rating" in (await host.resign()).text
    await arena.tick()
    assert await exported_rating(guest) > 1500 > await exported_rating(host)


async def test_stats_lead_to_the_weakest_idea_the_recent_puzzles_and_the_misses(arena):
    player, other = arena.player(), arena.player()
    assert "No missed puzzle" in (await player.command("puzzle", missed=True)).text
    assert "by itself" in (await player.command("puzzle", missed=True, run=True)).text
    await player.command("puzzle", difficulty="easy")
    await player.slip()
    await player.play_out()
    slipped = await player.game()
    stats = await player.command("stats")
    assert f"Idea with the most slips (1): **{idea_name(slipped.row.idea)}**" in stats.text
    assert "no puzzle yet" in (await other.press("My recent puzzles", stats)).text
    await player.press("Practise this idea", stats)
    await player.resign()
    await player.press("Next puzzle")
    assert (
        (await player.game()).row.practising == (await player.game()).row.idea == slipped.row.idea
    )

    recent = await player.press("My recent puzzles", stats)
    outcomes = re.findall(r"\d\. (.) .*: (.*?)(?: \([-+]\d+\))?$", recent.text, re.M)
    assert outcomes == [
        ("⬜", "unfinished"),
        ("🟥", "not solved"),
        ("🟨", "solved, 1 slip"),
    ]
    await player.choose(f"resume:{slipped.id}")
    assert f"code {slipped.row.deal_code}" in player.seat.messages()[-1].text
    await player.press("Retry 2 misses", arena.discord.current(recent))
    assert (await player.game()).row.deal_code == slipped.row.deal_code
    await player.play_out()
    assert "Unrated" in player.last.text
    await player.press("Next puzzle")
    await player.play_out()
    assert "assisted" not in (await player.press("Next puzzle")).text
    assert labels(await player.command("puzzle", recent=True)) == []


async def test_five_rated_results_put_a_player_on_the_table_and_a_run_on_its_own(arena):
    keen, new = arena.player(name="Keen"), arena.player(name="New")
    await new.command("puzzle", difficulty="easy")
    await new.play_out()
    await keen.command("puzzle", run=True)
    for _ in range(4):
        await keen.play_out()
        await keen.press("Next puzzle")
    assert "Nobody is on this board" in (await new.command("leaderboard", by="rating")).text
    await keen.resign()
    table = await new.command("leaderboard", by="rating")
    (row,) = re.findall(r"\*\*\d.*", table.text)
    assert row == f"**1st** Keen · {await exported_rating(keen)} · provisional"
    assert "**1st** Keen · 4 solved" in (await new.press("Best runs", table)).text
    assert "Keen (you)" in (await keen.press("My place", arena.discord.current(table))).text


async def test_a_table_has_pages_and_ties_and_leaves_out_the_hidden(database_url):
    async with league(database_url) as running:
        for number in range(1, 15):
            await running.join(number, *[5] * (number < 13))
        async with running.context.database.transaction() as db:
            for number in range(1, 15):
                figures = {"rating": 2000.2 - 10 * min(number, 11), "deviation": 60, "results": 5}
                await db.insert("ratings", player_id=number, volatility=0.06, rated_at=0, **figures)
            for number in (1, 13):
                await puzzle_tables.join(db, 5, number)
            await servers.set_hidden(db, 5, 1, True)
            await db.execute("UPDATE players SET global_boards = 1 WHERE id = 14")

        async def table(player_id, guild_id, number):
            page = await puzzle_page(
                running.context, player_id, guild_id, PuzzleRanking.RATING, number
            )
            rows = [(each.place, each.player_id, each.points) for each in page.standings]
            return rows, page.own and page.own.place, page.pages, page.absence

        assert await table(2, 5, 9) == ([(10, 12, 1890), (10, 13, 1890)], 1, 2, None)
        assert (await table(1, 5, 0))[1:] == (None, 2, Absence.HIDDEN)
        assert await table(1, None, 0) == ([(1, 14, 1890)], None, 1, Absence.NOT_OPTED_IN)
