import asyncio
import os
import sqlite3
import time
from contextlib import closing

import pytest

from bot.storage import players
from bot.storage.db import backups, sqlite
from bot.storage.db.database import Damaged
from bot.storage.db.opening import connected, opened, sqlite_path
from bot.storage.db.scheduled_backups import BackupSchedule
from tests.arena import Arena
from tests.operations.seats import eventually

NAME = "Unmistakable"


@pytest.fixture
async def live(sqlite_url):
    """The file of a closed database with one player."""
    async with opened(sqlite_url) as database, database.transaction() as db:
        await players.register(db, 1, NAME)
    return sqlite_path(sqlite_url)


def flip_a_bit(path, place):
    data = bytearray(path.read_bytes())
    data[place(path, data)] ^= 0x80
    path.write_bytes(data)


def in_a_page_header(path, data):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
    return (page - 1) * 4096


def in_a_name(path, data):
    return data.index(NAME.encode())


def in_the_schema(path, data):
    return data.index(b"CREATE TABLE games") + 2


@pytest.mark.parametrize("place", [in_a_page_header, in_a_name, in_the_schema])
async def test_a_flipped_bit_never_replaces_a_good_backup(live, sqlite_url, tmp_path, place):
    good = tmp_path / "kept" / "good.db"
    async with connected(sqlite_url) as database:
        await backups.back_up(database, good)
    before = good.read_bytes()
    flip_a_bit(live, place)
    with pytest.raises(Damaged):
        async with connected(sqlite_url) as database:
            await backups.back_up(database, good)
    assert (list(good.parent.iterdir()), good.read_bytes()) == ([good], before)
    assert await backups.is_damaged(live)


async def test_a_missing_table_or_column_is_damage(database_url):
    async with opened(database_url) as database:
        for change, message in (
            ("ALTER TABLE posts RENAME COLUMN guild_id TO other", "posts.guild_id is missing"),
            ("DROP TABLE posts", "the table posts is missing"),
        ):
            async with database.transaction() as db:
                await db.execute(change)
            with pytest.raises(Damaged, match=message):
                await backups.verify(database)


async def test_a_schedule_keeps_the_newest_and_drops_none_when_it_fails(live, tmp_path):
    schedule = BackupSchedule(live, tmp_path / "kept", seconds=3600, keep=2)
    assert schedule.is_due()
    made = [await schedule.back_up() for _ in range(2)]
    (by_hand := schedule.folder / "monday.db").touch()
    made.append(await schedule.back_up())
    assert sorted(schedule.folder.iterdir()) == [by_hand, *made[1:]]
    assert not schedule.is_due()
    for file, hours in zip(made[1:], (-2, 24 * 30), strict=True):
        os.utime(file, (0, time.time() + hours * 3600))
    assert schedule.is_due()

    flip_a_bit(live, in_a_page_header)
    with pytest.raises(Damaged):
        await schedule.back_up()
    assert sorted(schedule.folder.iterdir()) == [by_hand, *made[1:]]


async def test_a_bot_backs_itself_up_when_told_to(live, sqlite_url, tmp_path):
    async with Arena(sqlite_url, BACKUP_HOURS="24", BACKUP_FOLDER=str(tmp_path / "kept")):
        (made,) = await eventually(lambda: asyncio.sleep(0, list(tmp_path.glob("kept/*.db"))))
    async with backups.verified_backup(made) as backup, backup.reading() as db:
        assert await db.column("SELECT name FROM players") == [NAME]


async def test_a_deleted_name_leaves_every_file_even_if_a_reader_delays_that(
    sqlite_url, tmp_path, monkeypatch
):
    async def is_gone():
        return not any(NAME.encode() in file.read_bytes() for file in tmp_path.glob("*.db*"))

    async def delete():
        async with database.transaction() as db:
            await players.delete(db, 1)
        assert not await is_gone()
        await database.erase_deleted()

    async def register():
        async with database.transaction() as db:
            await players.register(db, 1, NAME)

    monkeypatch.setattr(sqlite, "ERASE_RETRY_SECONDS", 0.01)
    async with opened(sqlite_url) as database:
        await register()
        await delete()
        assert await is_gone()

        await register()
        async with database.snapshot() as reader:
            assert await reader.value("SELECT name FROM players") == NAME
            await delete()
        await eventually(is_gone)
