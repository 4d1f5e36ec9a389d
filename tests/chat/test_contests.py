"""Competitions, through the real client."""

import gzip
from datetime import datetime

import pytest

from bot.analysis.difficulty import Difficulty
from bot.engine.rules import rules_for
from bot.language.catalogue import LANGUAGES
from bot.services.calendar import DAY, HOUR, WEEK
from bot.storage.db.opening import sqlite_path
from tests.arena import MONDAY_NOON, Arena, labels, posts
from tests.games import DATA
from tests.league import League
from tests.services.solvers import Solver
from tests.without_dailies import dailies_only_when_asked

__all__ = ["dailies_only_when_asked"]


async def test_a_competition_is_played_on_in_a_dm_and_its_card_ends_with_it(arena):
    arena.expect_pings = True
    admin = arena.player(admin=True)
    card = await admin.command("competition create", name="Cup", deals=2, start="in 1h")
    await admin.press("Join", card)
    waiting = await admin.press("Standings", card)
    assert "1 player has joined" in waiting.text
    assert "1st" not in waiting.text
    assert labels(waiting) == []
    await arena.wait(HOUR)
    await admin.press("Join and play", posts(arena.channel)[0])
    away = arena.player(arena.discord.dm_of(admin.user), user=admin.user)
    await away.play_out(3)
    await away.press("Next deal")
    assert (await away.game()).row.round == 2
    await arena.wait(DAY)
    start, final = posts(arena.channel)
    assert labels(start) == labels(arena.discord.current(card)) == ["Standings"]
    assert "you" not in final.text.lower()
    assert "final table" in (await arena.player().press("Join", card)).text
    await admin.press("My game", await admin.press("My place", final))
    assert "deal 2 of 2" in admin.last.text


async def test_a_long_table_is_paged_and_31_deals_fit_its_menus(arena):
    admin = arena.player(admin=True)
    card = await admin.command(
        "competition create", name="Cup", deals=31, difficulty="shuffled", weekly=True
    )
    players = [admin, *(arena.player() for _ in range(11))]
    for draws, player in enumerate(players, 1):
        await player.press("Join and play", card)
        await player.command("move", moves="d " * draws)
    await arena.services.dealer.next_job()
    await arena.wait(DAY)
    (final,) = posts(arena.channel)
    menus = await admin.press("Practise the deals", final)
    assert [len(menu.options) for menu in menus.selects] == [25, 6]
    first, second = final.text, await admin.press("Next", final)
    assert second.ephemeral
    assert (first.count("home ·"), "Page 2 of 2" in second.text) == (10, True)
    assert all(f" Player {n} " in first + second.text for n in range(1, 13))
    await admin.choose("Deal 31", menus)
    assert not (await admin.game()).challenge

    assert "final table" in (await admin.command("competition standings")).text
    assert "starts <t:" in (await admin.press("Week after")).text
    assert "final table" in (await admin.press("Week before")).text
    weeks = (await admin.command("competition list")).selects[0].options
    assert [week.label for week in weeks] == ["Cup (08 Mar 12:00)", "Cup (01 Mar 12:00)"]


async def test_a_weekly_competition_repeats_with_new_deals_until_cancelled(arenas):
    admin = arenas.player(admin=True)
    card = await admin.command("competition create", name="Weekly", length="2h", weekly=True)
    await admin.press("Join and play", card)
    first_deck = (await admin.game()).record.deck
    await arenas.stop()
    arenas.clock.now += 3 * WEEK + HOUR
    await arenas.start()
    await arenas.tick()
    final, start = sorted(posts(arenas.channel), key=lambda post: "Started" in post.text)
    assert "final table" in final.text
    assert "title" not in final.text
    assert f"<t:{int(MONDAY_NOON + 3 * WEEK)}:f>" in start.text
    await admin.press("Join and play", start)
    assert (await admin.game()).record.deck != first_deck
    assert "cancelled" in (await admin.command("competition cancel", name="weekly")).text
    await arenas.wait(WEEK)
    assert len(posts(arenas.channel)) == 2
    assert "called off" in (await arenas.player().press("Join and play", start)).text


async def test_a_competition_belongs_to_its_server_and_their_number_is_limited(arena):
    await arena.restart(LIMIT_COMPETITIONS_PER_SERVER="1")
    admin = arena.player(admin=True)
    await admin.command("competition create", name="@everyone's **cup**", start="in 2h")
    assert "the most allowed" in (await admin.command("competition create", name="More")).text
    ((_, value),) = await admin.seat.autocomplete("competition cancel", name="cup")
    elsewhere = arena.discord.add_channel(arena.discord.add_guild("Second server"), "general")
    refusal = await arena.player(elsewhere, admin=True).command("competition cancel", name=value)
    assert "no competition" in refusal.text
    assert "starts <t:" in (await admin.command("competition list")).text
    assert labels(await admin.choose(value)) == ["Join"]


async def test_an_unclear_competition_is_refused_with_the_cause(arena):
    admin = arena.player(admin=True)
    for cause, options in {
        "day-month or month-day": {"start": "01/02 18:00"},
        "has passed": {"start": "today 09:00"},
        "is not a length": {"length": "soon"},
        "from 10 minutes": {"length": "1m"},
        "7 days at most": {"length": "8 days", "weekly": True},
        "Interchange takes spaces: kings": {"game": "interchange", "spaces": "any"},
    }.items():
        assert cause in (await admin.command("competition create", name="Cup", **options)).text
    assert "No competitions" in (await admin.command("competition list")).text


async def test_a_leaderboard_is_paged_shares_places_and_always_shows_the_asker(arenas):
    players, league = [arenas.player() for _ in range(13)], League(arenas.services, arenas.clock)
    for player, home in zip(players, [104, *[20] * 11, 1], strict=True):
        await league.join(player.user.id, arenas.guild.id, name=player.user.name)
        await league.play(player.user.id, home=home)
    first_page = await players[-1].command("leaderboard")
    assert first_page.text.count("**2nd**") == 9
    assert "**13th** Player 13 ·" in first_page.text
    assert "(you)" not in first_page.text
    second_page = await players[0].press("Next", first_page)
    assert second_page.ephemeral
    assert second_page.text.count("**2nd**") == 2
    assert "**13th** Player 13 ·" in second_page.text
    assert "**1st** Player 1 (you)" in second_page.text
    assert "Nobody" in (await players[0].command("leaderboard", scope="global")).text
    await players[1].command("settings", global_boards=True)
    assert "**1st** Player 2 ·" in (await players[0].command("leaderboard", scope="global")).text


async def test_standings_prefer_the_running_competition_whatever_its_name(arena):
    admin = arena.player(admin=True)
    await admin.command("competition create", name="🏆", length="3 days")
    await arena.wait(DAY)
    await admin.command("competition create", name="Later", start="in 2h")
    await admin.command("settings", display="text")
    assert "**🏆**, ends" in (await admin.command("competition standings")).text
    assert "🏆" in [o.label for o in (await admin.command("competition list")).selects[0].options]


def stamp(moment):
    return f"<t:{int(datetime.fromisoformat(moment).timestamp())}:f>"


def news(arena):
    return [post for post in posts(arena.channel) if " is open." in post.text]


async def test_a_month_of_puzzles_opens_one_a_day_and_a_latecomer_catches_up(arena):
    admin, late = arena.player(admin=True), arena.player()
    card = await admin.command(
        "competition create", name="League", length="1 month", pace="One a day", puzzle=True
    )
    assert "31 puzzles, one a day" in card.text
    await admin.press("Join and play", card)
    await admin.play_out()
    ended = await admin.command("board")
    assert "Open so far: 1 of 31" in ended.text
    assert "Next puzzle" not in labels(ended)
    assert labels(await admin.press("Standings")) == []
    assert "The next one opens" in (await admin.press("Join and play", card)).text

    (league,) = await arena.services.competitions.listed(arena.guild.id)
    solver = Solver(arena.services, admin.user.id)
    solver.visitor = solver.visitor._replace(name=admin.user.name)
    for day in range(2, 32):
        arena.clock.now += DAY
        await arena.tick()
        assert f"Puzzle {day} of 31 is open" in news(arena)[-1].text
        await solver.start(arena.services.competitions.join, league.id)
        await solver.solve()
    assert len(news(arena)) == 30
    assert "when this was posted:\n**1st** Player 1 · 30 solved" in news(arena)[-1].text
    as_sent = news(arena)[0]
    await late.press("Play", news(arena)[-1])
    await late.play_out()
    await late.command("board")
    assert "puzzle 2 of 31" in (await late.press("Next puzzle")).text

    await arena.wait(DAY)
    final = posts(arena.channel)[-1]
    assert "**Player 1** wins the title" in final.text
    assert "Player 1 · 31 solved · no slips" in final.text
    assert "Player 2 · 1 solved" in final.text
    menus = await late.press("Practise the puzzles", final)
    assert [len(menu.options) for menu in menus.selects] == [25, 6, 25, 6]
    for _ in range(2):
        assert "Practice puzzle" in (await late.choose("Puzzle 31", menus)).text
    assert "final table" in (await late.press("Play", as_sent)).text


async def test_an_outage_skips_the_posts_of_past_deals_and_cancelling_ends_them(arena):
    admin = arena.player(admin=True)
    card = await admin.command("competition create", name="Cup", length="a week", pace="daily")
    board = await admin.press("Join and play", card)
    await arena.stop()
    arena.clock.now += 3 * DAY
    await arena.start()
    (post,) = news(arena)
    assert "Deal 4 of 7 is open" in post.text
    await admin.command("competition cancel", name="Cup")
    ended = await admin.press("Draw", board)
    assert "This competition was cancelled" in ended.text
    assert "Time is up" not in ended.text
    assert not {"Standings", "Next deal"} & set(labels(ended))
    await arena.wait(DAY)
    assert [each.id for each in posts(arena.channel)] == [post.id]
    for message in map(arena.discord.current, (card, post)):
        assert message.text == "**Cup** was cancelled." and not message.buttons


async def test_a_far_off_competition_takes_no_deals_and_a_cancelled_one_returns_them(arena):
    dealer, admin = arena.services.dealer, arena.player(admin=True)
    kind = rules_for("interchange"), Difficulty.HARD
    terms = {"game": "interchange", "difficulty": "hard", "deals": 3}

    async def pooled():
        await dealer.next_job()
        return (await dealer.depths())[kind]

    for _ in range(4):
        await dealer.make(*kind, arena.services.workers.background)
    await admin.command("competition create", name="Far", start="in 300 days", **terms)
    assert await pooled() == 4
    card = await admin.command("competition create", name="Near", **terms)
    assert await pooled() == 1
    await admin.press("Join and play", card)
    await admin.command("competition cancel", name="Near")
    assert await pooled() == 3


async def test_times_are_typed_in_the_servers_zone_unless_they_name_one(arena):
    admin = arena.player(admin=True)
    await admin.command("admin settings", zone="New York")
    for start, meant in {
        "tonight 8:30": "2027-03-01T20:30-05:00",
        "midnight": "2027-03-02T00:00-05:00",
        "8pm GMT": "2027-03-01T20:00+00:00",
        "in ２h": "2027-03-01T14:00+00:00",
    }.items():
        card = await admin.command("competition create", name="Cup", start=start)
        assert f"Starts {stamp(meant)}" in card.text
    refusal = await admin.command("competition create", name="Cup", start="1 mar 6:19")
    assert r"has passed (in America/New\_York time)" in refusal.text


@pytest.mark.parametrize("language", sorted({"de"} & set(LANGUAGES)))
async def test_an_admin_types_times_in_their_own_language(arena, language):
    admin = arena.player(admin=True)
    admin.seat.locale = language
    card = await admin.command(
        "competition create", name="Cup", start="Freitag um 18 Uhr", length="eine Woche"
    )
    assert stamp("2027-03-05T18:00+00:00") in card.text
    assert stamp("2027-03-12T18:00+00:00") in card.text


async def test_a_weekly_competition_keeps_its_hour_when_the_clocks_change(arena):
    admin = arena.player(admin=True)
    start = "2027-03-26 18:00 Europe/Paris"
    await admin.command("competition create", name="Cup", start=start, length="2h", weekly=True)
    for moment in ("2027-03-26T21:00+01:00", "2027-04-02T18:00+02:00"):
        arena.clock.now = datetime.fromisoformat(moment).timestamp()
        await arena.tick()
    assert f"Started {stamp('2027-04-02T18:00+02:00')}" in posts(arena.channel)[-1].text
    assert "Nobody has joined" in (await admin.command("competition standings")).text
    ended_week = (await admin.seat.autocomplete("competition standings", name="26"))[0][0]
    await admin.command("competition cancel", name=ended_week)
    await arena.tick()
    assert "was cancelled" in posts(arena.channel)[-1].text
    assert labels(await admin.command("competition standings")) == []


async def test_a_duel_and_a_competition_of_the_first_release_still_open(sqlite_url):
    stored = gzip.decompress((DATA / "schema-0001.db.gz").read_bytes())
    sqlite_path(sqlite_url).write_bytes(stored)
    async with Arena(sqlite_url) as arena:
        player = arena.player(user=arena.discord.add_user("Player 1", id=1))
        message = await player.command("help")
        shown = {}
        for row in await arena.query("SELECT id, kind FROM challenges WHERE kind <> 'daily'"):
            shown[row["kind"]] = (await player.seat.press_id(message, f"table:{row['id']}")).message
        assert "**Player 1** wins!" in shown["duel"].text
        assert "Cup: final table" in shown["competition"].text
        assert "Duel · Alternations" in (await player.press("My game", shown["duel"])).text
        assert "Cup · Alternations" in (await player.press("My game", shown["competition"])).text
