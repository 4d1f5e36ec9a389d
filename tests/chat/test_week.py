"""Two servers through a week of dailies, a duel and a competition, with restarts and an outage."""

import asyncio
import re
from collections import defaultdict

from bot.services.calendar import DAY
from tests.arena import posts
from tests.openapi import check_samples

WIN = None
# How many moves of the solution each player makes in each day's Alternations. Friday is lost
# to the outage. An odd number is left unfinished.
PLAYS = {
    1: {"A": WIN, "B": 40, "C": 40, "D": 20},
    2: {"A": 60, "B": WIN, "C": 21, "D": WIN},
    3: {"A": WIN, "C": WIN},
    4: {"A": 30, "B": 81, "D": 10},
    6: {"A": WIN, "B": WIN, "C": 50},
    7: {"A": 10, "B": 20, "C": 30, "D": WIN},
}
SERVERS = ("ABC", "CD")


def rows_of(message):
    found = re.findall(
        r"\*\*(\d+)\w\w\*\* Player (\w).*?[·,] (\d+) home ?[·,] (\d+) move", message.text
    )
    return [(int(place), name, int(home), int(moves)) for place, name, home, moves in found]


async def by_cards(player, **options):
    return rows_of(await player.command("leaderboard", by="cards", **options))


def ranked(scores):
    """The table that a list of (name, home, moves) should give, worked out independently."""
    totals = defaultdict(lambda: (0, 0))
    for name, home, moves in scores:
        totals[name] = (totals[name][0] + home, totals[name][1] + moves)
    keys = {name: (-home, moves) for name, (home, moves) in totals.items()}
    places = {name: 1 + sum(other < key for other in keys.values()) for name, key in keys.items()}
    return sorted((places[name], name, *totals[name]) for name in totals)


async def test_a_week_in_two_servers(arenas):
    arena, discord = arenas, arenas.discord
    channels = [arena.channel, discord.add_channel(discord.add_guild("Second server"), "general")]
    players = {
        name: arena.player(channels[name == "D"], name=f"Player {name}", admin=name in "AD")
        for name in "ABCD"
    }
    a, b, c, d = players.values()
    # Nothing here looks at a board, and words cost less than a picture.
    for player in players.values():
        await player.command("settings", display="text")
    for admin in (a, d):
        await admin.command("admin channel")
    await arena.player(channels[1], user=c.user).command("daily")
    await c.command("settings", global_boards=True)
    await d.command("settings", global_boards=True)
    cup = await a.command(
        "competition create", name="Spring Cup", start="tomorrow 18:00", length="3 days", deals=2
    )
    assert "You're in" in (await b.press("Join", cup)).text
    # The competition's start calls those who have joined.
    arena.expect_pings = True

    scores, grades, cup_scores = defaultdict(list), [], []
    for day, plays in PLAYS.items():
        if day == 6:
            await arena.stop()
            arena.clock.now += 2 * DAY
            await arena.start()
        await arena.wait_until(f"2027-03-0{day}T12:00Z")
        if day in (2, 4):
            await arena.restart()
        for name, moves in plays.items():
            player = players[name]
            assert f"Daily #{day}," in (await player.command("daily", game="alternations")).text
            result = await player.play_out(moves, resign=not (moves or 0) % 2)
            scores[day].append((name, *result))
        grades.append((await a.game()).row.difficulty)
        if day == 2:
            await duel(arena, a, b)
        if day == 3:
            for name, moves in (("B", WIN), ("B", 30), ("C", WIN), ("A", 50)):
                await players[name].press("Join", cup)
                cup_scores.append((name, *await players[name].play_out(moves)))
            await c.press("Join", cup)
            cup_scores.append(("C", *await c.play_out(60, resign=False)))
            assert rows_of(await a.press("Standings", cup)) == ranked(cup_scores)

    assert grades == ["easy", "easy", "medium", "medium", "hard", "hard"]
    week = [score for day in PLAYS for score in scores[day]]
    for asker, members in zip((a, d), SERVERS, strict=True):
        for period, counted in (("today", scores[7]), ("week", week), ("all", week)):
            expected = ranked(score for score in counted if score[0] in members)
            assert await by_cards(asker, period=period) == expected
    opted_in = ranked(score for score in week if score[0] in "CD")
    assert await by_cards(a, period="month", scope="global") == opted_in
    assert not await by_cards(a, period="week", game="interchange")

    await arena.wait_until("2027-03-08T12:00Z")
    await arena.restart()
    assert not await by_cards(a, period="week")
    for channel, members in zip(channels, SERVERS, strict=True):
        daily = [post for post in posts(channel) if post.text.startswith("## Daily")]
        assert [int(post.text.split()[2][1:]) for post in daily] == [1, 2, 3, 4, 6, 7, 8]
        for post in daily:
            yesterday = int(post.text.split()[2][1:]) - 1
            table = ranked(score for score in scores[yesterday] if score[0] in members)
            named = re.findall(r"(?:First|Furthest) in Alternations #\d: (.*)", post.text)
            firsts = [name for place, name, *_ in table if place == 1]
            assert re.findall(r"Player (\w)", "".join(named)) == firsts[:1]
            assert ("1 other" in "".join(named)) == (len(firsts) == 2)
        assert "Server streak: 6 days" in daily[-1].text

    start, final = (post for post in posts(channels[0]) if "Spring Cup" in post.text)
    assert "Started" in start.text
    assert rows_of(final) == ranked(cup_scores)
    assert "**Player C** wins the title" in final.text
    await a.command("admin hide", player=c.user)
    assert rows_of(await a.press("My place", final)) == ranked(cup_scores)
    assert len([post for post in posts(channels[0]) if "⚔️" not in post.text]) == 7 + 2
    assert len(posts(channels[1])) == 7

    await a.command("settings", display="picture")
    assert "1 title: Spring Cup" in (await a.command("stats", user=c.user)).text
    stats = await a.command("stats")
    assert "9 played · 4 won (4 clean, 0 assisted)" in stats.text
    assert "Daily streak 6 (best 6)" in stats.text
    assert "Duels: 1 won, 1 lost" in stats.text
    assert stats.attachments


async def duel(arena, host, guest):
    card = await host.command("duel", opponent=guest.user, game="interchange")
    await guest.press("Accept", card)
    guest_score = await guest.play_out(40)
    await host.press("Play", arena.discord.current(card))
    host_score = await host.play_out()
    await arena.tick()
    result = posts(arena.channel)[-1]
    assert rows_of(result) == [(1, "A", *host_score), (2, "B", *guest_score)]

    card = await guest.press("Rematch", result)
    await host.press("Rematch", result)
    await host.play_out(10)
    await guest.press("Accept", card)
    await guest.play_out(30)
    assert "Head to head: level at 1 to 1" in (await guest.press("Duel result")).text


def answer_types(arena):
    bodies = [sample.body for kept in arena.discord.samples.values() for sample in kept]
    return {body.get("type") for body in bodies if isinstance(body, dict)}


async def test_every_kind_of_payload_fits_discords_openapi_description(arena, monkeypatch):
    player = arena.player(admin=True)
    await player.command("admin channel")
    await player.command("play")
    await player.press("Draw")
    await player.fill_in("Type", "d")
    await player.seat.autocomplete("move", moves="")
    await player.command("export")
    await arena.player().press("Accept", await player.command("duel"))
    await player.command("daily")
    await player.play_out()
    await arena.wait(DAY)
    await player.command("archive")
    await player.choose("Daily #1 · Alternations")
    board = await player.command("play")
    monkeypatch.setattr("bot.chat.answering.reply.DEFER_AFTER_SECONDS", 0)
    async with arena.services.context.database.transaction():
        # With the database held, these two can only be deferred.
        slow = asyncio.gather(player.press("Draw", board), player.command("play"))
        await arena.discord.wait_until(lambda: answer_types(arena) >= {5, 6})
    await slow
    assert answer_types(arena) >= {4, 5, 6, 7, 8, 9}
    check_samples(arena.discord.samples)
