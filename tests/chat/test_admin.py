import json

import pytest

from bot.playground.stand_in.errors import Impossible
from bot.services.calendar import DAY, HOUR
from tests.arena import posts


def second_channel(arena):
    return arena.discord.add_channel(arena.discord.add_guild("Second server"), "general")


async def test_choosing_a_channel_names_the_missing_permissions(arena):
    admin, channel = arena.player(admin=True), arena.discord.add_channel(arena.guild, "daily")
    await arena.discord.deny(channel, "attach_files", "read_message_history")
    refusal = await admin.command("admin channel", channel=channel)
    assert "without: Attach Files, Read Message History." in refusal.text
    await arena.discord.allow(channel, "attach_files", "read_message_history")
    await admin.command("admin channel", channel=channel)
    await arena.tick()
    (post,) = posts(channel)
    player = arena.player(channel)
    assert "Daily #1 · Interchange" in (await player.press("Play Interchange", post)).text
    await admin.command("admin stop")
    await arena.wait(DAY)
    assert [each.id for each in posts(channel)] == [post.id]


async def test_manage_server_is_checked_on_our_side_too(arena):
    member = arena.player()
    with pytest.raises(Impossible):
        await member.command("admin status")
    arena.discord.open_commands_to_all(arena.guild)
    attempts = {
        "admin status": {},
        "admin channel": {},
        "admin stop": {},
        "admin settings": {"hour": 9},
        "admin ping": {"off": True},
        "admin champion": {"off": True},
        "admin export": {},
        "admin hide": {"player": member.user},
        "admin void": {"player": member.user, "result": "1"},
        "admin record": {"player": member.user, "result": "1"},
        "competition create": {"name": "Mine"},
        "competition cancel": {"name": "Mine"},
    }
    for command, options in attempts.items():
        assert "Manage Server" in (await member.command(command, **options)).text
    assert await member.seat.autocomplete("admin void", player=member.user, result="") == []
    assert await member.seat.autocomplete("admin export", table="") == []


async def test_one_servers_broken_channel_stops_no_other_and_its_admin_sees_why(arenas):
    arenas.expect_faults = True
    deleted, muted, healthy = (second_channel(arenas) for _ in range(3))
    for channel in (deleted, muted, healthy):
        await arenas.player(channel, admin=True).command("admin channel")
    await arenas.tick()
    await arenas.discord.delete_channel(deleted)
    await arenas.discord.deny(muted, "send_messages")
    await arenas.wait(DAY)
    assert (len(posts(muted)), len(posts(healthy))) == (1, 2)
    spare = arenas.discord.add_channel(deleted.guild, "spare")
    bereft, silenced = arenas.player(spare, admin=True), arenas.player(muted, admin=True)
    assert "channel has been deleted" in (await bereft.command("admin status")).text
    assert "I need Send Messages" in (await silenced.command("admin status")).text

    await bereft.command("admin channel")
    await arenas.discord.allow(muted, "send_messages")
    await arenas.wait(HOUR)
    assert [len(posts(channel)) for channel in (spare, muted, healthy)] == [1, 2, 2]
    assert "No post has failed" in (await silenced.command("admin status")).text


async def test_voiding_and_hiding_reach_only_the_admins_own_server(arenas):
    admin, here = arenas.player(admin=True), arenas.player()
    there = arenas.player(second_channel(arenas), user=here.user)
    stranger = arenas.player(second_channel(arenas), admin=True)
    await here.command("daily")
    await here.play_out()
    await there.command("daily", game="alternations")

    async def listed():
        return ["1 win" in (await each.command("leaderboard")).text for each in (here, there)]

    ((name, result),) = await admin.seat.autocomplete("admin void", player=here.user, result="")
    assert name.startswith("Daily #1 · Alternations · 104 home")
    refusal = await stranger.command("admin void", player=here.user, result=result)
    assert "not one of this player's results in this server" in refusal.text
    await admin.command("admin void", player=here.user, result=result)
    assert await listed() == [False, True]
    await admin.command("admin void", player=here.user, result=result, undo=True)
    assert await listed() == [True, True]
    await admin.command("admin hide", player=here.user)
    await here.command("daily")
    assert await listed() == [False, True]
    assert "Left off the boards: Player 2" in (await admin.command("admin status")).text
    await admin.command("admin hide", player=here.user, undo=True)
    assert await listed() == [True, True]

    assert "secret" in (await admin.command("admin record", player=here.user, result=result)).text
    await arenas.wait(DAY)
    assert (await admin.command("admin record", player=here.user, result=result)).attachments


async def test_deleting_leaves_no_trace_of_a_player_and_gives_no_second_try(arenas):
    player, rival = arenas.player(name="Leaving", admin=True), arenas.player()
    await player.command("settings", global_boards=True)
    await player.command("play", seed="a")
    await player.resign()
    await player.command("review")
    card = await player.command("duel", opponent=rival.user)
    await rival.press("Accept", card)
    await player.command("duel")
    competition = await player.command("competition create", name="Cup")
    await player.press("Join and play")
    await player.command("remind", hour=9, zone="UTC")
    await player.command("daily", game="puzzle")
    await player.play_out()
    await player.press("Share result")
    await player.command("daily", game="alternations")
    await player.play_out(20)

    data = json.loads((await player.command("privacy export")).attachments[0].data)
    assert data["players"][0]["name"] == "Leaving"
    assert len(data["games"]) == 4
    assert data["reminders"][0]["hour"] == 9
    async with arenas.services.context.database.reading() as db:
        for table in set(await db.tables()) - set(data):
            assert str(player.user.id) not in repr(await db.rows(f"SELECT * FROM {table}")), table
    await player.command("privacy delete")
    await player.press("Keep my data")
    assert "1st" in (await player.command("leaderboard")).text
    await player.command("privacy delete")
    await player.press("Delete everything")

    async with arenas.services.context.database.reading() as db:
        stored = repr([await db.rows(f"SELECT * FROM {table}") for table in await db.tables()])
    assert str(player.user.id) not in stored
    assert "Leaving" not in stored
    assert "used your attempt" in (await player.command("daily", game="alternations")).text
    assert "used your attempt" in (await player.press("Join and play", competition)).text
    assert "Daily #1 · Interchange" in (await player.command("daily")).text
    await rival.play_out(20)
    await arenas.wait(2 * DAY)
    assert await arenas.query("SELECT * FROM spent_attempts") == []
    assert any("**Player 2** wins" in post.text for post in posts(arenas.channel))


async def test_a_suggestions_name_does_as_well_as_its_value(arena):
    async def by_name(command, **options):
        (name, _), *_ = await admin.seat.autocomplete(command, **options)
        return (await admin.command(command, **options | {list(options)[-1]: name})).text

    admin = arena.player(admin=True)
    await admin.command("play", seed="plain")
    assert "0 moves" in await by_name("board", game="")
    assert "1 move" in await by_name("move", moves="d")
    await admin.command("daily")
    await admin.play_out(5)
    assert "no longer counts" in await by_name("admin void", player=admin.user, result="")
    await admin.command("competition create", name="Cup")
    assert "is cancelled" in await by_name("competition cancel", name="")
