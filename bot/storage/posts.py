"""Posts and direct messages still to be sent. A row goes once it is sent, or has expired."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from bot.storage.db.database import Row, Session, from_row

DIRECT = 0
"""The `guild_id` of a direct message."""
_SAME_SUBJECT = "kind = :kind AND subject = :subject AND guild_id = :guild_id"
_SAME_POST = f"{_SAME_SUBJECT} AND player_key = :player_key"


class PostKind(StrEnum):
    DAILY = "daily"
    START = "start"
    ROUND = "round"
    FINAL = "final"
    COMPETITION_CARD = "competition_card"
    CALL = "call"
    """Calls the players of a competition for whom its start post has no room."""
    ALL_FINISHED = "all_finished"
    WELCOME = "welcome"
    DUEL_INVITED = "duel_invited"
    DUEL_ACCEPTED = "duel_accepted"
    DUEL_CARD = "duel_card"
    SEASON = "season"
    REMINDER = "reminder"
    ROLE = "role"
    """Not a message: the champion's role has to be moved."""


@dataclass(frozen=True)
class Post:
    kind: str
    subject: str
    """A day, a season, or a challenge's id."""
    guild_id: int
    channel_id: int
    due_at: int
    expires_at: int
    tried_at: int | None = None
    """When the first try began that may have reached Discord."""
    player_id: int | None = None
    """Whom it is for: the reader of a direct message, or the player whom a post calls."""
    live_until: int | None = None
    """If set, the sent message is kept up to date until then."""
    language: str = ""
    """For a direct message, the language to use if its reader has chosen none."""
    problem: str | None = None
    """Why the last try failed, as an encoded `Obstacle`."""
    problem_at: int | None = None

    @property
    def is_direct(self) -> bool:
        return self.guild_id == DIRECT


async def add(db: Session, post: Post) -> None:
    """Queue the post, unless the same one is waiting already."""
    await db.insert("posts", **_columns(post))


async def due(db: Session, now: int) -> list[Post]:
    """Oldest first, but a season's end comes before the new month's first post."""
    query = (
        "SELECT * FROM posts WHERE due_at <= :now AND expires_at > :now "
        f"ORDER BY kind <> '{PostKind.SEASON}', due_at"
    )
    return [_post(row) for row in await db.rows(query, now=now)]


async def claim(db: Session, post: Post, now: int, until: int) -> bool:
    """False if someone else has dealt with the post since it was read."""
    query = (
        "UPDATE posts SET due_at = :until, tried_at = coalesce(tried_at, :now) "
        f"WHERE {_SAME_POST} AND due_at = :due_at"
    )
    return await db.execute(query, now=now, until=until, **_columns(post)) > 0


async def release(db: Session, post: Post, until: int) -> None:
    """Undo a claim whose try surely posted nothing, and store the post's problem."""
    query = (
        "UPDATE posts SET due_at = :until, tried_at = :tried_at, problem = :problem, "
        f"problem_at = :problem_at WHERE {_SAME_POST} AND channel_id = :channel_id"
    )
    await db.execute(query, until=until, **_columns(post))


async def remove(db: Session, kind: str, subject: str, guild_id: int) -> None:
    """Withdraw the posts on a subject, whomever they are for."""
    query = f"DELETE FROM posts WHERE {_SAME_SUBJECT}"
    await db.execute(query, kind=kind, subject=subject, guild_id=guild_id)


async def remove_one(db: Session, post: Post) -> None:
    await db.execute(f"DELETE FROM posts WHERE {_SAME_POST}", **_columns(post))


async def remove_expired(db: Session, now: int, keep_seconds: int) -> None:
    """Posts for a channel stay `keep_seconds` longer, so that admins can see what was not sent."""
    await db.execute(
        "DELETE FROM posts WHERE expires_at <= :now "
        f"AND (expires_at <= :long_ago OR guild_id = {DIRECT} OR kind = '{PostKind.ROLE}')",
        now=now,
        long_ago=now - keep_seconds,
    )


async def waiting(db: Session, guild_id: int) -> list[Post]:
    query = "SELECT * FROM posts WHERE guild_id = :guild ORDER BY due_at"
    return [_post(row) for row in await db.rows(query, guild=guild_id)]


async def retry_failed_in_future(db: Session, now: int, future: int) -> None:
    """Make posts due again whose last try is dated after `future`, which a wrong clock does."""
    await db.execute(
        "UPDATE posts SET due_at = :now, problem = NULL, problem_at = NULL, "
        "tried_at = CASE WHEN tried_at > :now THEN :now ELSE tried_at END "
        "WHERE tried_at > :future OR problem_at > :future",
        now=now,
        future=future,
    )


def _columns(post: Post) -> Row:
    return asdict(post) | {"player_key": post.player_id or 0}


def _post(row: Row) -> Post:
    return from_row(Post, {name: value for name, value in row.items() if name != "player_key"})
