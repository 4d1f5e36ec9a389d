"""In a container, only a mounted folder outlives the next deploy."""

from pathlib import Path

from bot.config import Settings
from bot.engine.errors import Refusal
from bot.storage.db.opening import sqlite_path

MOUNTS = Path("/proc/self/mounts")


def check_volume(settings: Settings) -> None:
    """Raises `Refusal` if a SQLite file would lie in the container's own file system."""
    path = sqlite_path(settings.database_url)
    if not (settings.in_container and path):
        return
    folder = path.resolve().parent
    # `Path.is_mount` misses a folder that is mounted from the device that the root is on.
    points = (line.split()[1] for line in MOUNTS.read_text(errors="replace").splitlines())
    mounts = {Path(point.replace(r"\040", " ")) for point in points if point != "/"}
    if mounts.isdisjoint([folder, *folder.parents]):
        raise Refusal(
            f"{folder} is not on a volume, so every game would be lost with this container. "
            f"Mount one there (docker run -v solitaire:{folder} …), or set DATABASE_URL to "
            "PostgreSQL. To recover an earlier container's data, see CHANGELOG.md"
        )
