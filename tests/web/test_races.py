import asyncio
import json
from itertools import pairwise

import pytest

from bot.services.calendar import MINUTE
from tests.arena import labels
from tests.racing import Track, in_a_group, looks_only_on_ticks, players, solve_next
from tests.web.conftest import Client, with_web
from tests.web.screens import choices
from tests.without_dailies import dailies_only_when_asked

__all__ = ["dailies_only_when_asked", "looks_only_on_ticks"]


@pytest.fixture
async def arena(database_url):
    async with with_web(database_url) as running:
        yield running


async def solve_in(browser, player):
    solution = await player.solution()
    while browser.game["status"] == "playing":
        await browser.play(solution[len((await player.game()).history.moves)])
    return browser.game


@pytest.mark.parametrize("where", ["server", "group chat"])
async def test_a_race_with_a_leaver_a_late_joiner_a_browser_and_a_restart(arena, http, where):
    seated = players if where == "server" else in_a_group
    ann, bob, cat, dan, eve = seated(arena, "Ann", "Bob", "Cat", "Dan", "Eve")
    track = await Track.open(ann, bob, cat, dan, puzzles=2)
    await arena.wait(3)
    assert "**Joined (4):** Ann, Bob, Cat, Dan" in track.card.content
    assert (await dan.press("Leave", track.card)).content == "You have left the race."
    await arena.wait(3)
    assert "**Joined (3):** Ann, Bob, Cat\n" in track.card.content

    browser = await Client.of(http, cat)
    await track.start(ann, bob, cat)
    shown = await browser.ok("GET", "game")
    assert (shown["title"], shown["seconds_left"]) == ("Race · puzzle 1 of 2 · Alternations", 720)
    for racer in (ann, bob, cat):
        assert racer.last.ephemeral and "Race · puzzle 1 of 2" in racer.last.content
    assert len({racer.last.attachments[0].description for racer in (ann, bob, cat)}) == 1
    assert [each.content for each in dan.seat.messages()[1:]] == ["You have left the race."]
    assert track.rows == ["🔹⬜ Ann", "🔹⬜ Bob", "🔹⬜ Cat"]

    await track.at(20.5)
    await bob.slip()
    await bob.play_out()
    await track.at(30)
    assert track.rows == ["🟩⬜ 1st Bob · 0:40.5 · 1 slip", "🔹⬜ Ann", "🔹⬜ Cat"]
    await ann.play_out()
    assert "🟩⬜ · **1st of 3 so far** · 0:30.0" in ann.last.content
    await track.at(33)

    await arena.restart()
    assert "puzzle 1 of 2" in (await eve.press("Play", track.card)).content
    await track.at(45)
    await eve.play_out()
    (onward,) = choices((await solve_in(browser, cat))["ending"]).values()
    await track.at(50)
    assert track.rows == [
        "🟩⬜ 1st Ann · 0:30.0",
        "🟩⬜ 2nd Bob · 0:40.5 · 1 slip",
        "🟩⬜ 3rd Cat · 0:45.0",
        "🟩⬜ 3rd Eve · 0:45.0",
    ]

    await solve_next(bob)
    assert "3 players are still racing." in bob.last.content
    await track.at(62.2)
    await solve_next(eve)
    await ann.press("Next puzzle")
    for _ in range(3):
        await ann.slip()
    await track.at(80)
    assert labels(track.card) == ["Play"]
    await browser.start(**onward["start"])
    ending = (await solve_in(browser, cat))["ending"]
    await track.at(83)

    assert track.rows == [
        "🟩🟩 1st Eve · 1:02.2",
        "🟩🟩 2nd Bob · 1:10.0 · 1 slip",
        "🟩🟩 3rd Cat · 1:20.0",
        "🟩❌ 4th Ann · 1:30.0 · 3 slips",
    ]
    assert [(row["place"], row["name"], row["own"]) for row in ending["table"]] == [
        ("1st", "Eve", False),
        ("2nd", "Bob", False),
        ("3rd", "Cat", True),
        ("4th", "Ann", False),
    ]
    assert ending["table"][3]["cells"] == ["🟩❌", "1:30.0"]
    assert "🏆 **Eve** wins the race!" in track.card.content
    assert "1st Eve, 2nd Bob, 3rd Cat" in track.card.attachments[0].description
    assert labels(track.card) == ["Solution 1", "Solution 2", "Rematch"]
    assert "Solution of puzzle" in (await dan.press("Solution 2", track.card)).content

    await arena.restart()
    await track.at(15 * MINUTE)
    moments = [round(moment - track.started_at, 1) for moment, *_shown in track.edits]
    assert moments == [-13, -10, 0, 30, 33, 45, 50, 62.2, 80, 83]
    assert all(old[1:] != new[1:] for old, new in pairwise(track.edits))
    assert await arena.query("SELECT * FROM daily_results") == []


async def test_a_browser_counts_down_and_has_the_puzzle_the_moment_the_race_starts(arena, http):
    (ann,) = players(arena, "Ann")
    track, browser = await Track.open(ann), await Client.of(http, ann)
    assert "race_starts_in" not in (await browser.call("GET", "game"))[1]
    assert "</web:" in (await ann.press("Start", track.card)).content
    arena.clock.now += 7.5
    status, answer = await browser.call("GET", "game")
    assert (status, answer["race_starts_in"]) == (404, 2.5)
    arena.clock.now += 2.5
    shown = await browser.ok("GET", "game")
    assert shown["title"].startswith("Race") and "race_starts_in" not in shown


@pytest.mark.parametrize(
    ("head_at", "body_at", "row"), [(20, 29, "🟩 1st Ann · 0:29.0"), (55, 61, "⬜ Ann")]
)
async def test_a_move_is_timed_when_the_whole_of_it_has_come(
    arena, http, monkeypatch, head_at, body_at, row
):
    (ann,) = players(arena, "Ann")
    track = await Track.running(ann, puzzles=1, minutes=1)
    await ann.play_out((await ann.game()).row.par - 1, resign=False)
    browser, game = await Client.of(http, ann), await ann.game()
    last = (await ann.solution())[len(game.history.moves)]
    body = json.dumps({"version": game.version, "move": str(last)}).encode()
    head_is_in, find = asyncio.Event(), arena.services.sign_ins.browser
    monkeypatch.setattr(arena.services.sign_ins, "browser", lambda t: head_is_in.set() or find(t))

    async def slowly():
        yield body[:-1]
        await head_is_in.wait()
        arena.clock.now = track.started_at + body_at
        yield body[-1:]

    await track.at(head_at)
    headers = {"Authorization": f"Bearer {browser.token}"}
    async with http.post(
        f"{browser.url}/api/games/{game.id}/moves", data=slowly(), headers=headers
    ):
        await track.at(70)
    assert track.rows == [row]


async def test_a_move_that_waits_for_its_sign_in_to_be_checked_loses_no_time(
    arena, http, monkeypatch
):
    (ann,) = players(arena, "Ann")
    track = await Track.running(ann, puzzles=1)
    await ann.play_out((await ann.game()).row.par - 1, resign=False)
    browser, find = await Client.of(http, ann), arena.services.sign_ins.browser

    async def slow_find(token):
        found = await find(token)
        arena.clock.now += 5
        return found

    await track.at(20)
    monkeypatch.setattr(arena.services.sign_ins, "browser", slow_find)
    await solve_in(browser, ann)
    await track.at(30)
    assert track.rows == ["🟩 1st Ann · 0:20.0"]


async def test_a_browser_is_told_how_far_the_others_are_with_each_move_and_poll(arena, http):
    ann, bob = players(arena, "Ann", "Bob")
    track = await Track.running(ann, bob, puzzles=2)
    browser = await Client.of(http, ann)
    assert [row["cells"] for row in browser.game["racers"]] == [["🔹⬜"], ["🔹⬜"]]
    await track.at(12)
    await bob.play_out()
    polled = await browser.ok("GET", "game")
    moved = await browser.play((await ann.solution())[0])
    assert polled["racers"] == moved["racers"]
    assert moved["racers"] == [
        {"place": "1st", "name": "Bob", "cells": ["🟩⬜", "0:12.0"], "own": False},
        {"place": "", "name": "Ann", "cells": ["🔹⬜"], "own": True},
    ]
    await solve_in(browser, ann)
    first = (await browser.ok("GET", "choices"))["waiting"][0]
    assert "puzzle 2 of 2" in (await browser.start(**first["start"]))["title"]


async def test_a_board_that_a_browser_leaves_behind_says_what_to_press(arena, http):
    (ann,) = players(arena, "Ann")
    track = await Track.open(ann, puzzles=1)
    await track.start(ann)
    note, browser = "any button here brings this board up to date", await Client.of(http, ann)
    assert note in ann.last.content
    await browser.play((await ann.solution())[0])
    await arena.bot.follower.tick()
    board = arena.discord.current(ann.last)
    assert "1 move" in board.content and note in board.content
    await arena.restart()
    await solve_in(browser, ann)
    assert "Solved" in (await ann.press("More…", board)).content
