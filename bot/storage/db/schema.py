"""Numbered migrations: `migrations/NNNN_name.sql`, applied in order."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from importlib import resources

from bot.storage.db.database import Damaged, Database, Session, StorageError

VERSION_TABLE = "schema_version"
_MIGRATION_LOCK = -1


def migrations() -> list[str]:
    files = (resources.files("bot.storage") / "migrations").iterdir()
    ordered = sorted((file for file in files if file.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text(encoding="utf-8") for file in ordered]


async def version_of(database: Database) -> int:
    """0 for an empty database. Refuses one that this release must not touch."""
    async with database.snapshot() as session:
        return await _version(session, database.name)


async def migrate(database: Database, target: int | None = None) -> None:
    """Bring the schema up to `target`, or to the newest, in one transaction."""
    async with database.transaction() as session:
        await session.lock(_MIGRATION_LOCK)
        version = await _version(session, database.name)
        if not version:
            await session.execute(f"CREATE TABLE {VERSION_TABLE} (version INTEGER PRIMARY KEY)")
        for number, script in enumerate(migrations()[version:target], version + 1):
            session.allow_slow_statements()
            for statement in re.sub(r"--.*", "", script).split(";"):
                if statement.strip():
                    await session.execute(statement)
            await session.insert(VERSION_TABLE, version=number)
        # Changes nothing, but finds a read-only database now and not at someone's first move.
        await session.execute(f"UPDATE {VERSION_TABLE} SET version = version")


async def check_tables(database: Database) -> None:
    """Raise `Damaged` unless the database has every table and column of its schema version."""
    async with database.snapshot() as session:
        present = await session.tables()
        for table, columns in _columns_at(await _version(session, database.name)).items():
            if table not in present:
                raise Damaged(f"{database.name}: the table {table} is missing")
            if missing := columns - set(await session.columns(table)):
                raise Damaged(f"{database.name}: the column {table}.{min(missing)} is missing")


@cache
def _columns_at(version: int) -> dict[str, set[str]]:
    """The columns of each table, found by running the migrations on an empty database."""
    tables: dict[str, set[str]] = {}
    with closing(sqlite3.connect(":memory:")) as empty:
        for script in migrations()[:version]:
            empty.executescript(script)
        for table, column in empty.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%'"
        ):
            tables.setdefault(table, set()).add(column)
    return tables


async def _version(session: Session, name: str) -> int:
    tables = await session.tables()
    if not tables:
        return 0
    if VERSION_TABLE not in tables:
        raise StorageError(f"{name}: it holds another program's tables")
    version: int = await session.value(f"SELECT max(version) FROM {VERSION_TABLE}") or 0
    if version > len(migrations()):
        raise StorageError(
            f"{name}: a newer release wrote it (schema {version}; this one knows up to "
            f"{len(migrations())}), so it was left untouched; upgrade solitaire-bot"
        )
    return version
