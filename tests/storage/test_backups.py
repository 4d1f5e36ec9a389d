import os
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing

import pytest

from bot.services.calendar import DAY, HOUR
from bot.storage import players
from bot.storage.db import backups, sqlite
from bot.storage.db.database import Damaged
from bot.storage.db.opening import connected, opened, sqlite_path
from bot.storage.db.scheduled_backups import BackupSchedule
from tests.arena import Arena, Clock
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


@pytest.fixture
def clock():
    return Clock(time.time())


@asynccontextmanager
async def schedule_for(url, clock, hours=24):
    async with opened(url) as database:
        yield BackupSchedule(database, database.backup_folder, hours * HOUR, 2, 30 * DAY, clock)


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


async def test_a_schedule_keeps_the_newest_and_drops_none_of_a_damaged_database(
    live, sqlite_url, clock
):
    async with schedule_for(sqlite_url, clock) as schedule:
        seen = []
        for hours in 0, 23, 1, 24, -24 * 9:
            clock.now += hours * HOUR
            await schedule.keep_up()
            seen.append(names_in(schedule.folder))
    (a,), same, (first, b), (second, c), (third, d) = seen
    assert (same, first, second, third) == ([a], a, b, c)
    flip_a_bit(live, in_a_page_header)
    clock.now += 90 * DAY
    await schedule.keep_up()
    assert names_in(schedule.folder) == [c, d]


async def test_databases_that_share_a_folder_each_get_their_backups(sqlite_url, tmp_path, clock):
    for url in f"sqlite:///{tmp_path}/playground.db", sqlite_url:
        async with schedule_for(url, clock) as schedule:
            await schedule.keep_up()
    assert len(names_in(schedule.folder)) == 2


async def test_a_nearly_full_disk_is_left_to_the_game(live, sqlite_url, clock, monkeypatch, caplog):
    async with schedule_for(sqlite_url, clock) as schedule:
        await schedule.keep_up()
        before = names_in(schedule.folder)
        room = shutil.disk_usage(live)._replace(free=3 * live.stat().st_size)
        monkeypatch.setattr(shutil, "disk_usage", lambda _folder: room)
        clock.now += DAY
        await schedule.keep_up()
    assert names_in(schedule.folder) == before
    assert "MB free" in caplog.text


async def test_every_automatic_copy_expires_even_with_backups_off(
    database_url, tmp_path, clock, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with schedule_for(database_url, clock, hours=0) as schedule:
        database = schedule.database
        copies = [await backups.keep_copy(database, each) for each in ("schema-2", "replaced")]
        copies.append(schedule.folder / f"scheduled-{backups.stamp()}.db")
        copies.append(schedule.folder / f".schema-3-{backups.stamp()}.db-x1" / "draft.db")
        if sqlite_path(database_url):
            copies.append(tmp_path / f"solitaire-damaged-{backups.stamp()}.db-wal")
        for file in (*copies, schedule.folder / "scheduled-by-hand.db"):
            file.parent.mkdir(exist_ok=True)
            file.touch()
        for days, kept in (29.9, True), (30, False):
            clock.now = time.time() + days * DAY
            await schedule.keep_up()
            assert {file.exists() for file in copies} == {kept}
        assert names_in(schedule.folder) == ["scheduled-by-hand.db"]


async def test_with_only_a_token_there_is_a_private_backup_each_day(live, sqlite_url, tmp_path):
    async def made(count):
        return len(files := sorted(tmp_path.glob("backups/scheduled-*.db"))) == count and files

    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / "monday.db").touch()
    for file in live, tmp_path / "backups" / "monday.db":
        file.chmod(0o644)
    # An empty value is no value, so this is the default.
    async with Arena(sqlite_url, BACKUP_HOURS="") as arena:
        await eventually(lambda: made(1))
        assert "within 30 days" in (await arena.player().command("privacy info")).text
        await arena.wait(DAY)
        _first, second = await eventually(lambda: made(2))
        files = [*tmp_path.glob("backups/*.db"), *sqlite.with_side_files(live)]
        assert os.name != "posix" or {file.stat().st_mode & 0o777 for file in files} == {0o600}
    async with backups.verified_backup(second) as backup, backup.reading() as db:
        assert await db.column("SELECT name FROM players WHERE id = 1") == [NAME]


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
