"""What the queries need of a database. Parameters are written `:name`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, TypeVar

Row = dict[str, Any]
_Stored = TypeVar("_Stored")
# How long a query waits for a busy database before the player is told.
PATIENCE_SECONDS = 10.0


class StorageError(Exception):
    """The database could not be opened, read or written. The message names the cause."""


class Damaged(StorageError):
    """The database is corrupt, or lacks a table or column of its schema version."""


class InUse(StorageError):
    """Another bot, or a restore, has claimed the database or one of the shards."""


class Session(ABC):
    @abstractmethod
    async def execute(self, sql: str, /, **values: object) -> int:
        """Run a statement, and return how many rows it changed."""

    @abstractmethod
    async def execute_many(self, sql: str, rows: Sequence[Mapping[str, object]]) -> None: ...

    @abstractmethod
    async def rows(self, sql: str, /, **values: object) -> list[Row]: ...

    @abstractmethod
    async def lock(self, key: int) -> None:
        """Keep other transactions that lock `key` waiting until this one ends."""

    @abstractmethod
    async def tables(self) -> list[str]: ...

    @abstractmethod
    async def columns(self, table: str) -> list[str]: ...

    def allow_slow_statements(self) -> None:  # noqa: B027  # SQLite sets them no limit
        """Lift this session's time limit for a statement, as a migration or a restore needs."""

    async def row(self, sql: str, /, **values: object) -> Row | None:
        return next(iter(await self.rows(sql, **values)), None)

    async def all(self, kind: type[_Stored], sql: str, /, **values: object) -> list[_Stored]:
        return [from_row(kind, row) for row in await self.rows(sql, **values)]

    async def first(self, kind: type[_Stored], sql: str, /, **values: object) -> _Stored | None:
        return next(iter(await self.all(kind, sql, **values)), None)

    async def column(self, sql: str, /, **values: object) -> list[Any]:
        return [next(iter(row.values())) for row in await self.rows(sql, **values)]

    async def value(self, sql: str, /, **values: object) -> Any:
        return next(iter(await self.column(sql, **values)), None)

    async def insert(self, table: str, /, **values: object) -> bool:
        """Add a row, and return False if a unique index already has such a row."""
        sql = f"{insertion(table, list(values))} ON CONFLICT DO NOTHING"
        return await self.execute(sql, **values) > 0


class Database(ABC):
    name: str
    """The database's path or address, with no password."""
    backup_folder: Path
    before_migration: Path | None = None
    """The backup that was made on opening it, if it had to be migrated."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Session]:
        """A session whose writes are committed together, or not at all."""

    def one_write(self) -> AbstractAsyncContextManager[Session]:
        """As `transaction`, for a caller that writes with one statement and takes no lock."""
        return self.transaction()

    @abstractmethod
    def reading(self) -> AbstractAsyncContextManager[Session]:
        """A session that never waits for a writer."""

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Session]:
        """A reading session that sees one moment throughout."""

    async def erase_deleted(self) -> None:  # noqa: B027  # PostgreSQL's files are not the bot's
        """Remove deleted rows from the database's files too. Call it outside any session."""

    @abstractmethod
    async def aclose(self) -> None: ...


def from_row(kind: type[_Stored], row: Row) -> _Stored:
    """Both databases keep flags as 0 and 1, so fields typed `bool` are converted."""
    flags = {name: bool(row[name]) for name in row if kind.__annotations__[name] is bool}
    return kind(**row | flags)


def insertion(table: str, columns: Sequence[str]) -> str:
    places = ", ".join(f":{column}" for column in columns)
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})"


def one_of(column: str, ids: Sequence[int]) -> tuple[str, dict[str, int]]:
    """A condition that `column` holds one of a few ids, and its parameters."""
    values = {f"one_of_{nth}": each for nth, each in enumerate(ids)}
    return f"{column} IN ({', '.join(f':{name}' for name in values)})", values


def assignments(columns: Mapping[str, object]) -> str:
    return ", ".join(f"{column} = :{column}" for column in columns)
