"""`backup`, `restore` and `copy-to-postgres`."""

import asyncio
from argparse import Namespace
from collections.abc import Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.config import load_settings
from bot.engine.errors import Refusal
from bot.storage.db import backups
from bot.storage.db.database import Damaged, StorageError
from bot.storage.db.opening import POSTGRES_PREFIXES, claimed, connected, opened, sqlite_path


def backup(options: Namespace) -> None:
    url, file = load_settings().database_url, options.file
    live = sqlite_path(url)
    if file.parts and file.parts[0] in ("postgres:", "postgresql:"):
        raise Refusal("name a file; to copy into PostgreSQL, use copy-to-postgres")
    if file.is_dir() or (live and live.resolve() == file.resolve()):
        raise Refusal(f"{file}: that is a folder or the database itself; name a new file")
    if file.exists() and not options.force:
        raise Refusal(f"{file}: it exists already; name a new file, or add --force to replace it")
    _run(_back_up(url, file))
    print(f"Backed up to {file}")


def restore(options: Namespace) -> None:
    _run(_restore(options.file, load_settings().database_url, options.force))


def copy_to_postgres(options: Namespace) -> None:
    if not options.url.startswith(POSTGRES_PREFIXES):
        raise Refusal("URL must start with postgresql://")
    with TemporaryDirectory() as folder:
        snapshot = Path(folder, "snapshot.db")
        _run(_back_up(load_settings().database_url, snapshot))
        _run(_restore(snapshot, options.url, options.force))
    print("Now set DATABASE_URL to that address.")


async def _back_up(url: str, file: Path) -> None:
    if (path := sqlite_path(url)) and not path.exists():
        raise Refusal(f"{path}: there is no database here; check DATABASE_URL")
    async with connected(url) as database:
        await backups.back_up(database, file)


async def _restore(file: Path, url: str, force: bool) -> None:
    async with backups.verified_backup(file) as source, claimed(url):
        path = sqlite_path(url)
        if path and path.exists() and await backups.is_damaged(path):
            if not force:
                raise Refusal(f"{path}: it is damaged; add --force to set it aside and restore")
            print(f"The damaged database is kept as {backups.set_aside(path)}")
        elif not path:
            await _refuse_damaged_postgres(url)
        async with opened(url) as database:
            if await backups.holds_data(database):
                if not force:
                    raise Refusal(f"{database.name}: it holds data; add --force to replace that")
                print(f"The old data is kept as {await backups.keep_copy(database, 'replaced')}")
            rows = await backups.replace_contents(source, database)
            print(f"Copied and verified {rows:,} rows into {database.name}")


async def _refuse_damaged_postgres(url: str) -> None:
    """It can't be set aside as a file can, and restoring over it would keep no copy."""
    try:
        async with connected(url) as database:
            await backups.verify(database)
    except Damaged as error:
        raise Refusal(f"{error}; make an empty database, and restore into that") from None


def _run(work: Coroutine[None, None, None]) -> None:
    try:
        asyncio.run(work)
    except StorageError as error:
        raise Refusal(str(error)) from None
