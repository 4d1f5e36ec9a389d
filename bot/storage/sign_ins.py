"""The web board's links, and the browsers that they signed in. Only digests are stored."""

from dataclasses import dataclass, fields

from bot.storage.db.database import Session
from bot.storage.players import Player, player_from


@dataclass(frozen=True)
class SignIn:
    """Where and in which Discord language a link was asked for, and when it stops working."""

    guild_id: int | None
    discord_language: str
    expires_at: int
    channel_id: int | None = None


async def add_link(db: Session, digest: str, player_id: int, link: SignIn) -> None:
    await db.insert("sign_ins", digest=digest, player_id=player_id, used=False, **vars(link))


async def use_link(db: Session, link: str, token: str, expires_at: int) -> None:
    """Turn a link's row into a browser's, unless another request has just done so."""
    await db.execute(
        "UPDATE sign_ins SET digest = :token, used = 1, expires_at = :expires_at "
        "WHERE digest = :link AND used = 0",
        link=link,
        token=token,
        expires_at=expires_at,
    )


async def find(db: Session, digest: str, used: bool, now: int) -> tuple[Player, SignIn] | None:
    """A browser's row if `used`, or else a link's, that lasts beyond `now`."""
    row = await db.row(
        "SELECT p.*, s.guild_id, s.discord_language, s.expires_at, s.channel_id "
        "FROM sign_ins s JOIN players p ON p.id = s.player_id "
        "WHERE s.digest = :digest AND s.used = :used AND s.expires_at > :now",
        digest=digest,
        used=used,
        now=now,
    )
    if row is None:
        return None
    sign_in = SignIn(*(row.pop(field.name) for field in fields(SignIn)))
    return player_from(row), sign_in


async def browsers_of(db: Session, player_id: int, now: int) -> set[str]:
    query = "SELECT digest FROM sign_ins WHERE player_id = :id AND used = 1 AND expires_at > :now"
    return set(await db.column(query, id=player_id, now=now))


async def keep_newest(db: Session, player_id: int, kept: str, used: bool, most: int) -> None:
    """Leave `most` of the player's links, or of their browsers, with `kept` among them."""
    others = "player_id = :id AND used = :used AND digest <> :kept"
    await db.execute(
        f"DELETE FROM sign_ins WHERE {others} AND digest NOT IN "
        f"(SELECT digest FROM sign_ins WHERE {others} ORDER BY expires_at DESC LIMIT :room)",
        id=player_id,
        used=used,
        kept=kept,
        room=most - 1,
    )


async def delete(db: Session, digest: str) -> None:
    await db.execute("DELETE FROM sign_ins WHERE digest = :digest", digest=digest)


async def delete_all(db: Session, player_id: int) -> None:
    await db.execute("DELETE FROM sign_ins WHERE player_id = :id", id=player_id)


async def delete_expired(db: Session, now: int) -> None:
    await db.execute("DELETE FROM sign_ins WHERE expires_at <= :now", now=now)
