"""Duels, through the real client."""

import asyncio

import pytest

from bot.services.calendar import DAY, HOUR
from tests.arena import labels, posts
from tests.without_dailies import dailies_only_when_asked

__all__ = ["dailies_only_when_asked"]


def pings(channel):
    return [user_id for message in channel.messages for user_id in message.pings]


async def begun_duel(arena):
    host, guest = arena.player(admin=True), arena.player()
    card = await host.command("duel")
    await arena.wait(HOUR)
    await guest.press("Accept", card)
    return host, guest, arena.discord.current(card)


async def test_only_the_invited_may_answer_a_duel(arena):
    host, guest, other = (arena.player() for _ in range(3))
    assert "yourself" in (await host.command("duel", opponent=host.user)).text
    card = await host.command("duel", opponent=guest.user)
    assert "your own challenge" in (await host.press("Accept", card)).text
    assert "for someone else" in (await other.press("Accept", card)).text
    assert "Only the players named" in (await other.press("Decline", card)).text
    assert "Only the player who made" in (await guest.press("Withdraw", card)).text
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
    assert "No result" in posts(arenas.channel)[-1].text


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
    (result,) = posts(arena.discord.dm_of(guest.user))
    assert "It's a tie" in result.text

    await arena.player(arena.discord.dm_of(guest.user), user=guest.user).press("Rematch", result)
    await arena.tick()
    offer = posts(arena.discord.dm_of(host.user))[-1]
    assert "**Player 2** challenges **Player 1**" in offer.text
    assert labels(offer) == ["Accept", "Decline", "Stop these messages"]


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages", "a place in the thread"])
async def test_a_duel_where_the_bot_cannot_post_goes_by_direct_message(arena, lacking):
    discord, channel = arena.discord, arena.channel
    if "thread" in lacking:
        channel = discord.add_private_thread(channel, "club", bot_invited=False)
    else:
        await discord.deny(channel, lacking)
    host, guest = arena.player(channel), arena.player(channel)
    await guest.command("daily", game="alternations")
    card = await host.command("duel", opponent=guest.user)
    await arena.tick()
    await guest.press("Accept", card)
    await guest.play_out(2)
    await arena.tick()
    await arena.wait(DAY)
    (accepted,), (_card, result) = (posts(discord.dm_of(each.user)) for each in (host, guest))
    assert "has accepted" in accepted.text and "**Player 2** wins" in result.text
    assert "**Player 2** wins" in (await host.press("Refresh", discord.current(card))).text
    assert not await arena.query("SELECT * FROM posts")


async def test_a_private_thread_takes_posts_only_once_the_bot_is_in_it(arena):
    shut, joined = (
        arena.discord.add_private_thread(arena.channel, "club", bot_invited=invited)
        for invited in (False, True)
    )
    refusal = await arena.player(shut, admin=True).command("competition create", name="Cup")
    assert "not in this private thread" in refusal.text
    guest = arena.player(joined)
    await arena.player(joined).command("duel", opponent=guest.user)
    await arena.tick()
    assert pings(joined) == [guest.user.id]


async def test_a_rematch_in_a_channel_that_the_bot_has_lost_goes_by_direct_message(arena):
    host, guest, _card = await begun_duel(arena)
    await guest.play_out(2)
    await arena.wait(DAY)
    await arena.discord.deny(arena.channel, "view_channel")
    await host.press("Rematch", posts(arena.channel)[-1])
    await arena.tick()
    assert "challenges **Player 2**" in posts(arena.discord.dm_of(guest.user))[0].text


async def test_a_player_who_never_opened_a_duel_is_shown_its_result(arena):
    host, guest, _card = await begun_duel(arena)
    await guest.play_out(2)
    await arena.tick()
    await arena.wait(DAY)
    accepted, result = posts(arena.channel)
    for button, message in (("Play", accepted), ("My game", result)):
        answer = await host.press(button, message)
        assert "before you opened" in answer.text and "**Player 2** wins" in answer.text
        assert answer.ephemeral and labels(answer) == ["Rematch", "Play this deal", "Solution"]
    assert "before you opened" not in (await guest.press("My game", result)).text


async def test_a_duel_that_nobody_else_would_see_is_not_made(arena):
    guild = arena.discord.add_guild("No bot here", has_bot=False)
    host, stranger = arena.player(arena.discord.add_channel(guild, "general")), arena.player()
    guild.external_apps = False
    assert "Only you would see" in (await host.command("duel")).text
    assert await arena.services.duels.waiting_for(host.user.id) == []
    guild.external_apps = True
    assert not (await host.command("duel", opponent=stranger.user)).ephemeral
    await arena.tick()
    assert not arena.discord.dm_of(stranger.user).messages


async def test_each_step_of_a_duel_pings_whoever_waits_once_and_the_card_follows(arenas):
    host, guest, channel = arenas.player(), arenas.player(), arenas.channel
    card = await host.command("duel", opponent=guest.user, puzzle=True)
    assert labels(card) == ["Accept", "Decline", "Withdraw"]
    await arenas.restart()
    assert pings(channel) == [guest.user.id]
    assert "**Player 1** challenged <@" in posts(channel)[0].text
    assert labels(await guest.press("Open the duel", posts(channel)[0])) == ["Accept", "Decline"]
    await host.command("board")
    assert labels(await host.choose("Player 2 · Puzzle duel · Alternations")) == ["Withdraw"]
    await guest.command("board")
    await guest.press("Accept", await guest.choose("Player 1 · Puzzle duel · Alternations"))
    await arenas.tick()
    assert labels(arenas.discord.current(card)) == ["Play", "Refresh"]
    assert pings(channel) == [guest.user.id, host.user.id]

    await guest.slip()
    await guest.play_out()
    await host.press("Play", posts(channel)[-1])
    await host.play_out()
    await arenas.tick()
    await arenas.restart()
    assert pings(channel) == [guest.user.id, host.user.id, guest.user.id]
    result = posts(channel)[-1]
    assert "**Player 1** wins" in result.text
    assert "Player 2 · 1 solved · 1 slip" in result.text
    assert "fewest slips" in result.text
    assert labels(arenas.discord.current(card)) == ["Duel result"]
    await guest.press("Play this puzzle", result)
    assert (await guest.game()).row.puzzle


async def test_pings_can_be_turned_off_and_an_ended_invitation_loses_its_buttons(arena):
    host, guest = arena.player(), arena.player()
    for player in (host, guest):
        await player.command("settings", pings=False)
    declined = await host.command("duel", opponent=guest.user)
    await arena.tick()
    await guest.command("board")
    await guest.press("Decline", await guest.choose("Player 1 · Duel · Alternations"))
    expired, accepted = await host.command("duel"), await host.command("duel")
    await guest.press("Accept", accepted)
    await guest.play_out(1)
    await arena.wait(DAY)
    assert pings(arena.channel) == []
    assert "Player 1 made no move" in posts(arena.channel)[-1].text
    for card, fate in ((declined, "was declined"), (expired, "expired")):
        assert fate in arena.discord.current(card).text
        assert not arena.discord.current(card).buttons


async def test_a_rematch_reaches_the_channel_once_from_anywhere(arena):
    host, guest, card = await begun_duel(arena)
    await guest.play_out(2)
    await arena.wait(DAY)

    def offers():
        return [m for m in arena.channel.messages if "Accept" in labels(m) and not m.ephemeral]

    away = arena.player(arena.discord.dm_of(guest.user), user=guest.user)
    await away.command("board")
    result = await away.press("Duel result")
    for _ in range(2):
        assert f"<#{arena.channel.id}>" in (await away.press("Rematch", result)).text
        await arena.tick()
    (offer,) = offers()
    assert list(offer.pings) == [host.user.id]

    result = await host.press("Duel result", arena.discord.current(card))
    assert "Draw" in labels(await host.press("Rematch", result))
    await host.play_out(2)
    await arena.wait(DAY)
    latest = posts(arena.channel)[-1]
    assert "level at 1 to 1" in latest.text
    await asyncio.gather(host.press("Rematch", latest), host.press("Rematch", latest))
    await arena.tick()
    assert len(offers()) == 1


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
    await host.command("board")
    assert "Play" in labels(await host.choose("Player 2 · Duel · Alternations"))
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


@pytest.mark.parametrize("deleted_first", [True, False])
async def test_nobody_waits_for_a_rival_who_has_deleted_their_data(arena, deleted_first):
    host, guest, card = await begun_duel(arena)
    await host.press("Play", card)
    await guest.command("privacy delete")
    if deleted_first:
        await guest.press("Delete everything")
    await host.play_out(20)
    if not deleted_first:
        await guest.press("Delete everything")
    await arena.tick()
    assert "**Player 1** wins" in posts(arena.channel)[-1].text


async def test_repeated_challenges_ping_once(arena):
    host, guest = arena.player(), arena.player()
    for _ in range(3):
        card = await host.command("duel", opponent=guest.user)
        await arena.tick()
        await host.press("Withdraw", card)
    assert pings(arena.channel) == [guest.user.id]


async def test_board_tells_duels_under_way_apart_by_the_rival(arena):
    guest, hosts = arena.player(), [arena.player(name=name) for name in ("Ann", "*Bob*")]
    for host in hosts:
        await guest.press("Accept", await host.command("duel", opponent=guest.user))
    assert "Your rival is **\\*Bob\\***" in (await guest.command("board")).content
    ((name, _value),) = await guest.seat.autocomplete("board", game="ann")
    assert name.startswith("Ann · Duel · Alternations · 0 of 104 home, 0 moves")
    assert "Your rival is **Ann**" in (await guest.command("board", game=name)).text
    await guest.resign()
    await guest.command("board")
    (option,) = guest.seat.messages()[-1].selects[0].options
    assert option.label == "*Bob* · Duel · Alternations"


async def test_a_duel_on_a_puzzle_keeps_its_puzzle_secret_until_both_have_played(arena):
    host, guest = arena.player(), arena.player()
    assert "Puzzles are" in (await host.command("duel", game="unlimited", puzzle=True)).text
    card = await host.command("duel", game="interchange", puzzle=True)
    await guest.press("Accept", card)
    board = guest.seat.messages()[-1]
    assert board.ephemeral
    assert "Hint" not in labels(board)
    for _ in range(3):
        ended = await guest.slip()
    code = (await guest.game()).row.deal_code
    assert "when you have both finished" in ended.text
    assert labels(ended) == ["Duel result", "Lesson"]
    assert "slip" not in (await guest.press("Duel result")).text
    assert "secret" in (await guest.command("puzzle", code=code)).text
    await host.press("Play", arena.discord.current(card))
    assert (await host.game()).row.deal_code == code
    await host.play_out()
    assert "**Player 1** wins" in host.last.text
    result = await host.press("Duel result")
    assert "**Player 1** wins" in result.text
    assert "Player 2 · 0 solved · 0 sent home" in result.text
    assert "same puzzle" in (await host.press("Rematch")).text
    assert "Solution of puzzle" in (await host.press("Solution", result)).text
