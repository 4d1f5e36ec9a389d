"""The browser's statistics, tables and settings are chat's screens, under the same rules."""

import re
from base64 import b64decode

from bot.present.titles import Titles
from tests.web.conftest import Client
from tests.web.screens import choices, said, words


async def test_each_page_says_what_its_command_does(arena, http):
    player = arena.player(name="*Ada* <b>")
    await player.command("daily", game="puzzle")
    await player.play_out()
    client = await Client.of(http, player)
    for name in ("stats", "season", "leaderboard"):
        page, message = await client.ok("GET", f"pages/{name}"), await player.command(name)
        in_chat = re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", message.content)
        assert [each for each in said(page) if each not in in_chat] == []
        assert [each.data for each in message.attachments] == [
            b64decode(each["src"].partition(",")[2]) for each in filter(None, [page["picture"]])
        ]
    assert page["table"] == [
        {"place": "1st", "name": "*Ada* <b>", "cells": ["400 points", "1 win"], "own": True}
    ]
    week = await client.ok("GET", "pages/" + choices(page)["Week"]["page"])
    assert (said(week)[0], choices(week)["Week"]["current"]) == (
        "This week · This server · all dailies",
        True,
    )


async def test_a_servers_tables_are_for_its_members_and_the_global_one_by_choice(arena, http):
    ada, bo = arena.player(name="Ada"), arena.player(name="Bo")
    await ada.command("daily", game="puzzle")
    await ada.play_out()
    client = await Client.of(http, bo)

    async def names(address):
        return [row["name"] for row in (await client.ok("GET", f"pages/{address}"))["table"]]

    assert (await names("leaderboard"), await names("leaderboard?scope=global")) == (["Ada"], [])
    arena.discord.remove_member(arena.guild, bo.user)
    arena.expect_faults = True
    await arena.wait(11 * 60)
    assert (await names("leaderboard"), await names("season")) == ([], [])
    for address in ("leaderboard?scope=server", "day?day=2027-03-01"):
        assert (await client.call("GET", f"pages/{address}"))[0] == 422


async def test_each_leaderboard_can_be_reached_without_a_command(arena, http):
    client = await Client.of(http, arena.player())
    screen = await client.ok("GET", "pages/leaderboard")
    for label, title in [
        ("Puzzle rating", "Puzzle rating · This server"),
        ("Global", "Puzzle rating · Global"),
        ("Best runs", "Best runs · Global"),
        ("Dailies", "Today · Global · all dailies"),
        ("This server", "Today · This server · all dailies"),
    ]:
        screen = await client.ok("GET", f"pages/{choices(screen)[label]['page']}")
        assert words(screen["title"]) == title


async def test_a_setting_is_changed_only_by_a_post_and_at_once(arena, http):
    player = arena.player()
    client = await Client.of(http, player)
    german = choices(await client.ok("GET", "pages/settings"))["Deutsch"]
    assert (await client.call("GET", f"pages/{german['change']}"))[0] == 404
    changed = await client.ok("POST", f"pages/{german['change']}")
    assert (said(changed), choices(changed)["Deutsch"]["current"]) == (
        ["Deine Einstellungen"],
        True,
    )
    assert "**Deutsch**" in (await player.command("settings")).text


async def test_a_page_that_is_asked_for_wrongly_is_refused(arena, http):
    client = await Client.of(http, arena.player())
    for method, address, status in [
        ("GET", "nothing", 404),
        ("GET", "daily", 404),
        ("POST", "stats", 404),
        ("GET", "season?month=9999-12", 422),
        ("GET", "leaderboard?period=ever", 422),
        ("GET", f"leaderboard?number={2**62}", 422),
        ("GET", "day?day=2027-03-01&game=%00", 422),
        ("POST", "setting?field=name&value=on", 422),
        ("POST", "setting?field=theme&value=plaid", 422),
    ]:
        assert (await client.call(method, f"pages/{address}"))[0] == status, address
    client.token = None
    assert (await client.call("GET", "pages/stats"))[0] == 401


def test_paging_stops_at_the_first_and_the_last_page():
    def ways(nth):
        return [each.target.number for each in Titles(player=1).paging(nth, 3) if each.enabled]

    assert [ways(nth) for nth in range(3)] == [[1], [0, 2], [1]]
