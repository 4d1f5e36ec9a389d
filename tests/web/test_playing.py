import asyncio
import json
import re

import pytest

from bot.analysis.puzzles.judging import judge
from bot.engine.records import Record
from tests.games import random_record, with_hidden_cards_shuffled
from tests.web.conftest import Client
from tests.web.screens import choices, onward, said


async def solve(client, player):
    solution = await player.solution()
    while client.game["status"] == "playing":
        await client.play(solution[len((await player.game()).history.moves)])


async def test_chat_and_two_tabs_cannot_fork_a_game(arena, http):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play")
    tabs = [await Client.of(http, player) for _ in range(2)]
    answers = await asyncio.gather(*(tab.send("moves", move="d") for tab in tabs))
    assert sorted(status for status, _ in answers) == [200, 409]
    assert next(body for status, body in answers if status == 409)["game"]["version"] == 1
    await player.press("Draw")
    assert (await player.game()).row.turns == "d"
    await player.press("Draw")
    assert len((await tabs[0].ok("GET", "game"))["waste"]) == 2


async def test_each_refusal_has_its_status_and_a_sentence_in_the_players_language(arena, http):
    player, other = arena.player(), arena.player(name="Secretive")
    await player.command("settings", language="de")
    await other.command("play")
    client = await Client.of(http, player)
    assert (client.seen[-1][0], client.seen[-1][1]["language"]) == (404, "de")
    await client.start(what="deal")
    theirs = f"games/{(await other.game()).id}/moves"
    for expected, words, (status, body) in [
        (403, "Spiel", await client.call("POST", theirs, version=0, move="d")),
        (403, "Spiel", await client.call("POST", theirs, version=7, move="d")),
        (404, "Spiel", await client.call("POST", f"games/{'9' * 19}/moves", version=0, move="d")),
        (409, "Spiel", await client.send("moves", version=5, move="d")),
        (413, "groß", await client.send("moves", move="d" * 5000)),
        (422, "Ablage", await client.send("moves", move="w1")),
        (422, "„zz“", await client.send("moves", move="zz")),
        (422, "Anfrage", await client.send("moves", version=None, move="d")),
        (422, "Anfrage", await client.send("actions", action="solution")),
        (422, "Anfrage", await client.call("POST", "games", what="deal", difficulty="x")),
        (422, "„chess“", await client.call("POST", "games", what="deal", game="chess")),
        (403, "Spiel", await client.call("POST", "games", what="resume", id=theirs.split("/")[1])),
    ]:
        assert status == expected and words in body["error"] and "Secretive" not in str(body)
    await client.act("resign")
    assert (await client.send("moves", move="d"))[0] == 422
    assert (await other.game()).version == 0


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_hidden_cards_never_change_a_response(arena, http, seed):
    record, transcripts = random_record(seed, 40), []
    for each in record, with_hidden_cards_shuffled(record, seed):
        player = arena.player(name="Twin")
        await player.deal(Record(each.rules, each.deck, ()))
        client = await Client.of(http, player)
        for move in each.moves:
            for doubtful in "11", "wfx2", "17x9", "f1":
                await client.send("moves", move=doubtful)
            await client.send("moves", version=-1, move="d")
            await client.play(move)
        for action in "hint", "undo", "redo", "restart", "redo", "resign":
            await client.send("actions", action=action)
        await client.ok("GET", "choices")
        # Once the game is over, its code is the way to play the deal again.
        code = (await player.game()).row.deal_code
        assert code not in json.dumps(client.seen[:-2])
        seen = json.dumps(client.seen[1:]).replace(client.game["id"], "ID")
        transcripts.append(seen.replace(code, "CODE").replace(str(player.user.id), "PLAYER"))
    assert transcripts[0] == transcripts[1]


async def test_one_link_plays_a_whole_day_with_the_same_points_and_secrecy(arena, http):
    player = arena.player()
    await player.command("settings", autoplay=False)
    client = await Client.of(http, player)
    waiting = (await client.ok("GET", "choices"))["waiting"]
    await client.start(
        **next(each["start"] for each in waiting if each["start"]["game"] == "puzzle")
    )
    code, view = (await player.game()).row.deal_code, (await player.game()).view
    assert client.game["tools"] == ["move", "resign"]
    assert (await client.send("actions", action="hint"))[0] == 422
    slip = str(next(move for move in view.legal_moves() if judge(view, move).slip))
    await client.play(slip)
    assert client.game["known_slips"] == [client.game["slip"]["move"]] == [slip]
    assert "2 slips left" in client.game["figures"]
    await solve(client, player)
    ending = client.game["ending"]
    (stored,) = await arena.query("SELECT points FROM daily_results")
    assert "1st of 1 so far" in said(ending)
    assert f"{stored['points']} points · at par · 🔥 1-day streak" in said(ending)
    for _ in range(2):
        await client.start(**onward(client.game))
        assert client.game["title"].startswith("Daily #1")
        await client.play("d")
        ending = (await client.act("resign"))["ending"]
    assert list(choices(ending))[-1] == "New game"
    assert code not in json.dumps(client.seen)
    assert re.search("1st.*Player 1", (await player.command("leaderboard")).text)


async def test_a_run_and_a_competition_lead_on_to_their_next_puzzle(arena, http):
    player = arena.player(admin=True)
    client = await Client.of(http, player)
    await client.start(what="run")
    await solve(client, player)
    assert "1 puzzle solved in this run." in said(client.game["ending"])
    run = await client.start(**onward(client.game))
    assert run["title"].startswith("Run, puzzle 2")
    await player.command("competition create", name="Cup", length="1h", deals=2, puzzle=True)
    await player.press("Join and play")
    assert (await client.ok("GET", "game"))["seconds_left"] == 3600
    await solve(client, player)
    assert "1st of 1 so far · at par" in said(client.game["ending"])
    assert "puzzle 2 of 2" in (await client.start(**onward(client.game)))["title"]
    await client.start(**(await client.ok("GET", "choices"))["waiting"][-1]["start"])
    assert str((await player.game()).id) == run["id"]


async def test_a_duel_is_opened_from_the_menu_and_names_its_winner(arena, http):
    host, guest = arena.player(name="Host"), arena.player(name="Guest")
    await guest.press("Accept", await host.command("duel", puzzle=True))
    await guest.resign()
    client = await Client.of(http, host)
    duel = (await client.ok("GET", "choices"))["waiting"][0]
    assert duel["detail"] == "Guest"
    await client.start(**duel["start"])
    await solve(client, host)
    assert "Host wins!" in said(client.game["ending"])


async def test_a_puzzles_ending_gives_the_rating_and_the_menu_offers_its_miss(arena, http):
    player = arena.player()
    client = await Client.of(http, player)
    assert (await client.start(what="puzzle", game="alternations"))["rated"]
    hinted, missed = await client.act("hint"), await player.game()
    rating = missed.rating.rating
    note = f"Rating {rating} ({rating - 1500}), provisional: help scores 0."
    assert (hinted["hint"]["text"].endswith(note), hinted["rated"]) == (True, False)
    await solve(client, player)
    assert note in said(client.game["ending"])
    retry = (await client.ok("GET", "choices"))["waiting"][-1]
    assert retry["label"] == "Retry 1 miss"
    await client.start(**retry["start"])
    assert (await player.game()).row.deal_code == missed.row.deal_code
    await solve(client, player)
    assert "Unrated: only a first try counts." in said(client.game["ending"])
    assert (await client.start(**onward(client.game)))["rated"]
