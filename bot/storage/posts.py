"""Channel posts still to be made. A row goes once its post is out, or is too late."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from bot.storage.database import Session, from_row

_SAME_POST = "kind = :kind AND subject = :subject AND guild_id = :guild_id"


class PostKind(StrEnum):
    DAILY = "daily"
    START = "start"
    FINAL = "final"


@dataclass(frozen=True)
class Post:
    kind: str
    subject: str
    """A day, or a challenge's id."""
    guild_id: int
    channel_id: int
    due_at: int
    expires_at: int
    tried_at: int | None = None
    """When the first try began that may have reached Discord."""


async def add(db: Session, post: Post) -> None:
    await db.insert("posts", **asdict(post))


async def due(db: Session, now: int) -> list[Post]:
    query = "SELECT * FROM posts WHERE due_at <= :now AND expires_at > :now ORDER BY due_at"
    return [from_row(Post, row) for row in await db.rows(query, now=now)]


async def claim(db: Session, post: Post, now: int, until: int) -> bool:
    """False if someone else has dealt with the post since it was read."""
    query = (
        "UPDATE posts SET due_at = :until, tried_at = coalesce(tried_at, :now) "
        f"WHERE {_SAME_POST} AND due_at = :due_at"
    )
    return await db.execute(query, now=now, until=until, **asdict(post)) > 0


async def release(db: Session, post: Post, until: int) -> None:
    """Undo a claim whose try surely posted nothing."""
    query = (
        "UPDATE posts SET due_at = :until, tried_at = :tried_at "
        f"WHERE {_SAME_POST} AND channel_id = :channel_id"
    )
    await db.execute(query, until=until, **asdict(post))


async def remove(db: Session, kind: str, subject: str, guild_id: int) -> None:
    query = f"DELETE FROM posts WHERE {_SAME_POST}"
    await db.execute(query, kind=kind, subject=subject, guild_id=guild_id)


async def remove_expired(db: Session, now: int) -> None:
    await db.execute("DELETE FROM posts WHERE expires_at <= :now", now=now)


async def waiting_dailies(db: Session, guild_id: int) -> list[Post]:
    query = "SELECT * FROM posts WHERE kind = 'daily' AND guild_id = :guild"
    return [from_row(Post, row) for row in await db.rows(query, guild=guild_id)]
