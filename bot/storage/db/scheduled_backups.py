"""Backups of the SQLite file that a running bot makes by itself."""

import asyncio
import logging
import shutil
import time
from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path

from bot.storage.db import backups
from bot.storage.db.database import StorageError
from bot.storage.db.sqlite import SqliteDatabase

log = logging.getLogger(__name__)
CHECK_SECONDS = 600
_PREFIX = "scheduled-"


@dataclass(frozen=True)
class BackupSchedule:
    database: Path
    folder: Path
    seconds: float
    keep: int

    async def run(self) -> None:
        """Back up whenever one is due, until cancelled. A failure is logged and tried again."""
        while True:
            try:
                if self.is_due():
                    log.info("Backed up to %s", await self.back_up())
            except (StorageError, OSError) as error:
                log.error("The scheduled backup failed, and the older ones are kept: %s", error)
            await asyncio.sleep(min(CHECK_SECONDS, self.seconds / 10))

    def is_due(self) -> bool:
        """Judged by the files, so a restart neither skips a backup nor adds one."""
        # A file dated in the future was made under a wrong clock, and must not stop backups.
        ages = (time.time() - file.stat().st_mtime for file in self._files())
        return not any(abs(age) < self.seconds for age in ages)

    async def back_up(self) -> Path:
        """Make a verified backup, and only then remove all but the newest `keep`."""
        for abandoned in self.folder.glob(f".{_PREFIX}*"):
            shutil.rmtree(abandoned)
        older, path = self._files(), self.folder / f"{_PREFIX}{backups.stamp()}.db"
        # On connections of its own, so that no player waits for one.
        async with aclosing(await SqliteDatabase.connect(self.database)) as database:
            await backups.back_up(database, path)
        for file in older[self.keep - 1 :]:
            file.unlink()
        return path

    def _files(self) -> list[Path]:
        """The newest first."""
        return sorted(self.folder.glob(f"{_PREFIX}*.db"), reverse=True)
