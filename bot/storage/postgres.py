"""PostgreSQL, for several bot processes on one database."""

import re
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from bot.storage.database import PATIENCE_SECONDS, Database, Row, Session, StorageError

CONNECTIONS = 10
# After this long each side takes the other for dead, so a lost machine holds no lock or player.
SILENCE_SECONDS = 60
_FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


class PostgresSession(Session):
    def __init__(self, connection: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self.connection = connection

    async def execute(self, sql: str, /, **values: object) -> int:
        query, names = _numbered(sql)
        changed = (await self.connection.execute(query, *_arguments(names, values))).split()[-1]
        return int(changed) if changed.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
        query, names = _numbered(sql)
        await self.connection.executemany(query, [_arguments(names, row) for row in rows])

    async def rows(self, sql: str, /, **values: object) -> list[Row]:
        query, names = _numbered(sql)
        found = await self.connection.fetch(query, *_arguments(names, values))
        return [dict(row.items()) for row in found]

    async def lock(self, key: int) -> None:
        await self.connection.execute("SELECT pg_advisory_xact_lock($1)", key)

    async def tables(self) -> list[str]:
        return await self.column(
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        )


class PostgresDatabase(Database):
    def __init__(self, name: str, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self.name = name
        self.backup_folder = Path("data/backups")
        self._pool = pool

    @classmethod
    async def connect(cls, url: str) -> "PostgresDatabase":
        try:
            parts = urlsplit(url)
            name = f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
            parts.port  # noqa: B018  # raises if a password's / or # has cut the address short
        except ValueError:
            raise StorageError(
                "the PostgreSQL address can't be read; percent-encode any / # ? in the password"
            ) from None
        with _errors(name):
            pool = await asyncpg.create_pool(
                url,
                min_size=0,
                max_size=CONNECTIONS,
                timeout=PATIENCE_SECONDS,
                command_timeout=SILENCE_SECONDS,
                reset=_keep_as_is,
            )
            # With a least size, the pool would log a traceback for each try during an outage.
            await pool.release(await pool.acquire())
        return cls(name, pool)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.reading() as session, session.connection.transaction():
            await session.connection.execute(
                f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'; "
                f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'"
            )
            yield session

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[PostgresSession]:
        with _errors(self.name):
            async with self._pool.acquire(timeout=PATIENCE_SECONDS) as connection:
                yield PostgresSession(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Session]:
        async with (
            self.reading() as session,
            session.connection.transaction(isolation="repeatable_read", readonly=True),
        ):
            yield session

    async def aclose(self) -> None:
        await self._pool.close()


async def _keep_as_is(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Nothing here outlives a transaction, so the pool's reset query would be a wasted trip."""


@contextmanager
def _errors(name: str) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        raise StorageError(f"{name}: {str(error) or 'no answer in time'}") from error


@lru_cache(maxsize=512)
def _numbered(sql: str) -> tuple[str, tuple[str, ...]]:
    """The query with `$1` for `:name`, and the names in order."""
    pattern = re.compile(r":([a-z_]+)")
    names = tuple(dict.fromkeys(pattern.findall(sql)))
    return pattern.sub(lambda found: f"${names.index(found[1]) + 1}", sql), names


def _arguments(names: tuple[str, ...], values: Mapping[str, object]) -> list[object]:
    return [int(value) if isinstance(value := values[name], bool) else value for name in names]
