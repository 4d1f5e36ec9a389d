import io

from openpyxl import load_workbook

from bot.services.calendar import DAY, HOUR, WEEK
from bot.services.posting.outbox import CLAIM_SECONDS
from tests.arena import posts
from tests.operations.seats import eventually


def rows_of(message):
    header, *rows = load_workbook(io.BytesIO(message.attachments[0].data)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


async def test_one_command_starts_a_league_and_points_to_the_rest(arena):
    admin = arena.player(admin=True)
    answer = await admin.command("admin channel")
    assert answer.ephemeral and "Today's is on its way" in answer.text
    assert all(f"</admin {name}:" in answer.text for name in ("settings", "ping", "champion"))
    await arena.tick()
    assert len(posts(arena.channel)) == 1


async def test_settings_are_shown_kept_and_changed_one_at_a_time(arenas):
    admin = arenas.player(admin=True)
    paris = "Europe/Paris · 13:00 · France", "Europe/Paris"
    assert paris in await admin.seat.autocomplete("admin settings", zone="PAR")
    await admin.command("admin settings", hour=18, zone="paris", language="en")
    await admin.command("admin settings", private_boards=True)
    assert "not a time zone" in (await admin.command("admin settings", hour=3, zone="EST")).text
    await arenas.restart()
    status = (await admin.command("admin status")).text
    assert all(f"**{each}**" in status for each in ("18:00", "Europe/Paris", "English", "private"))
    assert f"sent at <t:{int(arenas.clock.now) + DAY + 5 * HOUR}:t>" in status
    reset = await admin.command("admin settings", hour="Earliest", language="Auto")
    assert "**earliest**" in reset.text and "server's Discord setting" in reset.text


async def test_private_boards_are_a_default_that_a_player_can_overrule(arena):
    player = arena.player(admin=True)
    assert not (await player.command("play", seed="a")).ephemeral
    await player.command("admin settings", private_boards=True)
    assert (await player.command("play", seed="b")).ephemeral
    assert not (await player.command("play", seed="c", private=False)).ephemeral


async def test_a_ping_that_would_reach_nobody_or_everybody_is_refused(arena):
    admin, role = arena.player(admin=True), arena.discord.add_role(arena.guild, "Quiet")
    await admin.command("admin settings", hour=23)
    await admin.command("admin channel")
    await arena.discord.deny(arena.channel, "mention_everyone")
    assert "would notify nobody" in (await admin.command("admin ping", role=role)).text
    assert (
        "members can leave" in (await admin.command("admin ping", role=arena.guild.everyone)).text
    )
    await arena.discord.change_role(arena.guild, role, mentionable=True)
    assert f"Pinged role: <@&{role.id}>" in (await admin.command("admin ping", role=role)).text
    await arena.discord.change_role(arena.guild, role, mentionable=False)
    assert "would notify nobody" in (await admin.command("admin status")).text
    await arena.discord.delete_role(arena.guild, role)
    await eventually(lambda: arena.query("SELECT 1 FROM servers WHERE ping_role_id IS NULL"))


async def test_status_names_a_stuck_post_though_another_has_gone_out(arenas):
    admin, cups = arenas.player(admin=True), arenas.discord.add_channel(arenas.guild, "cups")
    await arenas.player(cups, admin=True).command("competition create", name="*Cup*", length="1h")
    await arenas.discord.deny(cups, "send_messages")
    await arenas.wait(2 * HOUR)
    await admin.command("admin channel")
    await arenas.tick()
    assert len(posts(arenas.channel)) == 1
    status = (await admin.command("admin status")).text
    assert f"I need Send Messages and Attach Files in <#{cups.id}>." in status
    assert r"Stuck, and still being tried: the result of \*Cup\*" in status
    assert "No post has failed" not in status


async def test_status_names_posts_that_were_never_sent_for_a_week(arenas):
    admin = arenas.player(admin=True)
    await admin.command("admin settings", hour=14)
    await admin.command("admin channel")
    await arenas.tick()
    await arenas.stop()
    arenas.clock.now += DAY
    await arenas.start()
    await arenas.discord.deny(arenas.channel, "view_channel")
    await arenas.wait(DAY)
    await arenas.discord.allow(arenas.channel, "view_channel")
    status = (await admin.command("admin status")).text
    assert "offline when it was due.\n- Never sent: the daily post of 1 Mar" in status
    assert f"in <#{arenas.channel.id}>.\n- Never sent: the daily post of 2 Mar" in status
    await admin.command("admin stop")
    arenas.clock.now += WEEK
    await arenas.tick()
    assert "No post has failed" in (await admin.command("admin status")).text
    assert not posts(arenas.channel)


async def test_status_names_a_post_that_discord_does_not_answer(arena):
    admin = arena.player(admin=True)
    arena.discord.faults.status = 503
    arena.discord.faults.next("server_error", 100, only="POST /channels")
    await admin.command("admin channel")
    await arena.tick()
    await arena.wait(CLAIM_SECONDS)
    status = (await admin.command("admin status")).text
    assert "did not answer.\n- Stuck, and still being tried: the daily post of 1 Mar" in status


async def test_hiding_and_undoing_shows_nothing_of_a_player_who_never_played_here(arenas):
    admin, user = arenas.player(admin=True), arenas.discord.add_user("Private")
    at_home = arenas.player(arenas.discord.dm_of(user), user=user)
    await at_home.command("daily", game="alternations")
    await at_home.play_out(3)
    await admin.command("admin hide", player=user)
    assert await admin.seat.autocomplete("admin void", player=user, result="") == []
    assert "once they play here" in (await admin.command("admin hide", player=user, undo=True)).text
    assert "Private" not in (await admin.command("leaderboard")).text
    await arenas.player(user=user).command("daily")
    assert "Private" in (await admin.command("leaderboard")).text


async def test_a_season_a_day_and_a_competition_are_exported(arenas):
    admin, player = arenas.player(admin=True), arenas.player(name="=1+1")
    card = await admin.command("competition create", name="Spring Cup")
    await player.press("Join and play", card)
    await player.play_out(3)
    await player.command("daily", game="interchange")
    await player.play_out(3)
    suggested = await admin.seat.autocomplete("admin export", table="")
    assert [name.split(":")[0] for name, _ in suggested] == ["Season", "Competition", "Day"]
    for typed in [*(part for pair in suggested for part in pair), "march", "spring cup"]:
        (row,) = rows_of(await admin.command("admin export", table=typed))
        assert (row["user_id"], row["name"]) == (str(player.user.id), "=1+1")
    default = await admin.command("admin export")
    assert default.ephemeral and default.attachments[0].filename == "season-2027-03.xlsx"

    elsewhere = arenas.discord.add_channel(arenas.discord.add_guild("Second server"), "general")
    refusal = await arenas.player(elsewhere, admin=True).command(
        "admin export", table=suggested[1][1]
    )
    assert "no table of this server" in refusal.text
