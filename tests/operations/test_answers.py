"""Interactions while Discord misbehaves."""

import asyncio

import pytest

from bot.chat.answering import messenger, reply
from bot.chat.answering.delivery import raced
from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.interactions import Callback
from tests.arena import boards
from tests.operations.seats import SEED, moves_on

PASSING_FAULTS = [
    "rate_limit",
    "server_error",
    "server_error_after",
    "reset_before",
    "reset_after",
    "slow",
    "slow_after",
]


@pytest.fixture
async def player(rough):
    seated = rough.player()
    await seated.command("play", seed=SEED)
    return seated


@pytest.fixture
def hurried(monkeypatch):
    """The deferral comes at once."""
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 0)
    monkeypatch.setattr(messenger, "SHORTEST_WAIT", 0.02)


@pytest.fixture
def hold_drawing(rough, monkeypatch):
    """Once called, no picture is drawn for an interaction until it has been acknowledged."""
    present, asked = rough.bot.presenter.present, rough.discord.interactions.by_token

    async def slowly(*arguments):
        await rough.discord.wait_until(lambda: next(reversed(asked.values())).callback)
        return await present(*arguments)

    return lambda: monkeypatch.setattr(rough.bot.presenter, "present", slowly)


async def stored_and_shown(arena, player):
    return (await player.game()).row.moves, [moves_on(board) for board in boards(arena.channel)]


@pytest.mark.parametrize("fault", PASSING_FAULTS)
async def test_a_press_and_a_command_each_play_once_and_leave_one_board(rough, player, fault):
    rough.discord.faults.delay = 0.1
    rough.discord.faults.next(fault, only="/callback")
    await player.press("Draw")
    assert await stored_and_shown(rough, player) == (1, [1])
    rough.discord.faults.next(fault, only="/callback")
    await player.command("move", moves="d")
    assert await stored_and_shown(rough, player) == (2, [2])
    assert len(rough.channel.messages) == 1
    assert rough.discord.faults.injected == {fault: 2}


@pytest.mark.parametrize("fault", ["slow", "rate_limit"])
async def test_a_deferral_overtakes_an_answer_that_is_held_up(rough, player, monkeypatch, fault):
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 600)
    monkeypatch.setattr(messenger, "raced", lambda whole, defer, _: raced(whole, defer, 0.1))
    faults = rough.discord.faults
    faults.delay = faults.retry_after = 600
    faults.next(fault, only="/callback")
    await player.press("Draw")
    faults.next(fault, only="/callback")
    await player.command("move", moves="d")
    assert await stored_and_shown(rough, player) == (2, [2])
    assert not player.last.ephemeral


async def test_two_server_errors_in_a_row_do_not_wait_for_the_third_try(rough, player):
    rough.discord.faults.next("server_error", 2, only="/callback")
    await player.press("Draw")
    assert player.answer.type == Callback.DEFERRED_UPDATE
    assert await stored_and_shown(rough, player) == (1, [1])


async def test_slow_drawing_is_acknowledged_first_and_shown_afterwards(
    rough, player, hurried, hold_drawing
):
    hold_drawing()
    await player.press("Draw")
    assert player.answer.type == Callback.DEFERRED_UPDATE
    await player.command("move", moves="d")
    assert player.answer.type == Callback.DEFERRED_MESSAGE
    assert await stored_and_shown(rough, player) == (2, [2])
    assert [message.ephemeral for message in rough.channel.messages] == [False]


@pytest.mark.parametrize("request_line", ["POST /webhooks", "PATCH /webhooks"])
@pytest.mark.parametrize("fault", ["server_error_after", "reset_before", "reset_after"])
async def test_a_late_public_answer_is_never_doubled(
    rough, player, hurried, hold_drawing, fault, request_line
):
    hold_drawing()
    rough.discord.faults.next(fault, only=request_line)
    await player.command("move", moves="d")
    assert await stored_and_shown(rough, player) == (1, [1])
    assert rough.discord.faults.injected == {fault: 1}


async def test_with_an_expired_token_the_bot_still_puts_its_board_right(rough, player):
    rough.discord.interactions.deadline = 0.2
    rough.discord.faults.next("expired_token")
    with pytest.raises(NoAnswer):
        await player.press("Draw")
    await player.seat.wait_for(lambda board: moves_on(board) == 1)
    assert await stored_and_shown(rough, player) == (1, [1])


async def test_a_private_press_whose_token_expired_is_not_played_again(rough):
    player = rough.player()
    await player.command("play", seed=SEED, private=True)
    rough.discord.faults.next("expired_token")
    lost = asyncio.create_task(player.seat.press(player.last, "Draw"))
    await rough.discord.wait_until(lambda: rough.errors("discord"))
    lost.cancel()
    assert "already moved on" in (await player.press("Draw")).text
    assert await stored_and_shown(rough, player) == (1, [1])


@pytest.mark.parametrize("deferred", [False, True])
async def test_a_board_deleted_under_a_press_is_posted_anew(
    rough, player, hold_drawing, deferred, request
):
    if deferred:
        request.getfixturevalue("hurried")
        hold_drawing()
    rough.discord.delete_message(player.last)
    await player.press("Draw")
    assert await stored_and_shown(rough, player) == (1, [1])
    assert (await player.game()).row.board_message == player.last.id


async def test_a_press_in_an_archived_thread_brings_a_new_board(rough):
    thread = rough.discord.add_thread(rough.channel, "thread")
    player = rough.player(thread)
    await player.command("play", seed=SEED)
    await rough.discord.archive(thread)
    await player.press("Draw")
    assert [moves_on(board) for board in boards(thread)] == [1]


@pytest.mark.parametrize("lost", [["attach_files"], ["attach_files", "view_channel"]])
async def test_without_its_permissions_the_game_goes_on_in_text(
    rough, player, hurried, hold_drawing, lost
):
    await rough.discord.deny(rough.channel, *lost)
    hold_drawing()
    assert "Attach Files" in (await player.press("Draw")).text
    assert moves_on(await player.command("move", moves="d")) == 2


async def test_where_discord_has_limited_uploads_the_game_goes_on_in_text(rough, player):
    rough.guild.uploads = False
    assert "Shown as text" in (await player.press("Draw")).text
    assert moves_on(await player.command("move", moves="d")) == 2


@pytest.mark.parametrize("retry_after", [None, 600])
async def test_an_old_board_that_may_not_be_edited_again_is_posted_anew(rough, player, retry_after):
    rough.discord.faults.old_edit_retry_after = retry_after
    old, rough.channel.old_edits_spent = player.last, True
    await rough.wait(7200)
    assert (await player.press("Draw")).id != old.id
    assert await stored_and_shown(rough, player) == (1, [1])


async def test_where_outside_apps_must_answer_privately_there_is_still_one_board(arena):
    guild = arena.discord.add_guild("No bot here", has_bot=False)
    guild.external_apps = False
    player = arena.player(channel := arena.discord.add_channel(guild, "general"))
    await player.command("play", seed=SEED)
    await player.press("Draw")
    await player.command("move", moves="d")
    assert [(moves_on(board), board.ephemeral) for board in boards(channel)] == [(2, True)]


async def test_a_board_that_automod_blocks_goes_on_in_private(rough, player, hurried, hold_drawing):
    rough.guild.blocked_words = ("move",)
    assert "AutoMod" in (await player.press("Draw")).text
    hold_drawing()
    await player.command("move", moves="d")
    assert [(moves_on(each), each.ephemeral) for each in rough.channel.messages] == [(2, True)]


async def test_a_slow_old_board_does_not_remove_the_new_one(rough, player):
    faults = rough.discord.faults
    faults.next("slow_after", only="/callback")
    await player.seat.command("board")
    await player.command("move", moves="d")
    assert await stored_and_shown(rough, player) == (1, [1])


async def test_a_press_made_while_the_gateway_is_down_is_played_after_the_resume(rough, player):
    await rough.discord.drop_gateway()
    await player.press("Draw")
    assert (rough.discord.gateway.identifies, rough.discord.gateway.resumes) == (1, 1)
    assert await stored_and_shown(rough, player) == (1, [1])


async def test_a_lost_session_is_started_again(rough, player):
    await rough.discord.drop_gateway(resumable=False)
    await rough.discord.wait_until_ready()
    assert moves_on(await player.press("Draw")) == 1
    assert rough.discord.gateway.identifies == 2


async def test_a_command_that_discord_has_already_failed_plays_nothing(rough, player):
    interactions = rough.discord.interactions
    interactions.deadline, usual = 0, interactions.deadline
    late = asyncio.create_task(player.seat.command("move", moves="d"))
    await asyncio.sleep(0)
    rough.clock.now += 10
    with pytest.raises(NoAnswer):
        await late
    await rough.discord.wait_until(lambda: rough.errors("late"))
    interactions.deadline = usual
    assert moves_on(await player.command("move", moves="d")) == 1


async def test_interactions_that_only_look_old_cost_one_deferral(rough, player):
    rough.discord.world.ids._clock = lambda: rough.clock.now - 600
    rough.clock.now += 700
    await player.press("Draw")
    assert player.answer.type == Callback.DEFERRED_UPDATE
    assert moves_on(await player.fill_in("Type", "d")) == 2
