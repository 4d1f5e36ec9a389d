"""A process's claim on a PostgreSQL database, or on some of its shards.

The claim is a set of advisory locks, held by one transaction that stays open. Session locks would
not do: behind PgBouncer in transaction mode they stay with a server process that others then use.
The transaction holds no snapshot, so it does not hold up vacuuming.
"""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import asyncpg

from bot.storage.db.database import InUse, StorageError
from bot.storage.db.postgres import SILENCE_SECONDS, single_connection
from bot.storage.db.postgres_address import read_address

log = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 5.0
# A lock has two keys. The first is the schema, since each schema can hold a bot of its own. The
# second is a shard's id, or _EVERYTHING, or _COUNTS plus the number of shards.
_EVERYTHING, _COUNTS = 1_000_000, 2_000_000
_SCHEMA = "coalesce((SELECT oid FROM pg_namespace WHERE nspname = current_schema()), 0)"
_LOCKS = (
    f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = {_SCHEMA} "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


class Claim:
    """Entering raises `InUse` if the claim is taken. With no shard ids, it is for everything.

    After an outage the claim is made again. If another process has taken it by then, the block is
    cancelled and raises `InUse`.
    """

    def __init__(self, url: str, shard_count: int | None, shard_ids: Sequence[int] | None) -> None:
        self._address = read_address(url)
        self._shard_count, self._shard_ids = shard_count or 1, sorted(shard_ids or ())
        self._server_process = 0
        self._made = asyncio.Event()

    async def __aenter__(self) -> None:
        self._holding = asyncio.create_task(self._hold(asyncio.current_task()))
        self._holding.add_done_callback(lambda _: self._made.set())
        try:
            await self._made.wait()
        except asyncio.CancelledError:
            await self.__aexit__()
            raise
        if self._holding.done():
            self._holding.result()

    async def __aexit__(self, *_: object) -> None:
        self._holding.cancel()
        await asyncio.wait([self._holding])
        if not self._holding.cancelled():
            self._holding.result()

    async def _hold(self, owner: "asyncio.Task[Any] | None") -> None:
        while True:
            try:
                async with single_connection(self._address) as connection:
                    await self._take(connection)
                    await self._keep_alive(connection)
            except StorageError as error:
                if not self._made.is_set():
                    raise
                if isinstance(error, InUse) and owner:
                    owner.cancel()
                    raise
                log.debug("The claim on the database will be made again: %s", error)
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _take(self, connection: "asyncpg.Connection[asyncpg.Record]") -> None:
        async def lock(key: int, shared: bool = False) -> bool:
            function = "pg_try_advisory_xact_lock" + ("_shared" if shared else "")
            return bool(await connection.fetchval(f"SELECT {function}({_SCHEMA}::int, {key})"))

        name, count = self._address.name, _COUNTS + self._shard_count
        await connection.execute(
            "BEGIN ISOLATION LEVEL READ COMMITTED; "
            f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'"
        )
        if await connection.fetchval(f"{_LOCKS} AND pid = {self._server_process}"):
            raise StorageError(f"{name}: the server has not yet dropped our last connection")
        if not await lock(_EVERYTHING, shared=bool(self._shard_ids)):
            raise InUse(f"{name}: another bot or a restore is using it; stop that first")
        await lock(count, shared=True)
        if await connection.fetchval(f"{_LOCKS} AND objid > {_COUNTS} AND objid <> {count}"):
            raise InUse(f"{name}: a bot with another SHARD_COUNT is using it; stop that first")
        for shard in self._shard_ids:
            if not await lock(shard):
                raise InUse(f"{name}: another bot has shard {shard}; give each its own SHARD_IDS")
        self._server_process = await connection.fetchval("SELECT pg_backend_pid()")

    async def _keep_alive(self, connection: "asyncpg.Connection[asyncpg.Record]") -> None:
        while True:
            # This also drops the snapshot that the last query with a result still holds.
            await connection.execute("SELECT 1")
            self._made.set()
            await asyncio.sleep(HEARTBEAT_SECONDS)
