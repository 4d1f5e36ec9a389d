"""Leaderboards, shares, seasons and stats, through the real client."""

from bot.chat.posts.dailies import season_post
from bot.render.looks import Look
from bot.services.calendar import DAY
from bot.storage.games import mark_assisted
from bot.storage.posts import Post, PostKind
from tests.arena import Arena, Clock, labels, posts
from tests.render.reading import read

WIN = None


async def play_daily(player, moves=None, game="alternations"):
    await player.command("daily", game=game)
    return await player.play_out(moves)


async def test_a_public_leaderboard_says_you_to_nobody_and_only_its_asker_turns_it(arena):
    asker, reader = arena.player(), arena.player()
    await play_daily(asker)
    public = await asker.command("leaderboard")
    for message in (public, await reader.command("leaderboard")):
        assert not message.ephemeral
        assert "you" not in message.text.lower()
    assert "Player 1 (you)" in (await asker.press("My place", public)).text
    assert "You have no finished daily" in (await reader.press("My place", public)).text
    assert (await reader.press("Week", public)).ephemeral
    assert "**Today**" in arena.discord.current(public).text
    turned = await asker.press("Week", public)
    assert (turned.id, "you" in turned.text.lower()) == (public.id, False)
    assert "**This week**" in turned.text


async def test_a_player_from_a_dm_gets_no_table_button_and_is_told_how_to_join(arena):
    in_server = arena.player()
    in_dm = arena.player(arena.discord.dm_of(in_server.user), user=in_server.user)
    await play_daily(in_dm)
    assert "1st of 1 worldwide so far" in in_dm.last.text
    assert not {"Table", "Share result"} & set(labels(in_dm.last))
    assert "My place" not in labels(await in_dm.command("leaderboard"))
    assert "My place" not in labels(await in_dm.press("Week"))
    assert "**March 2027 season** · 400 points · 31 days" in (await in_dm.command("season")).text
    assert "Use `/daily` in this server" in (await in_server.command("season")).text
    await in_server.command("daily")
    assert "You are **1st**." in (await in_server.command("season")).text


async def test_each_last_board_names_a_daily_that_is_left_and_a_puzzle_offers_practice(arena):
    player = arena.player()
    await player.command("daily")
    for label, title in (("Play the puzzle", "puzzle #1"), ("Play Interchange", "#1 · Inter")):
        await player.play_out()
        ended = player.last
        assert title in (await player.press(label)).text
    await player.play_out()
    assert labels(player.last) == ["Table", "Share result"]
    assert "Hint" in labels(await player.press("Next puzzle", ended))


async def test_a_hidden_player_is_told_why_their_place_is_not_the_servers(arena):
    player = arena.player(admin=True)
    await player.command("admin hide", player=player.user)
    await play_daily(player)
    assert "An admin has left you off" in player.last.text


async def test_an_old_posts_season_button_shows_a_month_that_nobody_played(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at("2027-03-31T12:00Z")) as arena:
        player = arena.player(admin=True)
        await player.command("admin channel")
        await arena.tick()
        await arena.wait(DAY)
        await player.press("Table", posts(arena.channel)[0])
        empty = await player.press("Season")
        assert "**March 2027 season** · final\nNobody is on this board" in empty.text
        assert labels(empty) == ["Scoring", "April 2027"]


async def test_a_best_run_counts_only_up_to_its_first_assisted_puzzle(arena):
    player = arena.player()
    for number in range(3):
        await player.command("puzzle", run=True)
        if number == 1:
            async with arena.services.context.database.transaction() as db:
                await mark_assisted(db, player.user.id, (await player.game()).row.deal_code)
        await player.play_out()
    assert "solved 3 of 3" in (await player.command("stats")).text
    assert "best run 1" in player.last.text


async def test_an_old_posts_play_button_says_that_it_opens_todays_daily(arena):
    player = arena.player(admin=True)
    await player.command("admin channel")
    await arena.tick()
    (old,) = posts(arena.channel)
    await arena.wait(DAY)
    _, new = posts(arena.channel)
    board = await player.press("Play Interchange", old)
    assert "Daily #2" in board.text
    assert "from an earlier day" in board.text
    assert "earlier day" not in (await player.press("Play Interchange", new)).text


async def test_a_result_is_shared_once_a_channel_with_the_streak_of_its_own_day(arena):
    player, endings = arena.player(), []
    for _ in range(3):
        await play_daily(player, 30)
        endings.append(player.last)
        await arena.wait(DAY)
    assert "2-day streak" in (await player.press("Share result", endings[1])).text
    again = await player.press("Share result", endings[1])
    assert again.ephemeral
    assert "already shared" in again.text
    await play_daily(player, 30)
    await player.press("Share result")
    elsewhere = arena.player(arena.discord.add_channel(arena.guild, "games"), user=player.user)
    await elsewhere.command("daily", game="alternations")
    assert "4-day streak" in (await elsewhere.press("Share result")).text


async def test_a_days_table_is_paged_and_names_keep_their_lines_in_order(arena):
    names = ["سارة", "山田　太郎", "🩷", *(f"Player {number}" for number in range(9))]
    for number, name in enumerate(names):
        player = arena.player(name=name)
        await play_daily(player, 120 - 10 * number)
    first = await player.press("Table")
    assert "**1st** \u200e\u2068سارة\u2069\u200e · " in first.text
    assert "**2nd** 山田　太郎 · " in first.text
    assert "**3rd** 🩷 · " in first.text
    assert "Player 8 (you)" in first.text
    assert "Player 7" not in first.text
    second = await player.press("Next")
    assert (second.id, "Player 7" in second.text) == (first.id, True)
    assert "Page 2 of 2" in second.text
    assert "Nobody is on this board" in (await player.press("Interchange")).text


async def test_stats_mark_an_assisted_best_and_say_that_streaks_count_dailies(arena):
    player = arena.player()
    await player.command("play", game="alternations", difficulty="easy")
    await player.command("hint")
    _, moves = await player.play_out()
    stats = (await player.command("stats")).text
    assert f"won 1 of 1, best {moves} moves (assisted)" in stats
    assert "daily winning streak 0" in stats
    await player.command("play", game="alternations", difficulty="easy")
    await player.play_out()
    assert (await player.command("stats")).text.endswith(f"won 2 of 2, best {moves} moves")


async def test_a_season_is_paged_before_and_after_its_end_and_its_podium_has_names(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at("2027-03-31T12:00Z")) as arena:
        await arena.player(admin=True).command("admin channel")
        names = ["Дмитрий", "さくら", "Ann", "Bo", "Cy", "Di", "Ed"]
        users = [arena.discord.add_user(name, username=f"user{n}") for n, name in enumerate(names)]
        players = [arena.player(user=user) for user in users]
        for player, moves in zip(players, (WIN, 120, 90, 90, 60, 40, 20), strict=True):
            await play_daily(player, moves)
        assert "You are **7th**" in (await player.command("season")).text
        assert "**6th** Di" not in player.last.text
        assert "**6th** Di" in (await player.press("Next")).text
        await arena.wait(DAY)
        (end,) = (post for post in posts(arena.channel) if "season is over" in post.text)
        assert "1st Дмитрий, 2nd さくら, 3rd Ann, 3rd Bo." in end.attachments[0].description
        assert "final · Page 1 of 2" in (await player.press("Full table", end)).text
        assert "**6th** Di" in (await player.press("Next")).text
        march = Post(PostKind.SEASON, "2027-03", arena.guild.id, 0, 0, 0)
        drawn = read((await season_post(arena.services, march)).picture.draw, Look()).words()
        assert {"Дмитрий", "user1", "Ann", "Bo"} <= set(drawn)
