"""The backups that a running bot makes by itself, and the end of every automatic copy."""

import asyncio
import glob
import logging
import os
import shutil
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.storage.db import backups
from bot.storage.db.backups import STAMP_PATTERN
from bot.storage.db.database import Damaged, Database, StorageError
from bot.storage.db.sqlite import SqliteDatabase, make_private

log = logging.getLogger(__name__)
CHECK_SECONDS = 600
# Left free for the game, besides room for the database to double.
SPARE_BYTES = 16_000_000
_USUAL_NAME = "solitaire"


@dataclass(frozen=True)
class BackupSchedule:
    """Times are those of the files, so a restart neither skips a backup nor adds one."""

    database: Database
    folder: Path
    seconds: float
    """Between backups. With 0, or on PostgreSQL, none is made, and old copies still expire."""
    keep: int
    lifetime: float
    """Seconds until any automatic copy is deleted, since it may hold a player who has left."""
    now: Callable[[], float]

    async def run(self, clock_checked: asyncio.Event) -> None:
        """Keep up until cancelled. At first it waits, since a host may boot with a wrong date."""
        copies = [*self._automatic_copies(), *self.database.backup_folder.glob("*.db")]
        make_private(*filter(Path.is_file, copies))
        pause, checked_at = min(CHECK_SECONDS, self.seconds / 10 or CHECK_SECONDS), 0.0
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await clock_checked.wait()
            clock_checked.clear()
            if abs(self.now() - checked_at) >= pause:
                if not checked_at and self.database.before_migration:
                    with suppress(OSError):
                        os.utime(self.database.before_migration, (self.now(), self.now()))
                checked_at = self.now()
                await self.keep_up()

    async def keep_up(self) -> None:
        """Back up if that is due, and delete what has expired. A failure is only logged."""
        try:
            if self.seconds and isinstance(self.database, SqliteDatabase):
                await self._back_up_if_due(self.database.path)
        except (StorageError, OSError) as error:
            log.error("The scheduled backup failed, and the older ones are kept: %s", error)
            if isinstance(error, Damaged):
                # The old copies may be the only good data.
                return
        for file in self._automatic_copies():
            try:
                # Early by one pause, so that none outlasts its time.
                if self.now() - file.stat().st_mtime >= self.lifetime - CHECK_SECONDS:
                    shutil.rmtree(file) if file.is_dir() else file.unlink()
                    log.info("Deleted the expired backup %s", file)
            except FileNotFoundError:
                pass
            except OSError as error:
                log.error("Could not delete an expired backup: %s", error)

    async def _back_up_if_due(self, live: Path) -> None:
        """Make a verified backup, and only then remove all but the newest `keep`."""
        # Databases may share a folder, as the playground's does.
        prefix = "scheduled" if live.stem == _USUAL_NAME else f"scheduled-{live.stem}"
        pattern = f"{glob.escape(prefix)}-{STAMP_PATTERN}.db"
        older = sorted(self.folder.glob(pattern), reverse=True)
        # A file dated in the future was made under a wrong clock, and must not stop backups.
        if any(abs(self.now() - file.stat().st_mtime) < self.seconds for file in older):
            return
        for abandoned in self.folder.glob(f".{pattern}-*"):
            shutil.rmtree(abandoned)
        self._check_room(live)
        path = self.folder / f"{prefix}-{backups.stamp()}.db"
        # On connections of its own, so that no player waits for one.
        async with aclosing(await SqliteDatabase.connect(live)) as database:
            await backups.back_up(database, path)
        os.utime(path, (self.now(), self.now()))
        log.info("Backed up to %s", path)
        for file in older[self.keep - 1 :]:
            file.unlink()

    def _check_room(self, live: Path) -> None:
        """A backup must never take the last of the disk that the game is on."""
        self.folder.mkdir(parents=True, exist_ok=True)
        needed = 2 * live.stat().st_size + SPARE_BYTES
        shared = self.folder.stat().st_dev == live.stat().st_dev
        if shared and shutil.disk_usage(self.folder).free < needed:
            raise StorageError(f"{self.folder}: it needs {needed / 1e6:.0f} MB free")

    def _automatic_copies(self) -> set[Path]:
        """With the drafts that a kill left, and the damaged files that a restore set aside."""
        found = {
            file
            for folder in (self.folder, self.database.backup_folder)
            for reason in ("scheduled", "schema", "replaced")
            for dot in ("", ".")
            for file in folder.glob(f"{dot}{reason}*-{STAMP_PATTERN}.db*")
        }
        if isinstance(self.database, SqliteDatabase):
            live = self.database.path
            found |= set(live.parent.glob(f"{glob.escape(live.stem)}-damaged-{STAMP_PATTERN}*"))
        return found
