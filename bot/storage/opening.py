"""From a `DATABASE_URL` to a database that is ready for use."""

import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from bot.storage import schema
from bot.storage.backups import keep_copy
from bot.storage.database import Database, StorageError
from bot.storage.sqlite import SqliteDatabase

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
        try:
            from bot.storage.postgres import PostgresDatabase
        except ImportError:
            raise StorageError('PostgreSQL needs the extra: pip install ".[postgres]"') from None
        database = await PostgresDatabase.connect(url)
    async with aclosing(database):
        yield database


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """The database at the newest schema, backed up first if it had to be migrated."""
    async with connected(url) as database:
        version = await schema.version_of(database)
        if 0 < version < len(schema.migrations()):
            copy = await keep_copy(database, f"schema-{version}")
            log.info("Migrating the database; the old one is kept as %s", copy)
        if isinstance(database, SqliteDatabase):
            await database.use_write_ahead_log()
        await schema.migrate(database)
        yield database
