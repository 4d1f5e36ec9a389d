"""Past games and the analysis board, as the page asks for them."""

import asyncio

import pytest

from bot.analysis.review import review
from bot.engine.moves import DRAW, moves_from_codes
from bot.engine.rules import rules_for
from bot.services.calendar import DAY
from tests.analysis.deals import drafted
from tests.arena import labels
from tests.web.conftest import Client


@pytest.fixture
async def player(arena):
    return arena.player()


@pytest.fixture
async def browser(http, player):
    return await Client.of(http, player)


async def lost_by_drawing(player):
    """A deal that was on its way to a win for 140 moves, and then only drew."""
    record = drafted(rules_for("interchange"))
    await player.deal(record)
    await player.type_moves(record.moves[:140])
    await player.type_moves([DRAW] * len((await player.game()).view.stock))
    if not (await player.game()).is_over:
        await player.resign()
    return await player.game()


async def reviewed(browser, game):
    while (answer := await browser.call("GET", f"games/{game.id}/review"))[0] == 202:
        await asyncio.sleep(0.05)
    assert answer[0] == 200, answer
    return answer[1]


def piles(position):
    return [[pile[n : n + 2] for n in range(0, len(pile), 2)] for pile in position.split(",")]


async def test_the_board_opens_at_once_and_the_review_is_worked_out_once(
    browser, player, monkeypatch
):
    game, may_end, searches = await lost_by_drawing(player), asyncio.Event(), []

    async def held_up(job, *arguments):
        searches.append(job)
        await may_end.wait()
        return job(*arguments[:2], seconds=20)

    monkeypatch.setattr(player.arena.services.workers.requests, "run", held_up)
    for _again in range(2):
        status, first = await browser.call("GET", f"games/{game.id}/review")
        assert (status, first["marks"], first["win"]) == (202, None, None)
    assert 0 < first["progress"] < 1
    assert moves_from_codes(" ".join(first["moves"])) == game.history.moves
    assert len(first["game"]["positions"]) == len(first["moves"]) + 1
    may_end.set()
    shown = await reviewed(browser, game)
    assert shown["game"] == first["game"]

    at = shown["turning_point"]["at"]
    assert at >= 140 and shown["marks"] == {"won_until": at, "lost_from": at + 1}
    assert shown["turning_point"]["played"]["move"] == "d"
    assert shown["turning_point"]["better"] == shown["win"]["steps"][0]
    assert shown["win"]["positions"][0] == shown["game"]["positions"][at]
    assert shown["win"]["positions"][-1] == ",,,,,,,,,KC,KC,KD,KD,KH,KH,KS,KS"
    assert "proved lost" in shown["summary"][1]

    in_chat = await player.command("review")
    assert f"at move {at + 1}." in in_chat.text and shown["turning_point"]["why"] in in_chat.text
    assert searches.count(review) == 1
    link = (await player.press("Analysis board")).buttons[0].url
    assert link.endswith(f"/review/{game.id}")


async def test_each_position_holds_every_card_and_each_step_leads_to_the_next(browser, player):
    game = await lost_by_drawing(player)
    line = (await browser.call("GET", f"games/{game.id}/review"))[1]["game"]
    deck, first = [card.code for card in game.record.deck], piles(line["positions"][0])
    assert first[0] == [code.lower() if row % 2 else code for row, code in enumerate(deck[:7])]
    assert first[7] == [code.lower() for code in reversed(deck[49:])]
    names = [*"1234567sw", *(f"f{n}" for n in range(8))]
    tables = [dict(zip(names, piles(each.upper()), strict=True)) for each in line["positions"]]
    for before, step, after in zip(tables, line["steps"], tables[1:], strict=False):
        kept, lifted = (
            before[step["from"]][: -step["count"]],
            before[step["from"]][-step["count"] :],
        )
        under = [] if step["to"].startswith("f") else before[step["to"]]
        assert after == before | {step["from"]: kept, step["to"]: under + lifted}


async def test_a_player_plays_on_from_any_move_of_either_line_as_an_assisted_game(browser, player):
    game = await lost_by_drawing(player)
    shown, route = await reviewed(browser, game), f"games/{game.id}/play-on"
    early = await browser.ok("POST", route, line="game", at=5)
    assert early["assisted"] and (await player.game()).history.moves == game.history.moves[:5]
    last = shown["win"]["last_playable"]
    assert last == len(shown["win"]["steps"]) - 1
    await browser.ok("POST", route, line="win", at=last)
    assert (await browser.play(shown["win"]["steps"][last]["move"]))["status"] == "won"
    assert (await browser.ok("POST", route, line="game", at=5))["id"] == early["id"]
    assert str((await player.game()).id) == early["id"]
    for at in (-1, last + 1, "5"):
        assert (await browser.call("POST", route, line="win", at=at))[0] == 422
    assert await reviewed(browser, game) == shown


async def test_a_failed_puzzle_shows_its_solution_and_can_be_played_on_from_it(browser, player):
    await browser.start(what="run")
    await browser.act("resign")
    game, solution = await player.game(), await player.solution()
    win = (await browser.ok("GET", f"games/{game.id}/review"))["win"]
    assert [step["move"] for step in win["steps"]] == [str(move) for move in solution]
    assert len(win["turns"]) == game.row.par + 1 and win["steps"][0]["note"]
    again = await browser.ok("POST", f"games/{game.id}/play-on", line="win", at=win["turns"][1])
    assert again["assisted"] and again["puzzle"]
    await player.play_out()
    assert (await player.game()).view.is_won


async def test_another_players_game_and_ones_own_unfinished_game_are_refused(arena, http, browser):
    game_id = (await browser.start(what="deal"))["id"]
    stranger = await Client.of(http, arena.player())
    for client, status in ((browser, 422), (stranger, 403)):
        assert (await client.call("GET", f"games/{game_id}/review"))[0] == status
        assert (await client.call("POST", f"games/{game_id}/play-on", at=0))[0] == status
    assert (await stranger.ok("GET", "games"))["games"] == []


async def test_past_games_come_newest_first_in_pages_and_say_when_a_review_opens(arena, browser):
    ids = []
    for start in [{"what": "deal", "difficulty": "shuffled"}] * 11 + [{"what": "daily"}]:
        ids.insert(0, (await browser.start(**start))["id"])
        await browser.act("resign")
    first, second = [await browser.ok("GET", f"games?page={page}") for page in (1, 2)]
    assert [each["id"] for each in first["games"] + second["games"]] == ids
    assert (first["pages"], len(first["games"])) == (2, 10)
    status, refused = await browser.call("GET", f"games/{ids[0]}/review")
    assert (status, refused["when"]) == (422, first["games"][0]["review_opens"])
    assert (await browser.call("GET", "games?page=x"))[0] == 422
    assert await browser.ok("GET", f"games?page={10**30}") == second
    arena.clock.now += DAY
    assert (await browser.ok("GET", "games"))["games"][0]["review_opens"] is None


async def test_yesterdays_review_is_offered_in_both_front_ends_until_it_is_opened(
    arena, browser, player
):
    def offered(choices):
        return [each["analyse"] for each in choices if each["label"] == "Yesterday's review"]

    await player.command("daily", game="interchange")
    await player.play_out(3)
    daily = await player.game()
    assert "Yesterday's review" not in labels(await player.command("puzzle"))
    await player.resign()
    await arena.wait(DAY)
    looking_back = (await browser.ok("GET", "game"))["ending"]["choices"][0]["choices"]
    assert offered(looking_back) == [str(daily.id)]
    assert offered((await browser.ok("GET", "choices"))["waiting"]) == [str(daily.id)]
    await player.command("daily")
    assert (
        "**Review** · Daily #1 · Interchange" in (await player.press("Yesterday's review")).content
    )
    assert "Yesterday's review" not in labels(await player.command("board"))
    assert offered((await browser.ok("GET", "choices"))["waiting"]) == []
