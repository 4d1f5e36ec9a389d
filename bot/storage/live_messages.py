"""Messages already in Discord that the bot keeps up to date by editing them."""

from typing import NamedTuple

from bot.storage.db.database import Row, Session
from bot.storage.posts import Post

_LAST_EDIT_TRIED_SECONDS = 7 * 86_400
# An edit that is under way puts its message off for this long.
_SOON_SECONDS = 120


class LiveMessage(NamedTuple):
    message_id: int
    post: Post
    """What the message is about. Its `due_at` is when the message was sent."""
    revision: int
    """Counts the calls of `refresh`, so that one made during an edit is not lost."""
    digest: str
    """Stands for what the message shows, so that an edit which changes nothing is skipped."""


async def add(
    db: Session, post: Post, message_id: int, digest: str = "", due_at: int | None = None
) -> None:
    """Keep the message that shows `post` up to date, until `post.live_until`."""
    await db.insert(
        "live_messages",
        message_id=message_id,
        kind=post.kind,
        subject=post.subject,
        guild_id=post.guild_id,
        channel_id=post.channel_id,
        player_id=post.player_id,
        language=post.language,
        sent_at=post.due_at,
        live_until=post.live_until,
        due_at=due_at,
        digest=digest,
    )


async def refresh(db: Session, kind: str, subject: str, now: int, in_turn: bool = False) -> None:
    """Have every message of this kind and subject edited to show the present state.

    With `in_turn`, one that is waiting for a much later edit goes on waiting.
    """
    due_at = "CASE WHEN due_at > :soon THEN due_at ELSE :now END" if in_turn else ":now"
    query = f"""UPDATE live_messages SET due_at = {due_at}, revision = revision + 1
        WHERE kind = :kind AND subject = :subject"""
    await db.execute(query, now=now, soon=now + _SOON_SECONDS, kind=kind, subject=subject)


async def exists(db: Session, kind: str, subject: str) -> bool:
    query = "SELECT 1 FROM live_messages WHERE kind = :kind AND subject = :subject LIMIT 1"
    return bool(await db.value(query, kind=kind, subject=subject))


async def due(db: Session, now: int) -> list[LiveMessage]:
    """An edit stays due after `live_until`, or an outage would leave a post open for ever."""
    query = "SELECT * FROM live_messages WHERE due_at <= :now ORDER BY due_at"
    return [_message(row) for row in await db.rows(query, now=now)]


async def reschedule(db: Session, message: LiveMessage, due_at: int | None) -> None:
    """Store the message's digest and when it is next due, unless a `refresh` came meanwhile."""
    await db.execute(
        "UPDATE live_messages SET digest = :digest, "
        "due_at = CASE WHEN revision = :revision THEN :due_at ELSE due_at END "
        "WHERE message_id = :id",
        digest=message.digest,
        revision=message.revision,
        due_at=due_at,
        id=message.message_id,
    )


async def remove(db: Session, message_id: int) -> None:
    await db.execute("DELETE FROM live_messages WHERE message_id = :id", id=message_id)


async def remove_expired(db: Session, now: int) -> None:
    """Forget those that have had their last edit, or whose last edit has long been failing."""
    await db.execute(
        "DELETE FROM live_messages WHERE live_until <= :now "
        "AND (due_at IS NULL OR due_at > :now AND live_until <= :long_ago)",
        now=now,
        long_ago=now - _LAST_EDIT_TRIED_SECONDS,
    )


def _message(row: Row) -> LiveMessage:
    post = Post(
        row["kind"],
        row["subject"],
        row["guild_id"],
        row["channel_id"],
        due_at=row["sent_at"],
        expires_at=row["live_until"],
        player_id=row["player_id"],
        live_until=row["live_until"],
        language=row["language"],
    )
    return LiveMessage(row["message_id"], post, row["revision"], row["digest"])
