"""SQLite: one writing connection, lent to a task at a time, and a few for reading."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiosqlite

from bot.storage.db.database import PATIENCE_SECONDS, Damaged, Database, Row, Session, StorageError

log = logging.getLogger(__name__)
READERS = 3
# Settling a batch of dailies changes more pages than the usual cache of 2,000 kB holds.
WRITER_KB = 8000
# The first with RETURNING.
OLDEST_SQLITE = (3, 35)
ERASE_RETRY_SECONDS = 1.0
# The files hold players' data, and the solutions of dailies to come.
OWNER_ONLY = 0o600


class SqliteSession(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self._patience: float | None = None

    async def set_patience(self, seconds: float) -> None:
        """How long a statement waits for a lock that another connection holds."""
        if seconds != self._patience:
            self._patience = None
            await self.connection.execute_fetchall(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            self._patience = seconds

    async def execute(self, sql: str, /, **values: object) -> int:
        return (await self.connection.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
        await self.connection.executemany(sql, rows)

    async def rows(self, sql: str, /, **values: object) -> list[Row]:
        try:
            found = list(await self.connection.execute_fetchall(sql, values))
        except asyncio.CancelledError:
            # The query would run on in its thread, and hold up the next borrower.
            await self.connection.interrupt()
            raise
        # `dict(row)` would search the column names for each value, which takes far longer.
        names = found[0].keys() if found else ()
        return [dict(zip(names, row, strict=True)) for row in found]

    async def lock(self, key: int) -> None:
        """BEGIN IMMEDIATE has locked everything already."""

    async def tables(self) -> list[str]:
        """In the order of their making, so each comes after those it refers to."""
        return await self.column(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%' "
            "ORDER BY rowid"
        )

    async def columns(self, table: str) -> list[str]:
        return await self.column("SELECT name FROM pragma_table_info(:table)", table=table)


class _Lender:
    """Lends sessions in the order of asking. In an `asyncio.Queue`, newcomers can jump the line."""

    def __init__(self) -> None:
        self._idle: list[SqliteSession] = []
        self._turns = asyncio.Semaphore(0)

    def put(self, session: SqliteSession) -> None:
        self._idle.append(session)
        self._turns.release()

    async def take(self) -> SqliteSession:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._turns.acquire()
        return self._idle.pop()


class SqliteDatabase(Database):
    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self.path = path
        self.backup_folder = path.parent / "backups"
        self._sessions: list[SqliteSession] = []
        self._writer, self._readers = _Lender(), _Lender()
        self._erasing: asyncio.Task[None] | None = None

    @classmethod
    async def connect(cls, path: Path, name: str | None = None) -> "SqliteDatabase":
        database = cls(path, name or str(path))
        try:
            with database._errors():
                prepare_place(path)
                if not path.exists():
                    path.touch(OWNER_ONLY)
                # Fail here if the file can't be opened. After a failure inside aiosqlite, its
                # thread outlives the event loop and prints a traceback.
                sqlite3.connect(path).close()
                database._writer.put(await database._open_session(f"cache_size = -{WRITER_KB}"))
                for _ in range(READERS):
                    database._readers.put(await database._open_session())
        except BaseException:
            await database.aclose()
            raise
        return database

    async def use_write_ahead_log(self) -> None:
        """Kept apart from `connect`, since it writes to a file that may yet be refused."""
        async with self._borrow(self._writer) as session:
            await session.rows("PRAGMA journal_mode = WAL")

    async def copy_to(self, path: Path) -> None:
        async with self.reading() as session:
            await session.rows("VACUUM INTO :path", path=str(path))

    async def erase_deleted(self) -> None:
        """Empty the write-ahead log. If a reader or a fault prevents that, keep trying later."""
        if not await self._empty_log() and (not self._erasing or self._erasing.done()):
            self._erasing = asyncio.create_task(self._empty_log_later())

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._borrow(self._writer) as session, _begun(session, "BEGIN IMMEDIATE"):
            yield session

    def one_write(self) -> AbstractAsyncContextManager[Session]:
        # BEGIN and COMMIT would each hold the only writer for another turn of the event loop.
        return self._borrow(self._writer)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._borrow(self._readers) as session:
            yield session

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Session]:
        async with self._borrow(self._readers) as session, _begun(session, "BEGIN"):
            yield session

    async def aclose(self) -> None:
        if self._erasing:
            self._erasing.cancel()
            await asyncio.wait([self._erasing])
        while self._sessions:
            await self._sessions.pop().connection.close()

    async def _empty_log(self) -> bool:
        with suppress(StorageError):
            async with self._borrow(self._writer) as session:
                # Every move waits while this waits for readers, so give up soon.
                await session.set_patience(0.05)
                return not await session.value("PRAGMA wal_checkpoint(TRUNCATE)")
        return False

    async def _empty_log_later(self) -> None:
        await asyncio.sleep(ERASE_RETRY_SECONDS)
        while not await self._empty_log():
            await asyncio.sleep(ERASE_RETRY_SECONDS)

    async def _open_session(self, *pragmas: str) -> SqliteSession:
        connection = await aiosqlite.connect(self.path, isolation_level=None)
        connection.row_factory = sqlite3.Row
        session = SqliteSession(connection)
        self._sessions.append(session)
        # secure_delete: a player's deleted data must not linger in free pages.
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON", *pragmas):
            await session.rows(f"PRAGMA {pragma}")
        return session

    @asynccontextmanager
    async def _borrow(self, lender: _Lender) -> AsyncIterator[SqliteSession]:
        with self._errors():
            deadline, step = time.monotonic() + PATIENCE_SECONDS, PATIENCE_SECONDS / 10
            session = await lender.take()
            try:
                # The wait for the session counts. In steps, so that it seldom has to be set.
                await session.set_patience(max(deadline - time.monotonic(), 0) // step * step)
                yield session
            finally:
                lender.put(session)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            if _shows_damage(error):
                raise Damaged(f"{self.name}: the file is damaged, or is not a database") from error
            cause = getattr(error, "strerror", None) or str(error) or "it stayed busy"
            raise StorageError(f"{self.name}: {cause}") from error


def prepare_place(path: Path) -> None:
    """Make the folder for a database, or raise a `StorageError` that says why none can be there."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"{path}: this Python has SQLite {sqlite3.sqlite_version}, and "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer is needed"
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            raise StorageError(f"{path}: it is a folder, not a file")
        if not path.exists() and not os.access(path.parent, os.W_OK):
            raise StorageError(f"{path}: this user may not write to its folder")
    except OSError as error:
        raise StorageError(f"{path}: its folder can't be used ({error.strerror})") from error


def make_private(*files: Path) -> None:
    """A failure is only logged: some file systems have no modes, and some hosts own the files."""
    for file in files:
        try:
            if os.name == "posix" and file.stat().st_mode & 0o077:
                file.chmod(OWNER_ONLY)
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning("Other users of this host may be able to read %s: %s", file, error.strerror)


def with_side_files(path: Path) -> list[Path]:
    return [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm")]


def _shows_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, UnicodeDecodeError)
        # These two have no error code of their own.
        or str(error).startswith(("Could not decode to UTF-8", "unsupported file format"))
    )


@asynccontextmanager
async def _begun(session: SqliteSession, begin: str) -> AsyncIterator[None]:
    try:
        await session.execute(begin)
        yield
        await session.connection.commit()
    except BaseException:
        await session.connection.rollback()
        raise
