"""The databases that earlier releases wrote, opened by this one."""

import gzip
import time
from contextlib import aclosing

import pytest

from bot.services.calendar import DAY
from bot.storage.db import backups, schema
from bot.storage.db.database import StorageError, insertion
from bot.storage.db.opening import connected, opened, sqlite_path
from bot.storage.db.sqlite import SqliteDatabase
from tests.arena import Arena, Clock
from tests.games import DATA
from tests.operations.seats import eventually

RELEASED_SCHEMAS = {"1.0.0": 1, "1.1.0": 2, "1.2.0": 3}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """PostgreSQL's backups go under the working folder."""
    monkeypatch.chdir(tmp_path)


async def contents(database):
    async with database.snapshot() as db:
        return {table: await db.rows(f"SELECT * FROM {table}") for table in await db.tables()}


async def as_left_by(release, url, folder):
    """Put the release's database at `url`, unmigrated, and return its rows by table."""
    version, file = RELEASED_SCHEMAS[release], sqlite_path(url) or folder / "released.db"
    file.write_bytes(gzip.decompress((DATA / f"schema-{version:04}.db.gz").read_bytes()))
    async with aclosing(await SqliteDatabase.connect(file)) as released:
        tables = await contents(released)
    del tables[schema.VERSION_TABLE]
    if not sqlite_path(url):
        async with connected(url) as database:
            await schema.migrate(database, version)
            async with database.transaction() as db:
                for table, rows in tables.items():
                    if rows:
                        await db.execute_many(insertion(table, list(rows[0])), rows)
    return tables


def assert_holds(found, released):
    for table, rows in released.items():
        for row in rows:
            assert any(row.items() <= each.items() for each in found[table]), (table, row)


@pytest.mark.parametrize("release", RELEASED_SCHEMAS)
async def test_an_upgrade_and_its_backup_keep_every_value_of_every_row(
    database_url, tmp_path, release
):
    released = await as_left_by(release, database_url, tmp_path)
    assert len(released["games"]) == {"1.0.0": 5, "1.1.0": 8, "1.2.0": 10}[release]
    async with opened(database_url) as database:
        assert await schema.version_of(database) == len(schema.migrations())
        await backups.verify(database)
        assert_holds(await contents(database), released)
        (copy,) = database.backup_folder.iterdir()
    async with connected(f"sqlite:///{copy}") as backup:
        assert await schema.version_of(backup) == RELEASED_SCHEMAS[release]
        assert_holds(await contents(backup), released)


async def test_an_upgrades_backup_lasts_thirty_days_by_the_right_clock(sqlite_url, tmp_path):
    async def holds(pattern):
        return list(tmp_path.glob(f"backups/{pattern}-*.db"))

    async def has_expired():
        return not await holds("schema")

    await as_left_by("1.2.0", sqlite_url, tmp_path)
    # The host's clock, which dates the file, is a year behind.
    async with Arena(sqlite_url, clock=Clock(time.time() + 365 * DAY), BACKUP_HOURS="") as arena:
        arena.expect_faults = arena.expect_pings = True
        await eventually(lambda: holds("scheduled"))
        assert not await has_expired()
        arena.clock.now += 30 * DAY
        await arena.tick()
        await eventually(has_expired)


async def test_starts_that_die_in_a_migration_share_one_backup(database_url, tmp_path, monkeypatch):
    async def backups_after_a_failed_start():
        with pytest.raises(StorageError, match="NONSENSE"):
            async with opened(database_url):
                pass
        return sorted(folder.iterdir())

    await as_left_by("1.1.0", database_url, tmp_path)
    known = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*known, "NONSENSE"])
    async with connected(database_url) as database:
        folder = database.backup_folder
        if sqlite_path(database_url):
            (folder / ".schema-2-half-written").mkdir(parents=True)
        (first,) = await backups_after_a_failed_start()
        assert await backups_after_a_failed_start() == [first]

        # The older release has run again meanwhile.
        async with database.transaction() as db:
            await db.execute("UPDATE players SET name = 'Renamed' WHERE id = 1")
        kept, second = await backups_after_a_failed_start()
        assert kept == first

        second.write_bytes(second.read_bytes()[:5000])
        assert len(await backups_after_a_failed_start()) == 3
