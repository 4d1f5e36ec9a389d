"""From a `DATABASE_URL` to a database that is ready for use."""

import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import aclosing, asynccontextmanager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.storage.db import schema
from bot.storage.db.backups import copy_before_migrating
from bot.storage.db.database import Database, InUse, StorageError
from bot.storage.db.sqlite import SqliteDatabase, make_private, prepare_place, with_side_files

log = logging.getLogger(__name__)
SQLITE_PREFIX = "sqlite:///"
POSTGRES_PREFIXES = ("postgresql://", "postgres://")


def sqlite_path(url: str) -> Path | None:
    if url.startswith(SQLITE_PREFIX):
        return Path(url.removeprefix(SQLITE_PREFIX)).expanduser()
    return None


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Database]:
    """The database as it is, of whatever schema version."""
    database: Database
    if path := sqlite_path(url):
        database = await SqliteDatabase.connect(path)
    else:
        with _needing_the_extra():
            from bot.storage.db.postgres import PostgresDatabase
        database = await PostgresDatabase.connect(url)
    async with aclosing(database):
        yield database


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """The database at the newest schema, backed up first if it had to be migrated."""
    async with connected(url) as database:
        version = await schema.version_of(database)
        await schema.check_tables(database)
        if 0 < version < len(schema.migrations()):
            copy = database.before_migration = await copy_before_migrating(database, version)
            log.info("Migrating the database; the old one is kept as %s", copy)
        if isinstance(database, SqliteDatabase):
            make_private(*with_side_files(database.path.resolve()))
            await database.use_write_ahead_log()
        await schema.migrate(database)
        if not version:
            log.info("Made a new, empty database: %s", database.name)
        yield database


@asynccontextmanager
async def claimed(
    url: str, shard_count: int | None = None, shard_ids: Sequence[int] | None = None
) -> AsyncIterator[None]:
    """Keep other bots and restores off the database or, on PostgreSQL, off the given shards.

    Raises `InUse` if one is there already. The claim ends with the process, even by kill -9.
    """
    if path := sqlite_path(url):
        with _file_claimed(path):
            yield
    else:
        with _needing_the_extra():
            from bot.storage.db.postgres_claim import Claim
        async with Claim(url, shard_count, shard_ids):
            yield


@contextmanager
def _file_claimed(path: Path) -> Iterator[None]:
    prepare_place(path)
    lock = FileLock(f"{path.resolve()}.lock", timeout=0)
    try:
        held = lock.acquire()
    except Timeout:
        raise InUse(f"{path}: another bot or a restore is using it; stop that first") from None
    except OSError as error:
        raise StorageError(f"{path}: can't write {lock.lock_file} ({error.strerror})") from error
    with held:
        yield


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise StorageError('PostgreSQL needs the extra: pip install ".[postgres]"') from None
