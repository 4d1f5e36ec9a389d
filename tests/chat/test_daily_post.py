import pytest
from discord import ButtonStyle

from bot.services.calendar import DAY, HOUR, MINUTE
from bot.services.errors import Unavailable
from bot.services.posting.outbox import DAILY_CHECK_SECONDS, OLD_EDIT_GAP_SECONDS
from tests.arena import Arena, Clock, labels, posts


async def start_posting(arena, **settings):
    admin = arena.player(admin=True)
    if settings:
        await admin.command("admin settings", **settings)
    await admin.command("admin channel")
    await arena.tick()
    return admin


async def finish(arena, game="alternations", moves=None, name=None):
    player = arena.player(name=name)
    await player.command("daily", game=game)
    await player.play_out(moves)
    return player


def latest(arena):
    return posts(arena.channel)[-1]


async def test_the_post_follows_the_day_and_gives_nothing_away(arenas):
    await start_posting(arenas)
    (start,) = latest(arenas).attachments
    assert latest(arenas).text.count("First place is still open") == 1
    await finish(arenas, name="Winner")
    await finish(arenas, moves=3, name="Loser")
    await arenas.restart()
    await arenas.wait(DAILY_CHECK_SECONDS)
    (post,) = posts(arenas.channel)
    assert "**Whole deals** · 2 played, 1 won" in post.text
    assert "Season points: 1st **Winner** " in post.text
    assert post.edits == 1 and post.attachments[0].data == start.data
    assert not any("best" in label.lower() for label in labels(post))


async def test_edits_are_few_and_none_is_made_for_nothing(arena):
    await start_posting(arena)
    await arena.wait(2 * HOUR)
    assert latest(arena).edits == 0
    for _ in range(4):
        await finish(arena, moves=1)
        await arena.wait(DAILY_CHECK_SECONDS)
    assert latest(arena).edits == 1
    await arena.wait(OLD_EDIT_GAP_SECONDS)
    assert latest(arena).edits == 2 and "4 played" in latest(arena).text


async def test_an_edit_that_discord_rations_is_made_later(arena):
    await start_posting(arena)
    await arena.wait(2 * HOUR)
    arena.channel.old_edits_spent = True
    await finish(arena, moves=1)
    for _ in range(3):
        await arena.wait(DAILY_CHECK_SECONDS)
    assert arena.discord.refusals.pop().code == 30046
    arena.channel.old_edits_spent = False
    await arena.wait(OLD_EDIT_GAP_SECONDS)
    assert "1 played" in latest(arena).text


async def test_a_deleted_post_is_neither_edited_again_nor_sent_again(arena):
    await start_posting(arena)
    arena.discord.delete_message(latest(arena))
    for _ in range(2):
        await finish(arena, moves=1)
        await arena.wait(2 * HOUR)
    assert arena.discord.refusals.pop().code == 10008
    assert not posts(arena.channel)


async def test_an_old_post_says_that_its_day_is_over_and_that_play_opens_todays(arena):
    await start_posting(arena)
    as_sent = latest(arena)
    player = await finish(arena, moves=3)
    await arena.wait_until("2027-03-02T01:00Z")
    old, new = posts(arena.channel)
    assert "This day is over" in old.text and "1 played" in old.text
    assert "This day is over" not in new.text
    assert "Player 2" in (await player.press("Table", old)).text
    assert "puzzle #2" in (await player.press("Play today's puzzle", old)).text
    assert "from an earlier day" in (await player.press("Play Interchange", as_sent)).text
    await arena.wait(DAY)
    assert str(old.id) not in repr(await arena.query("SELECT * FROM live_messages"))


async def test_yesterdays_best_game_is_replayed_to_its_asker_alone(arena):
    admin = await start_posting(arena)
    await finish(arena, moves=2, name="Second")
    best = await finish(arena, moves=8, name="*Best*")
    await arena.wait(DAY)
    viewer = arena.player()
    assert r"Furthest in Alternations #1: \*Best\*" in latest(arena).text
    await viewer.press("Table", latest(arena))
    post = await viewer.press("Day before")
    replay = await viewer.press("Replay the best game", post)
    assert replay.ephemeral and replay.attachments[0].data.startswith(b"GIF")
    assert r"The best game of Daily #1, by \*Best\*" in replay.text
    assert "Move 1 of 8" in (await viewer.press("Move by move")).text
    assert "Move 2 of 8" in (await viewer.press("Next")).text
    await viewer.press("Practise")
    assert (await viewer.game()).row.assisted

    await admin.command("admin hide", player=best.user)
    await viewer.command("settings", display="text")
    assert "by Second**\nMove 1 of 2" in (await viewer.press("Replay the best game", post)).text


async def test_the_post_keeps_the_servers_hour_over_a_change_of_its_clocks(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at("2027-03-13T12:00Z")) as arena:
        admin = await start_posting(arena, hour=9, zone="America/New_York")
        assert f"next one comes <t:{int(arena.clock.now) + 2 * HOUR}:R>" in admin.last.text
        for days, moment in enumerate(["2027-03-13T13:59Z", "2027-03-14T12:59Z"]):
            await arena.wait_until(moment)
            assert len(posts(arena.channel)) == days
            await arena.wait(MINUTE)
            assert len(posts(arena.channel)) == days + 1


async def test_a_new_hour_moves_a_post_that_is_not_out_and_repeats_none(arenas):
    admin = await start_posting(arenas, hour=20)
    await admin.command("admin stop")
    await admin.command("admin channel")
    await arenas.tick()
    assert not posts(arenas.channel)
    await admin.command("admin settings", hour="Earliest")
    await arenas.tick()
    assert len(posts(arenas.channel)) == 1
    await admin.command("admin settings", hour=14)
    await admin.command("admin stop")
    await admin.command("admin channel")
    await arenas.wait_until("2027-03-02T13:59Z")
    assert len(posts(arenas.channel)) == 1


async def test_each_new_post_pings_the_role_once_until_that_is_turned_off(arena):
    arena.expect_pings = True
    role = arena.discord.add_role(arena.guild, "Solitaire", mentionable=True)
    admin = await start_posting(arena)
    await admin.command("admin ping", role=role)
    await finish(arena, moves=1, name="@everyone")
    await arena.wait(DAY)
    await admin.command("admin ping", off=True)
    await arena.wait(DAY)
    assert [post.pings for post in posts(arena.channel)] == [set(), {role.id}, set()]


async def test_without_attach_files_the_puzzle_is_in_words(arena):
    await start_posting(arena)
    for game in ("interchange", "alternations", "interchange"):
        await finish(arena, game, moves=1, name=game[0])
    await arena.discord.deny(arena.channel, "attach_files")
    await arena.wait(DAY)
    post = latest(arena)
    assert "Server streak: 1 day" in post.text and "-# Furthest in Interchange #1: i" in post.text
    board = await arena.player().press("Play the puzzle", post)
    columns = [line for line in board.text.splitlines() if line.startswith("Column ")]
    assert len(columns) == 7 and set(columns) < set(post.text.splitlines())
    assert not post.attachments and "Attach Files" in post.text


async def test_a_name_that_automod_blocks_costs_only_the_text(arena):
    await start_posting(arena)
    await finish(arena, moves=1, name="Rude")
    arena.guild.blocked_words, arena.expect_faults = ("rude",), True
    await arena.wait(DAY)
    assert "AutoMod" in latest(arena).text and "Play Interchange" in labels(latest(arena))
    refused = len(arena.discord.refusals)
    await arena.wait(2 * HOUR)
    assert len(arena.discord.refusals) == refused


async def test_the_puzzle_leads_the_post_and_its_best_solve_can_be_replayed(arena):
    await start_posting(arena)
    solver = await finish(arena, "puzzle", name="Solver")
    await finish(arena, "puzzle", moves=1)
    await arena.wait(DAILY_CHECK_SECONDS)
    post = latest(arena)
    assert post.text.splitlines()[2] == "-# **Puzzle** · 2 played, 1 solved"
    assert "Replay the best game" not in labels(await solver.press("Table", post))
    await arena.wait(DAY)
    await solver.press("Table", latest(arena))
    await solver.press("Day before")
    replay = await solver.press("Replay the best game")
    assert "The best game of Daily puzzle #1, by Solver" in replay.text
    assert "Move 1 of" in (await solver.press("Move by move")).text


async def test_the_post_shows_the_puzzle_with_its_rule_and_one_main_button(arena):
    rules = {
        "Alternations": "alternate colours; an empty column takes any card.",
        "Interchange": "same suit; an empty column takes Kings only.",
    }
    await start_posting(arena)
    for _ in range(2):
        post, player = latest(arena), arena.player()
        deals = ["Play Alternations", "Play Interchange"]
        assert labels(post) == ["Play the puzzle", "New here? Learn", *deals, "Table"]
        assert [each.style == ButtonStyle.primary.value for each in post.buttons] == [1, 0, 0, 0, 0]
        board = await player.press("Play the puzzle", post)
        assert post.attachments[0].description == board.attachments[0].description
        game = (await player.game()).view.rules.title
        assert (
            f"{game} puzzle:** send every card home. Build down by {rules.pop(game)}" in post.text
        )
        await player.play_out()
        await arena.wait(DAY)


async def test_learn_opens_a_private_lesson_and_spends_no_try(arena):
    await start_posting(arena)
    player = arena.player()
    assert (await player.press("New here? Learn", latest(arena))).ephemeral
    assert await arena.query("SELECT kind FROM games") == [{"kind": "lesson"}]


async def test_a_post_whose_puzzle_is_not_ready_goes_out_and_gets_its_picture_later(
    arena, monkeypatch
):
    async def no_worker(*_):
        raise Unavailable("No worker can start")

    with monkeypatch.context() as broken:
        broken.setattr(arena.services.dealer, "make", no_worker)
        await arena.wait(3 * DAY)
        await start_posting(arena)
    assert not latest(arena).attachments and "Play the puzzle" in labels(latest(arena))
    await arena.wait(DAILY_CHECK_SECONDS)
    (post,) = posts(arena.channel)
    assert post.attachments[0].filename == "puzzle.png"


async def test_a_dailys_ending_says_how_far_the_next_medal_is_and_when_one_is_new(arena):
    player, said = arena.player(), []
    for game in ("puzzle", "alternations", None, "puzzle", "alternations", "interchange"):
        if game is None:
            await arena.wait(DAY)
            continue
        await player.command("daily", game=game)
        await player.play_out()
        said += [line for line in player.last.text.splitlines() if "medal" in line]
    assert said == [
        "🎯 Bronze medal in 1,100 more points",
        "🎯 Bronze medal in 700 more points",
        "🎯 Bronze medal in 300 more points",
        "🥉 **New medal for March: Bronze!** · Silver medal in 2,900 more points",
        "🥉 Your medal: **Bronze** · Silver medal in 2,900 more points",
    ]


async def test_the_buttons_of_earlier_posts_still_work(arena):
    await start_posting(arena)
    player = await finish(arena, "puzzle")
    await arena.wait(DAY)
    answers = {
        "ranks": "Today",
        "season:2027-03": "March 2027 season",
        "day:2027-03-01": "Daily puzzle #1",
        "best-game:2027-03-01": "The best game of",
        "daily": "Daily #2",
    }
    for custom_id, words in answers.items():
        assert words in (await player.press_id(custom_id, latest(arena))).text


async def test_the_post_names_the_puzzles_leader_with_their_squares(arenas):
    admin, slipping = await start_posting(arenas), arenas.player(name="*Bo*")
    await finish(arenas, "puzzle", moves=1, name="Cy")
    await slipping.command("daily", game="puzzle")
    await slipping.slip()
    _, par = await slipping.play_out()
    await admin.command("admin hide", player=(await finish(arenas, "puzzle", name="Hid")).user)
    await arenas.wait(DAILY_CHECK_SECONDS)
    assert latest(arenas).text.splitlines()[3] == rf"-# **\*Bo\*** ❌{'🟩' * par}"
    assert "Hid" not in latest(arenas).text and "Whole deals" not in latest(arenas).text


@pytest.mark.parametrize(("moves", "crowned"), [(2, False), (None, True)])
async def test_a_crown_goes_only_to_a_win(arena, moves, crowned):
    await start_posting(arena)
    assert ("🏅" in (await finish(arena, "puzzle", moves)).last.text) == crowned
    await arena.wait(DAY)
    assert ("👑" in latest(arena).text) == crowned


async def test_a_post_is_closed_as_its_day_ends_and_after_a_long_outage(arena):
    await start_posting(arena)
    await arena.wait_until("2027-03-01T23:30Z")
    await finish(arena, moves=1)
    await arena.wait(DAILY_CHECK_SECONDS)
    await arena.wait_until("2027-03-02T00:00Z")
    assert "This day is over" in latest(arena).text
    await arena.wait(HOUR)
    await arena.stop()
    arena.clock.now += 35 * DAY
    await arena.start()
    dailies = [post for post in posts(arena.channel) if post.text.startswith("## Daily")]
    assert ["One try each" in post.text for post in dailies] == [False, False, True]
    await arena.tick()
    assert len(await arena.query("SELECT 1 FROM live_messages")) == 1


async def test_after_an_outage_the_last_edit_waits_for_the_games_that_were_left_open(arena):
    player = await start_posting(arena)
    await player.command("daily", game="alternations")
    await player.play_out(3, resign=False)
    arena.clock.now += DAY
    assert not await arena.services.outbox.due_edits()
    await arena.tick()
    assert "**Whole deals** · 1 played" in posts(arena.channel)[0].text
