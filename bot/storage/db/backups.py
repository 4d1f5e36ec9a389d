"""Backups and restores. A backup is a SQLite file, whichever database it came from."""

import hashlib
import shutil
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.db import schema
from bot.storage.db.database import Damaged, Database, Row, Session, StorageError, insertion
from bot.storage.db.sqlite import OWNER_ONLY, SqliteDatabase, with_side_files

BATCH_ROWS = 2000
STAMP_PATTERN = "[0-9]" * 8 + "-" + "[0-9]" * 6 + "-" + "[0-9]" * 6

_Tables = dict[str, list[str]]
"""Each table's primary key, with parents before their children."""


async def back_up(database: Database, path: Path) -> None:
    """Write a consistent copy, which appears at `path` only once it has been verified.

    Raises `Damaged` for a damaged database, and leaves any file at `path` as it was.
    """
    version = await schema.version_of(database)
    if not version:
        raise StorageError(f"{database.name}: it is empty, so there is nothing to back up")
    await verify(database)
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}-") as folder:
        draft = Path(folder, path.name)
        draft.touch(OWNER_ONLY)
        if isinstance(database, SqliteDatabase):
            await database.copy_to(draft)
        else:
            async with aclosing(await SqliteDatabase.connect(draft)) as copy:
                await schema.migrate(copy, version)
                async with database.snapshot() as source, copy.transaction() as target:
                    await _transfer(source, target, await _tables(target))
        async with aclosing(await SqliteDatabase.connect(draft, f"the copy for {path}")) as copy:
            await verify(copy)
        # A log left beside the old file would be read as part of the new one.
        Path(f"{path}-wal").unlink(missing_ok=True)
        draft.replace(path)


async def verify(database: Database) -> None:
    """Raise `Damaged` if a table or column is missing or, in SQLite, if the file is corrupt."""
    if not isinstance(database, SqliteDatabase):
        await schema.check_tables(database)
        return
    async with database.snapshot() as session:
        if await session.value("PRAGMA integrity_check") != "ok":
            raise Damaged(f"{database.name}: the file is damaged")
    await schema.check_tables(database)
    async with database.snapshot() as session:
        if await session.rows("PRAGMA foreign_key_check"):
            raise Damaged(f"{database.name}: the file is damaged")
        # SQLite's own checks pass text that is no longer UTF-8, which a restore could not read.
        for table, key in (await _tables(session)).items():
            async for _ in _batches(session, table, key):
                pass


async def keep_copy(database: Database, reason: str) -> Path:
    """Back up into the database's own backup folder, before a change that can't be undone."""
    path = database.backup_folder / f"{reason}-{stamp()}.db"
    try:
        await back_up(database, path)
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror}") from error
    return path


async def copy_before_migrating(database: Database, version: int) -> Path:
    """A verified copy of the database as it stands, written only if there is none yet.

    A start that dies in the migration is repeated, often by a restart policy. With a new copy each
    time, that would fill the disk.
    """
    reason, folder = f"schema-{version}", database.backup_folder
    # On PostgreSQL a draft may be that of another process, which is starting too.
    if isinstance(database, SqliteDatabase):
        for abandoned in folder.glob(f".{reason}-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
    for earlier in sorted(folder.glob(f"{reason}-*.db"), reverse=True):
        if await _is_copy_of(database, earlier):
            return earlier
    return await keep_copy(database, reason)


@asynccontextmanager
async def verified_backup(path: Path) -> AsyncIterator[Database]:
    """A checked, migrated working copy of a backup. The file itself is only read."""
    with TemporaryDirectory() as folder:
        draft = Path(shutil.copyfile(path, Path(folder, "backup.db")))
        # A database copied by hand from a stopped bot may have its last moves in this file.
        if (log := path.with_name(f"{path.name}-wal")).exists():
            shutil.copyfile(log, f"{draft}-wal")
        async with aclosing(await SqliteDatabase.connect(draft, name=str(path))) as backup:
            await verify(backup)
            if not await schema.version_of(backup):
                raise StorageError(f"{path}: the file is empty, not a backup")
            await schema.migrate(backup)
            yield backup


async def is_damaged(path: Path) -> bool:
    try:
        async with aclosing(await SqliteDatabase.connect(path)) as database:
            await verify(database)
    except Damaged:
        return True
    return False


def set_aside(path: Path) -> Path:
    """Rename a SQLite database with its side files, and return the new name."""
    kept = path.with_name(f"{path.stem}-damaged-{stamp()}{path.suffix}")
    for file, renamed in zip(with_side_files(path), with_side_files(kept), strict=True):
        if file.exists():
            # Its time to expire counts from now.
            file.rename(renamed).touch()
    return kept


async def holds_data(database: Database) -> bool:
    """Whether anyone has played or set up a server. Unplayed deals are no loss."""
    async with database.reading() as session:
        return bool(
            await session.value("SELECT 1 FROM players UNION ALL SELECT 1 FROM servers LIMIT 1")
        )


async def replace_contents(backup: Database, database: Database) -> int:
    """Make `database` equal to a SQLite `backup` in one transaction; return the rows copied."""
    async with backup.snapshot() as source, database.transaction() as target:
        return await _transfer(source, target, await _tables(source))


def stamp() -> str:
    """The time now, for a file's name. Later stamps sort later."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


async def _tables(sqlite: Session) -> _Tables:
    key = "SELECT name FROM pragma_table_info(:table) WHERE pk > 0 ORDER BY pk"
    return {
        table: await sqlite.column(key, table=table)
        for table in await sqlite.tables()
        if table != schema.VERSION_TABLE
    }


async def _is_copy_of(database: Database, path: Path) -> bool:
    with suppress(StorageError):
        async with aclosing(await SqliteDatabase.connect(path)) as copy:
            async with copy.snapshot() as kept, database.snapshot() as live:
                live.allow_slow_statements()
                for table, key in (await _tables(kept)).items():
                    if await _table_sum(kept, table, key) != await _table_sum(live, table, key):
                        return False
            await verify(copy)
            return await schema.version_of(copy) == await schema.version_of(database)
    return False


async def _transfer(source: Session, target: Session, tables: _Tables) -> int:
    target.allow_slow_statements()
    for table in reversed(tables):
        await target.execute(f"DELETE FROM {table}")
    copied = 0
    for table, key in tables.items():
        written = 0
        async for rows in _batches(source, table, key):
            await target.execute_many(insertion(table, list(rows[0])), rows)
            written += _checksum(rows)
            copied += len(rows)
        if written != await _table_sum(target, table, key):
            raise StorageError(f"the copy of {table} differs from its source; nothing was changed")
    return copied


async def _batches(session: Session, table: str, key: list[str]) -> AsyncIterator[list[Row]]:
    columns, places = ", ".join(key), ", ".join(f":{column}" for column in key)
    order = f"ORDER BY {columns} LIMIT {BATCH_ROWS}"
    rows = await session.rows(f"SELECT * FROM {table} {order}")
    while rows:
        yield rows
        rows = await session.rows(
            f"SELECT * FROM {table} WHERE ({columns}) > ({places}) {order}", **rows[-1]
        )


async def _table_sum(session: Session, table: str, key: list[str]) -> int:
    return sum([_checksum(rows) async for rows in _batches(session, table, key)])


def _checksum(rows: list[Row]) -> int:
    """A sum, because the two databases sort text differently."""
    digests = (hashlib.sha256(repr(sorted(row.items())).encode()).digest() for row in rows)
    return sum(map(int.from_bytes, digests))
