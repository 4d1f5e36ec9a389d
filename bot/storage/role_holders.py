"""Who holds a champion's role. It is stored because the bot may not list a server's members."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage.db.database import Session

_UNSETTLED = "(champion_id IS NULL OR given = 0)"
_SAME_HOLDER = "guild_id = :guild_id AND role_id = :role_id AND user_id = :user_id"


class RoleChange(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int
    give: bool
    """False if the role is to be taken back."""


async def appoint(
    db: Session, guild_id: int, role_id: int | None, player_ids: Iterable[int]
) -> None:
    """From now on only these players should have a champion's role here, and only this one."""
    query = "UPDATE role_holders SET champion_id = NULL WHERE guild_id = :guild"
    await db.execute(query, guild=guild_id)
    for player_id in player_ids if role_id else ():
        await db.execute(
            "INSERT INTO role_holders (guild_id, role_id, user_id, champion_id) "
            "VALUES (:guild, :role, :player, :player) ON CONFLICT (guild_id, role_id, user_id) "
            "DO UPDATE SET champion_id = excluded.champion_id, given = 0",
            guild=guild_id,
            role=role_id,
            player=player_id,
        )


async def servers_with_changes(db: Session) -> list[int]:
    return await db.column(f"SELECT DISTINCT guild_id FROM role_holders WHERE {_UNSETTLED}")


async def changes(db: Session, guild_id: int) -> list[RoleChange]:
    """What is still to be asked of Discord, removals first."""
    query = f"""SELECT guild_id, role_id, user_id, champion_id IS NOT NULL AS give
        FROM role_holders WHERE guild_id = :guild AND {_UNSETTLED} ORDER BY give, user_id"""
    return await db.all(RoleChange, query, guild=guild_id)


async def record(db: Session, change: RoleChange) -> None:
    """Discord has made the change. The user may have gained or lost the title meanwhile."""
    values = change._asdict()
    await db.execute(f"UPDATE role_holders SET given = :give WHERE {_SAME_HOLDER}", **values)
    if not change.give:
        query = f"DELETE FROM role_holders WHERE {_SAME_HOLDER} AND champion_id IS NULL"
        await db.execute(query, **values)


async def forget(db: Session, change: RoleChange) -> None:
    await db.execute(f"DELETE FROM role_holders WHERE {_SAME_HOLDER}", **change._asdict())


async def forget_member(db: Session, guild_id: int, user_id: int) -> None:
    """Whoever leaves a server loses its roles."""
    query = "DELETE FROM role_holders WHERE guild_id = :guild AND user_id = :user"
    await db.execute(query, guild=guild_id, user=user_id)


async def forget_server(db: Session, guild_id: int) -> None:
    await db.execute("DELETE FROM role_holders WHERE guild_id = :guild", guild=guild_id)


async def forget_overdue_removals(db: Session, now: int) -> None:
    """Keep no former champion's id once the post that should take their role has expired."""
    await db.execute(
        "DELETE FROM role_holders WHERE champion_id IS NULL AND guild_id IN "
        "(SELECT guild_id FROM posts WHERE kind = 'role' AND expires_at <= :now)",
        now=now,
    )
