"""Channel posts: exactly one, whatever goes wrong."""

import asyncio

import pytest

from bot.playground.stand_in.posts import NONCE_LIFETIME
from bot.services.calendar import DAY
from bot.services.posting.outbox import CLAIM_SECONDS, RETRY_AFTER_PROBLEM
from bot.storage.db.database import StorageError
from tests.arena import posts
from tests.operations.seats import eventually
from tests.operations.test_answers import PASSING_FAULTS

POSTING = "POST /channels"


async def owe_a_post(arena):
    await arena.services.admin.set_channel(arena.guild.id, arena.channel.id)
    await arena.tick()


async def posts_in_the_end(arena, channel):
    for _ in range(3):
        await arena.wait(RETRY_AFTER_PROBLEM)
    assert not await arena.query("SELECT * FROM posts")
    return len(posts(channel))


def crash_before_recording(arena):
    async def crash(*arguments):
        raise StorageError("the process is gone")

    arena.services.outbox.done = crash


@pytest.mark.parametrize("fault", PASSING_FAULTS)
async def test_a_post_goes_out_once_at_once_despite_a_fault(rough, fault):
    rough.discord.faults.next(fault, only=POSTING)
    await owe_a_post(rough)
    assert len(posts(rough.channel)) == 1
    assert await posts_in_the_end(rough, rough.channel) == 1
    assert rough.discord.faults.injected == {fault: 1}


@pytest.mark.parametrize(
    "fault", ["reset_before", "reset_after", "server_error", "server_error_after"]
)
async def test_a_post_goes_out_once_after_an_outage_longer_than_its_nonce(rough, fault):
    faults = rough.discord.faults
    faults.status = 503
    faults.next(fault, 100, only=POSTING)
    await owe_a_post(rough)
    assert rough.errors("post") == 1
    faults.clear()
    assert await posts_in_the_end(rough, rough.channel) == 1


@pytest.mark.parametrize("may_read", [True, False])
@pytest.mark.parametrize("down_for", [CLAIM_SECONDS, 10 * NONCE_LIFETIME])
async def test_a_crash_between_sending_and_recording_doubles_nothing(rough, may_read, down_for):
    if not may_read:
        await rough.discord.deny(rough.channel, "read_message_history")
    crash_before_recording(rough)
    await owe_a_post(rough)
    await rough.stop()
    rough.clock.now += down_for
    await rough.start()
    assert await posts_in_the_end(rough, rough.channel) == 1


async def test_a_crash_between_claiming_and_sending_loses_nothing(rough):
    async def crash(*arguments):
        raise StorageError("the process is gone")

    rough.bot.presenter.present = crash
    await owe_a_post(rough)
    assert not posts(rough.channel)
    await rough.restart()
    assert await posts_in_the_end(rough, rough.channel) == 1


async def test_a_post_that_is_being_sent_is_finished_before_the_bot_stops(arena):
    present, begun = arena.bot.presenter.present, asyncio.Event()

    async def slowly(*arguments):
        begun.set()
        await asyncio.sleep(0.2)
        return await present(*arguments)

    arena.bot.presenter.present = slowly
    await arena.services.admin.set_channel(arena.guild.id, arena.channel.id)
    arena.bot.scheduler.wake()
    await begun.wait()
    await arena.stop()
    assert len(posts(arena.channel)) == 1


async def test_a_duels_result_is_not_doubled_in_an_archived_thread_that_cannot_be_read(rough):
    thread = rough.discord.add_thread(rough.channel, "duels")
    host, guest = rough.player(thread), rough.player(thread)
    card = await host.command("duel")
    await guest.press("Accept", card)
    await host.press("Play", rough.discord.current(card))
    await rough.tick()
    (_acceptance,) = posts(thread)
    await rough.discord.deny(thread, "read_message_history")
    crash_before_recording(rough)
    for player in (host, guest):
        await player.resign()
    await rough.tick()
    assert len(posts(thread)) == 2
    await rough.discord.archive(thread)
    await rough.restart()
    assert await posts_in_the_end(rough, thread) == 2


@pytest.mark.parametrize("permission", ["view_channel", "send_messages"])
async def test_a_post_waits_for_a_lost_permission_without_knocking(rough, permission):
    await rough.discord.deny(rough.channel, permission)
    await owe_a_post(rough)
    await rough.wait(RETRY_AFTER_PROBLEM)
    assert not posts(rough.channel)
    assert not rough.discord.refusals
    await rough.discord.allow(rough.channel, permission)
    assert await posts_in_the_end(rough, rough.channel) == 1


async def test_a_deleted_channel_stops_no_other_servers_post(rough):
    other = rough.discord.add_channel(rough.discord.add_guild("Second server"), "general")
    await rough.discord.delete_channel(rough.channel)
    await rough.services.admin.set_channel(other.guild.id, other.id)
    await owe_a_post(rough)
    assert len(posts(other)) == 1
    (failure,) = (await rough.services.admin.setup(rough.guild.id)).failures
    assert failure.problem.cause == "channel_deleted"


async def test_where_discord_has_limited_uploads_the_podium_goes_out_in_text(rough):
    player = rough.player(name="Winner")
    await player.command("daily", game="interchange")
    await player.play_out(5)
    await rough.wait(DAY)
    rough.guild.uploads = False
    await owe_a_post(rough)
    (post,) = posts(rough.channel)
    assert "Winner" in post.text and not post.attachments
    assert rough.discord.refusals[-1].code == 400001


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_removed_the_bot_is_left_in_peace(arena, while_down):
    admin = arena.player(admin=True)
    await admin.command("competition create", name="Cup", weekly=True)
    await owe_a_post(arena)
    if while_down:
        await arena.stop()
        await arena.discord.remove_bot(arena.guild)
        await arena.start()
    else:
        await arena.discord.remove_bot(arena.guild)
        await eventually(
            lambda: arena.query("SELECT 1 FROM challenges WHERE day IS NULL AND weekly = 0")
        )
    await arena.wait(2 * DAY)
    assert len(posts(arena.channel)) == 1
    assert not arena.discord.refusals
    server = await arena.services.admin.server(arena.guild.id)
    assert bool(server.channel_id) == while_down
