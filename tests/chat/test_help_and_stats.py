"""`/help`, the scoring rules, and the titles in `/stats`."""

import re

from tests.arena import labels
from tests.web.conftest import with_web


def commands_in(message):
    return re.findall(r"[<`]/([a-z]+)", message.text)


async def test_help_leads_with_three_things_to_do_and_keeps_the_rest_behind_a_button(arena):
    player = arena.player()
    first = await player.command("help")
    assert commands_in(first) == ["learn", "puzzle", "play", "board"]
    assert labels(first) == ["Learn", "Puzzle", "Play", "Rules", "Everything else"]
    assert "Lesson 1 of" in (await player.press("Learn")).text
    shown = await player.press("Everything else", first)
    named = set(commands_in(shown))
    assert named >= {"daily", "season", "leaderboard", "stats", "competition", "race", "duel"}
    assert "The league" in shown.text and "web" not in named


async def test_help_names_the_web_board_where_it_is_on(sqlite_url):
    async with with_web(sqlite_url) as arena:
        player = arena.player()
        await player.command("help")
        assert "</web:" in (await player.press("Everything else")).text


async def test_the_scoring_lies_behind_a_button_and_promises_no_puzzle_under_par(arena):
    player = arena.player()
    await player.command("daily", game="puzzle")
    await player.play_out()
    tables = [await player.press("Table")]
    tables += [await player.command(name) for name in ("leaderboard", "season")]
    tables.append(await player.press("Everything else", await player.command("help")))
    for table in tables:
        assert "at par," not in table.text
        rules = await player.press("Scoring", table)
        assert rules.ephemeral and rules.id != table.id
        assert rules.text.splitlines()[1] == (
            "- **A puzzle solved** is 400 points at par, the fewest moves possible. "
            "Each slip costs 60, and each extra move 2."
        )


async def test_stats_are_in_the_servers_language_and_lead_to_every_title(arena):
    champion, asker = arena.player(admin=True), arena.player()
    await champion.command("daily", game="puzzle")
    await champion.play_out()
    assert "All titles" not in labels(await champion.command("stats"))
    async with arena.services.context.database.transaction() as db:
        for month in range(1, 13):
            season = {"guild_id": arena.guild.id, "month": f"2026-{month:02}"}
            figures = dict.fromkeys(("place", "points", "wins", "days"), 1)
            await db.insert("season_places", player_id=champion.user.id, **season, **figures)
    asker.seat.locale = "de"
    stats = await asker.command("stats", user=champion.user)
    assert "12 titles: December 2026 champion, November 2026 champion, October" in stats.text
    first = await champion.press("All titles", stats)
    last = await champion.press("Next")
    assert first.ephemeral and last.id == first.id
    assert first.text.count("champion") == 10
    assert "- February 2026 champion\n- January 2026 champion\nPage 2 of 2" in last.text


async def test_another_servers_titles_are_counted_and_never_named(arena):
    champion, discord = arena.player(admin=True), arena.discord
    await champion.command("competition create", name="Secret Cup", puzzle=True, length="1h")
    await champion.press("Join and play")
    await champion.play_out()
    async with arena.services.context.database.transaction() as db:
        for month in range(1, 5):
            season = {"guild_id": arena.guild.id, "month": f"2026-{month:02}"}
            figures = dict.fromkeys(("place", "points", "wins", "days"), 1)
            await db.insert("season_places", player_id=champion.user.id, **season, **figures)
    await arena.wait(3600)
    await champion.command("stats")
    assert "Secret Cup" in (await champion.press("All titles")).text
    stranger = arena.player(discord.add_channel(discord.add_guild("Second server"), "general"))
    for asker in (stranger, arena.player(discord.dm_of(stranger.user), user=stranger.user)):
        stats = await asker.command("stats", user=champion.user)
        assert "🏆 5 titles in other servers\n" in f"{stats.text}\n"
        assert "All titles" not in labels(stats)
    alone = arena.player(discord.dm_of(champion.user), user=champion.user)
    assert "5 titles: April 2026 champion" in (await alone.command("stats")).text
