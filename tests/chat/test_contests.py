import asyncio

import pytest

from bot.services.calendar import DAY, HOUR, WEEK
from tests.arena import MONDAY_NOON, labels, posts


async def test_only_the_invited_may_answer_a_duel(arena):
    host, guest, other = (arena.player() for _ in range(3))
    assert "yourself" in (await host.command("duel", opponent=host.user)).text
    card = await host.command("duel", opponent=guest.user)
    assert "your own challenge" in (await host.press("Accept", card)).text
    assert "for someone else" in (await other.press("Accept", card)).text
    assert "Only the players named" in (await other.press("Decline", card)).text
    assert "was declined" in (await guest.press("Decline", card)).text
    assert "was declined" in (await guest.press("Accept", card)).text


async def test_an_open_duel_is_taken_by_exactly_one_or_expires(arenas):
    host, *takers = (arenas.player() for _ in range(3))
    card = await host.command("duel")
    await asyncio.gather(*(taker.press("Accept", card) for taker in takers))
    assert len(await arenas.query("SELECT * FROM entrants")) == 2
    assert len(await arenas.query("SELECT * FROM games")) == 1
    unanswered = await host.command("duel")
    await arenas.wait(DAY)
    assert "expired" in (await takers[0].press("Accept", unanswered)).text
    assert ["No result" in post.text for post in posts(arenas.channel)] == [True]


async def test_a_duel_works_where_the_bot_is_no_member(arena):
    users = [arena.discord.add_user(f"Player {number}") for number in (1, 2)]
    group = arena.discord.add_group_dm(*users)
    host, guest = (arena.player(group, user=user) for user in users)
    card = await host.command("duel")
    await guest.press("Accept", card)
    card = arena.discord.current(card)
    await guest.play_out(20)
    assert "not played yet" in (await host.command("stats", user=guest.user)).text
    assert "home" not in (await host.press("Refresh", card)).text
    await host.press("Play", card)
    await host.play_out(20)
    await arena.tick()
    assert "It's a tie" in (await host.press("Refresh", card)).text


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


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "01/02 18:00"}, "day-month or month-day"),
        ({"start": "today 09:00"}, "has passed"),
        ({"length": "soon"}, "is not a length"),
        ({"length": "1m"}, "from 10 minutes"),
        ({"length": "8 days", "weekly": True}, "7 days at most"),
        ({"game": "interchange", "spaces": "any"}, "Interchange takes spaces: kings"),
    ],
)
async def test_an_unclear_competition_is_refused_with_the_cause(arena, options, cause):
    admin = arena.player(admin=True)
    assert cause in (await admin.command("competition create", name="Cup", **options)).text
    assert "No competitions" in (await admin.command("competition list")).text


async def test_a_leaderboard_is_paged_shares_places_and_always_shows_the_asker(arenas):
    players = [arenas.player() for _ in range(13)]
    for player, moves in zip(players, [None, *[20] * 11, 1], strict=True):
        await player.command("daily")
        await player.play_out(moves)
    first_page = await players[-1].command("leaderboard")
    assert first_page.text.count("**2nd**") == 9
    assert "**13th** Player 13 (you)" in first_page.text
    second_page = await players[0].press("Next", first_page)
    assert second_page.ephemeral
    assert second_page.text.count("**2nd**") == 2
    assert "**13th** Player 13 ·" in second_page.text
    assert "**1st** Player 1 (you)" in second_page.text
    assert "Nobody" in (await players[0].command("leaderboard", scope="global")).text
    await players[1].command("settings", global_boards=True)
    assert "**1st** Player 2 ·" in (await players[0].command("leaderboard", scope="global")).text


async def begun_duel(arena):
    host, guest = arena.player(admin=True), arena.player()
    card = await host.command("duel")
    await arena.wait(HOUR)
    await guest.press("Accept", card)
    return host, guest, arena.discord.current(card)


async def test_an_admin_can_neither_see_nor_rig_a_duel(arenas):
    host, guest, card = await begun_duel(arenas)
    await guest.play_out()
    assert await host.seat.autocomplete("admin void", player=guest.user, result="") == []
    await host.command("admin hide", player=guest.user)
    await host.press("Play", card)
    await host.play_out(20)
    assert "**Player 2** wins" in (await host.press("Refresh", card)).text


async def test_a_host_finds_an_accepted_duel_again_and_loses_by_staying_away(arenas):
    host, guest, card = await begun_duel(arenas)
    assert [labels(m) for m in host.seat.messages()] == [["Play", "Refresh"]] * 2
    await host.command("board")
    assert "Play" in labels(await host.choose("Duel · Alternations"))
    await guest.play_out(1)
    assert (await guest.game()).view.home == 0
    await arenas.wait(DAY)
    assert "**Player 2** wins" in (await host.press("Refresh", card)).text


@pytest.mark.parametrize(
    ("moves", "headline", "record"),
    [(10, "**Player 1** wins", "1 won"), (20, "a tie", "1 tied"), (30, "player** wins", "1 lost")],
)
async def test_a_duels_result_outlives_the_rivals_data(arena, moves, headline, record):
    host, guest, card = await begun_duel(arena)
    await guest.play_out(moves)
    await host.press("Play", card)
    await host.play_out(20)
    await guest.command("privacy delete")
    await guest.press("Delete everything")
    result = await host.press("Refresh", card)
    assert "against **Deleted player**" in result.text
    assert headline in result.text
    assert record in (await host.command("stats")).text.partition("Duels")[2]


async def test_standings_prefer_the_running_competition_whatever_its_name(arena):
    admin = arena.player(admin=True)
    await admin.command("competition create", name="🏆", length="3 days")
    await arena.wait(DAY)
    await admin.command("competition create", name="Later", start="in 2h")
    await admin.command("settings", display="text")
    assert "**🏆**, ends" in (await admin.command("competition standings")).text
    assert "🏆" in [o.label for o in (await admin.command("competition list")).selects[0].options]
