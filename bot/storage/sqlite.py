"""SQLite: one writing connection, lent to a task at a time, and a few for reading.

Handing a statement to a thread costs many times what a press's statements do, and would hold the
writer for several turns of a busy event loop. So short ones run in place, and a thread takes
whatever waits for the disk or turns out to be long.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from bot.storage.database import PATIENCE_SECONDS, Database, Row, Session, StorageError

READERS = 3
# About a millisecond of SQLite's work.
SHORT_READ_STEPS = 20_000
BUSY_PAUSE_SECONDS = 0.02
_IN_MEMORY_UNTIL_COMMIT = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_Result = TypeVar("_Result")


class SqliteSession(Session):
    def __init__(self, path: Path) -> None:
        # With a timeout, waiting for a lock would stop the event loop.
        self.connection = sqlite3.connect(path, 0, isolation_level=None, check_same_thread=False)
        self.connection.row_factory = sqlite3.Row
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def execute(self, sql: str, /, **values: object) -> int:
        return await self._run(sql, lambda: self.connection.execute(sql, values).rowcount)

    async def execute_many(self, sql: str, rows: Sequence[Mapping[str, Any]]) -> None:
        await self._in_thread(lambda: self.connection.executemany(sql, rows))

    async def rows(self, sql: str, /, **values: object) -> list[Row]:
        return await self._run(sql, lambda: list(map(dict, self.connection.execute(sql, values))))

    async def lock(self, key: int) -> None:
        """BEGIN IMMEDIATE has locked everything already."""

    async def tables(self) -> list[str]:
        """In the order of their making, so each comes after those it refers to."""
        return await self.column(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%' "
            "ORDER BY rowid"
        )

    def close(self) -> None:
        self.connection.interrupt()
        self._thread.shutdown()
        self.connection.close()

    async def _run(self, sql: str, work: Callable[[], _Result]) -> _Result:
        give_up_at = time.monotonic() + PATIENCE_SECONDS / 2
        while True:
            try:
                if sql.startswith(_IN_MEMORY_UNTIL_COMMIT):
                    return work()
                return await (self._read if sql.startswith("SELECT") else self._in_thread)(work)
            except sqlite3.OperationalError as error:
                if not _is(error, sqlite3.SQLITE_BUSY) or time.monotonic() > give_up_at:
                    raise
            await asyncio.sleep(BUSY_PAUSE_SECONDS)

    async def _read(self, work: Callable[[], _Result]) -> _Result:
        self.connection.set_progress_handler(lambda: True, SHORT_READ_STEPS)
        try:
            return work()
        except sqlite3.OperationalError as error:
            if not _is(error, sqlite3.SQLITE_INTERRUPT):
                raise
        finally:
            self.connection.set_progress_handler(None, 0)
        return await self._in_thread(work)

    async def _in_thread(self, work: Callable[[], _Result]) -> _Result:
        running = self._thread.submit(work)
        try:
            return await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            # The connection is about to be used again, so the thread must have let go of it.
            while not (running.cancel() or running.done()):
                self.connection.interrupt()
                wait([running], BUSY_PAUSE_SECONDS)
            raise


class SqliteDatabase(Database):
    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self.path = path
        self.backup_folder = path.parent / "backups"
        self._sessions: list[SqliteSession] = []
        self._writer: asyncio.Queue[SqliteSession] = asyncio.Queue()
        self._readers: asyncio.Queue[SqliteSession] = asyncio.Queue()

    @classmethod
    async def connect(cls, path: Path, name: str | None = None) -> "SqliteDatabase":
        database = cls(path, name or str(path))
        try:
            with database._errors():
                path.parent.mkdir(parents=True, exist_ok=True)
                for queue in (database._writer, *[database._readers] * READERS):
                    queue.put_nowait(await database._open_session())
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
            await session.execute("VACUUM INTO :path", path=str(path))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._borrow(self._writer) as session, _begun(session, "BEGIN IMMEDIATE"):
            yield session

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._borrow(self._readers) as session:
            yield session

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Session]:
        async with self._borrow(self._readers) as session, _begun(session, "BEGIN"):
            yield session

    async def aclose(self) -> None:
        while self._sessions:
            self._sessions.pop().close()

    async def _open_session(self) -> SqliteSession:
        self._sessions.append(session := SqliteSession(self.path))
        # secure_delete: a player's deleted data must not linger in free pages.
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            await session.rows(f"PRAGMA {pragma}")
        return session

    @asynccontextmanager
    async def _borrow(self, queue: asyncio.Queue[SqliteSession]) -> AsyncIterator[SqliteSession]:
        with self._errors():
            async with asyncio.timeout(PATIENCE_SECONDS):
                session = await queue.get()
            try:
                yield session
            finally:
                queue.put_nowait(session)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"{self.name}: {str(error) or 'it stayed busy'}") from error


@asynccontextmanager
async def _begun(session: SqliteSession, begin: str) -> AsyncIterator[None]:
    try:
        await session.execute(begin)
        yield
        await session.execute("COMMIT")
    except BaseException:
        session.connection.rollback()
        raise


def _is(error: sqlite3.Error, code: int) -> bool:
    """An extended code has its primary code in the low byte."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == code
