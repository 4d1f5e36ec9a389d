"""PostgreSQL, for several bot processes on one database."""

import asyncio
import re
import ssl
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from bot.storage.db.database import PATIENCE_SECONDS, Database, Row, Session, StorageError
from bot.storage.db.postgres_address import Address, read_address

CONNECTIONS = 10
# The server ends a transaction that is silent this long, so a lost machine holds no lock.
SILENCE_SECONDS = 60
# How long a rollback or a goodbye may take before the connection is cut.
CLEAN_UP_SECONDS = 1.0
FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


class PostgresSession(Session):
    def __init__(self, connection: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self.connection = connection
        self.timeout: float | None = PATIENCE_SECONDS

    async def execute(self, sql: str, /, **values: object) -> int:
        query, names = _numbered(sql)
        arguments = _arguments(names, values)
        status = await self.connection.execute(query, *arguments, timeout=self.timeout)
        changed = status.split()[-1]
        return int(changed) if changed.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None:
        query, names = _numbered(sql)
        arguments = [_arguments(names, row) for row in rows]
        await self.connection.executemany(query, arguments, timeout=self.timeout)

    async def rows(self, sql: str, /, **values: object) -> list[Row]:
        query, names = _numbered(sql)
        found = await self.connection.fetch(query, *_arguments(names, values), timeout=self.timeout)
        return [dict(row.items()) for row in found]

    async def lock(self, key: int) -> None:
        await self.execute("SELECT pg_advisory_xact_lock(:key)", key=key)

    async def tables(self) -> list[str]:
        return await self.column(
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        )

    async def columns(self, table: str) -> list[str]:
        return await self.column(
            "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(:table)", table=table
        )

    def allow_slow_statements(self) -> None:
        self.timeout = None


class PostgresDatabase(Database):
    def __init__(self, name: str, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self.name = name
        self.backup_folder = Path("data/backups")
        self._pool = pool

    @classmethod
    async def connect(cls, url: str) -> "PostgresDatabase":
        address = read_address(url)
        async with single_connection(address) as first:
            # A pooler such as PgBouncer reports a process id of its own making. Behind one, each
            # transaction may reach another server process, which lacks our prepared statements.
            server = await first.fetchval("SELECT pg_backend_pid()")
            pooled = server != first.get_server_pid()
        # The bot's claim on the database takes one connection besides the pool's.
        size = max(1, address.connection_limit - 1) if address.connection_limit else CONNECTIONS
        pool = await asyncpg.create_pool(
            address.dsn,
            ssl=address.ssl,
            # With a least size, the pool would log a traceback for each try during an outage.
            min_size=0,
            max_size=size,
            statement_cache_size=0 if pooled else 256,
            reset=_keep_as_is,
        )
        return cls(address.name, pool)

    def transaction(self) -> AbstractAsyncContextManager[Session]:
        return self._begun(
            f"BEGIN; SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'; "
            f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'"
        )

    def one_write(self) -> AbstractAsyncContextManager[Session]:
        # A statement is a transaction by itself, so BEGIN and COMMIT would only add round trips.
        return self.reading()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[PostgresSession]:
        with _cancellation_kept(), _errors(self.name):
            deadline = time.monotonic() + PATIENCE_SECONDS
            session = PostgresSession(await self._pool.acquire(timeout=PATIENCE_SECONDS))
            # The wait for a connection counts, or a player could wait twice as long.
            session.timeout = max(deadline - time.monotonic(), PATIENCE_SECONDS / 10)
            try:
                yield session
            finally:
                # The pool cuts a connection that is not ready for reuse in this time.
                with suppress(*FAULTS):
                    await self._pool.release(session.connection, timeout=CLEAN_UP_SECONDS)

    def snapshot(self) -> AbstractAsyncContextManager[Session]:
        return self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    async def aclose(self) -> None:
        # If it is cancelled, the pool cuts its connections.
        with suppress(*FAULTS):
            await asyncio.wait_for(self._pool.close(), CLEAN_UP_SECONDS)

    @asynccontextmanager
    async def _begun(self, begin: str) -> AsyncIterator[Session]:
        """Not asyncpg's own transaction, whose rollback would wait for a frozen server."""
        async with self.reading() as session:
            try:
                await session.execute(begin)
                yield session
                await session.execute("COMMIT")
            except BaseException:
                await _roll_back(session.connection)
                raise


@asynccontextmanager
async def single_connection(
    address: Address,
) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
    """A connection outside the pool. Its faults are raised as `StorageError`."""
    with _errors(address.name):
        try:
            connection = await asyncpg.connect(
                address.dsn,
                ssl=address.ssl,
                timeout=address.connect_seconds or PATIENCE_SECONDS,
                command_timeout=PATIENCE_SECONDS,
                statement_cache_size=0,
            )
        except ssl.SSLCertVerificationError as error:
            raise StorageError(
                f"{address.name}: its certificate can't be verified ({error.verify_message}), "
                f"which {address.verified_for} needs; add sslrootcert=FILE with your host's CA file"
            ) from None
        except FileNotFoundError:
            raise StorageError(
                f"{address.name}: a certificate file or socket that it names does not exist"
            ) from None
        except asyncpg.ClientConfigurationError:
            raise
        except (ValueError, OverflowError):
            # The driver's message would quote a piece of the address.
            raise StorageError(f"{address.name}: its host, port or an option is wrong") from None
        try:
            yield connection
        finally:
            with suppress(*FAULTS):
                await asyncio.wait_for(connection.close(), CLEAN_UP_SECONDS)


async def _roll_back(connection: "PoolConnectionProxy[asyncpg.Record]") -> None:
    try:
        await asyncio.wait_for(connection.execute("ROLLBACK"), CLEAN_UP_SECONDS)
    except BaseException as error:
        # The server rolls back when the connection ends. If it has ended already, this raises.
        with suppress(asyncpg.InterfaceError):
            connection.terminate()
        if not isinstance(error, FAULTS):
            raise


async def _keep_as_is(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """No setting or lock outlives its transaction, so the pool's reset query is not needed."""


@contextmanager
def _cancellation_kept() -> Iterator[None]:
    """On Python 3.11, the driver's `wait_for` drops a cancellation that comes with its result.

    A loop that is being stopped would then run on for ever.
    """
    task = asyncio.current_task()
    assert task is not None
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError


@contextmanager
def _errors(name: str) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        cause = str(error) or "no answer in time; a table is locked, or the server is stuck"
        raise StorageError(f"{name}: {cause}") from error


@lru_cache(maxsize=512)
def _numbered(sql: str) -> tuple[str, tuple[str, ...]]:
    """The query with `$1` for `:name`, and the names in order."""
    pattern = re.compile(r":([a-z_][a-z_0-9]*)")
    names = tuple(dict.fromkeys(pattern.findall(sql)))
    return pattern.sub(lambda found: f"${names.index(found[1]) + 1}", sql), names


def _arguments(names: tuple[str, ...], values: Mapping[str, object]) -> list[object]:
    return [int(value) if isinstance(value := values[name], bool) else value for name in names]
