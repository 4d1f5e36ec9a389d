"""SQLite: one writing connection, lent to a task at a time, and a few for reading."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from bot.storage.database import PATIENCE_SECONDS, Database, Row, Session, StorageError

READERS = 3


class SqliteSession(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def execute(self, sql: str, /, **values: object) -> int:
        return (await self.connection.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
        await self.connection.executemany(sql, rows)

    async def rows(self, sql: str, /, **values: object) -> list[Row]:
        try:
            return [dict(row) for row in await self.connection.execute_fetchall(sql, values)]
        except asyncio.CancelledError:
            # The query would run on in its thread, and hold up the next borrower.
            await self.connection.interrupt()
            raise

    async def lock(self, key: int) -> None:
        """BEGIN IMMEDIATE has locked everything already."""

    async def tables(self) -> list[str]:
        """In the order of their making, so each comes after those it refers to."""
        return await self.column(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%' "
            "ORDER BY rowid"
        )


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

    @classmethod
    async def connect(cls, path: Path, name: str | None = None) -> "SqliteDatabase":
        database = cls(path, name or str(path))
        try:
            with database._errors():
                path.parent.mkdir(parents=True, exist_ok=True)
                for lender in (database._writer, *[database._readers] * READERS):
                    lender.put(await database._open_session())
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
        while self._sessions:
            await self._sessions.pop().connection.close()

    async def _open_session(self) -> SqliteSession:
        connection = await aiosqlite.connect(
            self.path, isolation_level=None, timeout=PATIENCE_SECONDS / 2
        )
        connection.row_factory = sqlite3.Row
        session = SqliteSession(connection)
        self._sessions.append(session)
        # secure_delete: a player's deleted data must not linger in free pages.
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            await session.rows(f"PRAGMA {pragma}")
        return session

    @asynccontextmanager
    async def _borrow(self, lender: _Lender) -> AsyncIterator[SqliteSession]:
        with self._errors():
            session = await lender.take()
            try:
                yield session
            finally:
                lender.put(session)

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
        await session.connection.commit()
    except BaseException:
        await session.connection.rollback()
        raise
