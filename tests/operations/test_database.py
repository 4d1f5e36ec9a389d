"""Play while the database is slow, locked, full or being backed up."""

import asyncio
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from bot.chat.answering import reply
from bot.playground.stand_in.interactions import Callback
from bot.storage.db import backups, postgres, sqlite
from bot.storage.db.opening import connected
from bot.storage.db.sqlite import SqliteDatabase
from harness.rig import locked
from tests.arena import posts
from tests.operations.conftest import LONG_DEADLINE
from tests.operations.seats import SEED, moves_on

ENDLESS = (
    "SELECT count(*) FROM (WITH RECURSIVE n(i) AS "
    "(SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500000000) SELECT i FROM n)"
)


@pytest.fixture
async def player(arenas):
    arenas.discord.interactions.deadline = LONG_DEADLINE
    seated = arenas.player()
    await seated.command("play", seed=SEED)
    return seated


async def test_a_press_is_acknowledged_while_the_database_is_locked(
    arenas, player, database_url, monkeypatch
):
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 0)
    asked = arenas.discord.interactions.by_token
    async with connected(database_url) as other, locked(other):
        press = asyncio.create_task(player.press("Draw"))
        await asyncio.sleep(0)
        await arenas.discord.wait_until(lambda: next(reversed(asked.values())).callback)
    assert moves_on(await press) == 1
    assert player.answer.type == Callback.DEFERRED_UPDATE


async def test_a_lock_that_stays_is_reported_and_the_same_button_works_later(
    arenas, player, database_url, monkeypatch
):
    board = player.last
    async with connected(database_url) as other, locked(other):
        with monkeypatch.context() as patch:
            for module in (sqlite, postgres):
                patch.setattr(module, "PATIENCE_SECONDS", 0.2)
            assert "may not have been saved" in (await player.press("Draw")).text
    assert arenas.discord.current(board) == board
    assert moves_on(await player.press("Draw", board)) == 1
    assert "moved on" not in player.last.text


async def test_the_wait_for_sqlites_writer_counts_against_the_wait_for_its_lock(
    sqlite_url, monkeypatch
):
    async def patience():
        async with database.one_write() as db:
            return await db.value("PRAGMA busy_timeout")

    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(sqlite, "time", clock)
    async with connected(sqlite_url) as database:
        async with database.one_write():
            second = asyncio.create_task(patience())
            await asyncio.sleep(0)
            clock.monotonic = lambda: 6.5
        assert [await second, await patience()] == [3000, 10_000]


async def test_a_full_disk_is_reported_and_loses_nothing(rough, caplog):
    async def allow_pages(most):
        async with rough.services.context.database.transaction() as db:
            await db.value(f"PRAGMA max_page_count = {most}")

    player = rough.player()
    await player.command("play", seed=SEED, game="unlimited")
    await allow_pages(1)
    saved = 0
    while board := (await player.command("move", moves="d" * 1000)).attachments and player.last:
        saved = moves_on(board)
    assert "may not have been saved" in player.last.text
    assert "disk is full" in caplog.text
    assert moves_on(await player.command("board")) == saved
    await allow_pages(100_000)
    assert moves_on(await player.press("Draw")) == saved + 1


async def test_a_long_query_holds_up_no_press_and_can_be_cancelled(rough):
    player = rough.player()
    endless = asyncio.create_task(rough.query(ENDLESS))
    await player.command("play", seed=SEED)
    assert moves_on(await player.press("Draw")) == 1
    assert not endless.done()
    endless.cancel()
    for _ in range(sqlite.READERS + 1):
        assert await rough.query("SELECT moves FROM games") == [{"moves": 1}]


async def test_fifty_players_a_post_and_a_backup_meet_no_lock(arenas, database_url, tmp_path):
    async def play(player):
        await player.command("daily", game="interchange")
        for _ in range(3):
            await player.press("Draw")

    async def post_and_back_up():
        await arenas.discord.wait_until(lambda: any(player.last for player in players))
        await arenas.services.admin.set_channel(arenas.guild.id, arenas.channel.id)
        async with connected(database_url) as other:
            await asyncio.gather(arenas.tick(), backups.back_up(other, tmp_path / "copy.db"))

    arenas.expect_faults, arenas.discord.interactions.deadline = True, LONG_DEADLINE
    await arenas.player().command("daily", game="interchange")
    players = [arenas.player() for _ in range(50)]
    await asyncio.gather(*map(play, players), post_and_back_up())
    assert (arenas.errors("database"), arenas.errors("bug")) == (0, 0)
    assert len(posts(arenas.channel)) == 1
    for player in players:
        assert (await player.game()).row.moves == moves_on(player.last) >= 3
    assert not await backups.is_damaged(tmp_path / "copy.db")
    async with aclosing(await SqliteDatabase.connect(tmp_path / "copy.db")) as copy:
        assert await backups.holds_data(copy)
