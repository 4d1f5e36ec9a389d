import asyncio

from bot.services.calendar import MINUTE, WEEK
from tests.arena import labels
from tests.racing import Track, in_a_group, looks_only_on_ticks, players, rows_of
from tests.without_dailies import dailies_only_when_asked

__all__ = ["dailies_only_when_asked", "looks_only_on_ticks"]


async def test_the_card_is_edited_at_most_every_3_seconds_and_only_when_it_has_changed(arena):
    ann, bob, cat = players(arena, "Ann", "Bob", "Cat")
    track = await Track.running(ann, bob, cat)
    track.edits.clear()
    await ann.slip()
    await track.at(2.9)
    assert track.edits == []
    await bob.slip()
    await track.at(3)
    assert track.rows == ["🔹⬜⬜ Ann · 1 slip", "🔹⬜⬜ Bob · 1 slip", "🔹⬜⬜ Cat"]
    await cat.play_out(1, resign=False)
    await track.at(60)
    assert len(track.edits) == 1


async def test_a_press_that_waits_in_a_queue_counts_from_when_it_was_made(arena, monkeypatch):
    (ann,) = players(arena, "Ann")
    track = await Track.running(ann, puzzles=1, minutes=1)
    dispatch = arena.discord.gateway.dispatch

    def held_up(*event):
        arena.clock.now += 1.5
        dispatch(*event)

    await track.at(59.2)
    monkeypatch.setattr(arena.discord.gateway, "dispatch", held_up)
    await ann.play_out()
    await track.at(64)
    assert track.rows == ["🟩 1st Ann · 0:59.2"]


async def test_when_time_is_up_the_race_ends_as_it_stands(arena):
    ann, bob = players(arena, "Ann", "Bob")
    track = await Track.running(ann, bob, minutes=2)
    await track.at(15)
    await ann.play_out()
    await ann.press("Next puzzle")
    await track.at(2 * MINUTE)
    assert "Time is up" in (await bob.type_moves(await bob.solution())).content
    await track.at(2 * MINUTE + 3)
    assert track.rows == ["🟩⬜⬜ 1st Ann · 0:15.0", "⬜⬜⬜ Bob"]
    assert labels(track.card) == ["Solution 1", "Solution 2", "Solution 3", "Rematch"]
    await arena.bot.follower.tick()
    board = arena.discord.current(ann.last)
    assert "Time is up" in board.content and "**1st of 2** · 0:15.0" in board.content


async def test_a_player_who_finished_early_is_shown_the_end_on_their_own_board(arena):
    ann, bob = players(arena, "Ann", "Bob")
    track = await Track.running(ann, bob, puzzles=1)
    await ann.slip()
    await ann.play_out()
    assert "1st of 2 so far" in ann.last.content and labels(ann.last) == ["Standings"]
    await track.at(19.9)
    await bob.play_out()
    await arena.tick()
    await arena.bot.follower.tick()
    board = arena.discord.current(ann.last)
    assert "**2nd of 2** · 0:20.0" in board.content and "Rematch" in labels(board)


async def test_the_countdown_says_when_and_gives_no_puzzle_away(arena):
    ann, bob = players(arena, "Ann", "Bob")
    track = await Track.open(ann)
    assert "Only Ann can start" in (await bob.press("Start", track.card)).content
    await ann.press("Start", track.card)
    await ann.press("Start", track.card)
    start = f"<t:{int(arena.clock.now) + 10}:R>"
    await arena.wait(9)
    assert f"The race starts {start}" in track.card.content
    assert start in (await bob.press("Join", track.card)).content
    assert "no game yet" in (await ann.command("board")).content
    await arena.wait(1)
    for racer in (ann, bob):
        assert sum(bool(each.attachments) for each in racer.seat.messages()) == 1
        assert not any("Get ready" in each.content for each in racer.seat.messages())


async def test_a_lobby_that_nobody_starts_closes_after_ten_minutes(arena):
    ann, bob = in_a_group(arena, "Ann", "Bob")
    track = await Track.open(ann, bob)
    await arena.wait(10 * MINUTE - 4)
    assert labels(track.card) == ["Join", "Leave", "Start"]
    lobby = track.card
    await arena.wait(4)
    assert "This race never started." in track.card.content
    assert arena.discord.current(bob.last).content == "This race never started."
    await arena.wait(WEEK)
    for button in ("Join", "Start"):
        assert "This race never started." in (await ann.press(button, lobby)).content


async def test_when_the_host_leaves_the_next_to_have_joined_is_host_for_good(arena):
    ann, bob, cat = players(arena, "Ann", "Bob", "Cat")
    track = await Track.open(ann, cat, bob)
    await ann.press("Leave", track.card)
    await ann.press("Join", track.card)
    await arena.wait(3)
    assert "**Cat** presses Start" in track.card.content
    assert "Only Cat can start" in (await ann.press("Start", track.card)).content
    await track.start(cat, bob)
    assert track.rows == ["🔹⬜⬜ Cat", "🔹⬜⬜ Bob", "🔹⬜⬜ Ann"]


async def test_a_rematch_is_one_new_lobby_with_the_same_terms_that_the_last_host_may_start(arena):
    thread = arena.discord.add_thread(arena.channel, "races")
    ann, bob = players(arena, "Ann", "Bob", channel=thread)
    track = await Track.running(
        ann, bob, puzzles=1, minutes=5, game="interchange", difficulty="hard"
    )
    await ann.play_out()
    await bob.resign()
    await arena.wait(3)
    rematch = Track(arena, await bob.press("Rematch", track.card))
    assert (await ann.press("Rematch", track.card)).ephemeral
    await arena.wait(3)
    assert "1 puzzle · 5 min\n-# Interchange · hard" in rematch.card.content
    assert "**Joined (2):** Bob, Ann\n**Bob** or **Ann** presses Start" in rematch.card.content
    await ann.press("Leave", rematch.card)
    await rematch.start(ann)
    assert rematch.rows == ["🔹 Bob", "🔹 Ann"]


async def test_after_a_restart_in_a_group_chat_a_private_press_posts_the_card_again(arena):
    ann, bob = in_a_group(arena, "Ann", "Bob")
    track = await Track.running(ann, bob, puzzles=1)
    await arena.restart()
    await track.at(30)
    await ann.play_out()
    card = await ann.press("Standings")
    assert not card.ephemeral and rows_of(card) == ["🟩 1st Ann · 0:30.0", "🔹 Bob"]
    await bob.resign()
    await track.at(33)
    assert "**Ann** wins" in arena.discord.current(card).content
    assert (await bob.press("Standings")).ephemeral
    assert "Open to anyone until the end" in track.card.content
    await bob.press("Play", track.card)
    assert "**Ann** wins" in track.card.content


async def test_what_a_restart_leaves_behind_says_what_to_press_and_that_mends_it(arena):
    ann, bob = in_a_group(arena, "Ann", "Bob")
    track = await Track.open(ann, bob, puzzles=1)
    ready = await ann.press("Start", track.card)
    await arena.wait(3)
    await arena.restart()
    await arena.wait(3 * MINUTE)
    assert "press **Join**/**Play** on the race's card" in arena.discord.current(ready).content
    assert "**Join**/**Play** brings it up to date" in track.card.content
    assert "Race · " in (await ann.press("Join", track.card)).content
    await arena.wait(3)
    assert track.rows == ["🔹 Ann", "🔹 Bob"]


async def test_between_a_races_puzzles_every_way_leads_to_the_next_one(arena):
    (ann,) = players(arena, "Ann")
    await Track.running(ann, puzzles=3)
    await ann.play_out()
    assert "puzzle 2 of 3" in (await ann.command("move", moves="1f")).content
    assert (await ann.game()).version == 0
    await ann.resign()
    assert labels(await ann.command("hint")) == ["Next puzzle"]
    assert "puzzle 3 of 3" in (await ann.press("Next puzzle")).content
    await ann.resign()
    assert "/puzzle starts another" in (await ann.command("move", moves="1f")).content


async def test_a_deleted_card_or_a_blocked_name_does_not_stop_a_race(arena):
    arena.expect_faults = True
    arena.guild.blocked_words = ("rude",)
    ann, rude = players(arena, "Ann", "Rude")
    track = await Track.running(ann, rude, puzzles=1)
    await track.at(3)
    assert "AutoMod" in track.card.content and labels(track.card) == ["Play"]
    arena.discord.delete_message(track.card)
    await ann.play_out()
    await rude.resign()
    for seconds in (6, 9, 12):
        await track.at(seconds)
    assert [each.code for each in arena.discord.refusals] == [200000, 10008]
    assert "**Ann** wins" in (await rude.press("Standings")).content


async def test_an_admin_can_keep_races_to_those_who_manage_the_server(arena):
    admin, member = arena.player(admin=True), arena.player()
    status = await admin.command("admin settings", members_race=False)
    assert "Races: started by **managers only**" in status.content
    assert "only those who manage it" in (await member.command("race")).content
    track = await Track.running(admin, member, puzzles=1)
    await admin.resign()
    await member.resign()
    await arena.wait(3)
    assert "only those who manage it" in (await member.press("Rematch", track.card)).content


async def test_a_race_is_refused_where_only_its_host_would_see_it(arena):
    guild = arena.discord.add_guild("Without the bot", has_bot=False)
    guild.external_apps = False
    host = arena.player(arena.discord.add_channel(guild, "general"))
    assert "Only you would see the race" in (await host.command("race")).content


async def test_stats_give_wins_against_others_and_a_best_time(arena):
    ann, bob = players(arena, "Ann", "Bob")
    for guests, seconds in (([bob], 50), ([], 31.4)):
        track = await Track.running(ann, *guests, puzzles=1)
        await track.at(seconds)
        await ann.play_out()
        for guest in guests:
            await guest.play_out(1)
    await arena.wait(3)
    line = "🏁 Races: won 1 of 2 · best time 0:31.4 for 1 puzzle"
    assert line in (await ann.command("stats")).content
    assert "🏁 Races: won 0 of 1\n" in (await bob.command("stats")).content + "\n"


async def test_puzzles_are_made_while_people_join_and_the_race_starts_when_they_are_there(
    arena, monkeypatch
):
    ann, bob = players(arena, "Ann", "Bob")
    dealer, asked, make = arena.services.dealer, asyncio.Queue(), arena.services.dealer.make

    async def when_allowed(*kind):
        asked.put_nowait(allowed := asyncio.Event())
        await asyncio.wait_for(allowed.wait(), 10)
        await make(*kind)

    monkeypatch.setattr(dealer, "make", when_allowed)
    track = Track(arena, await ann.command("race", puzzles=2))
    assert "Making puzzles: 0 of 2" in track.card.content
    (await asyncio.wait_for(asked.get(), 10)).set()
    second = await asyncio.wait_for(asked.get(), 10)
    await bob.press("Join", track.card)
    assert "You're in" in (await ann.press("Start", track.card)).content
    arena.clock.now += 3
    await arena.bot.races.of(await arena.services.races.get(track.race_id))._look()
    assert "as soon as its puzzles are made\n🧩 Making puzzles: 1 of 2" in track.card.content
    assert labels(track.card) == ["Join", "Leave"]
    second.set()
    await arena.tick()
    await arena.wait(10)
    assert track.rows == ["🔹⬜ Ann", "🔹⬜ Bob"]
    assert all("puzzle 1 of 2" in arena.discord.current(each.last).content for each in (ann, bob))
