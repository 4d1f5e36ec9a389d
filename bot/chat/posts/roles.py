"""Moves the champion's role. Giving or taking a role is safe to repeat."""

from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.chat.delivery import retried
from bot.chat.posts.destination import guild_of
from bot.services.problems import Cause, Obstacle
from bot.storage.posts import Post
from bot.storage.role_holders import RoleChange

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

# With any of these, winning at solitaire would give power over other members.
POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
)


def check_may_move(role: discord.Role) -> None:
    """Raise `Obstacle` unless Discord lets the bot give and take this role."""
    me = role.guild.me
    if role.is_default() or role.managed:
        raise Obstacle(Cause.ROLE_MANAGED, str(role.id))
    if not me.guild_permissions.manage_roles:
        raise Obstacle(Cause.ROLE_PERMISSION, str(role.id))
    if role >= me.top_role:
        raise Obstacle(Cause.ROLE_ORDER, str(role.id))


def check_is_harmless(role: discord.Role) -> None:
    """Raise `Obstacle` if the role gives a power, anywhere, that ordinary members lack."""
    granted = role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    if (granted & POWERS & ~role.guild.default_role.permissions).value:
        raise Obstacle(Cause.ROLE_POWERFUL, str(role.id))


async def move_role(bot: "SolitaireBot", post: Post) -> None:
    """Claim the post, make each change that its server is waiting for, and report it done."""
    outbox = bot.services.outbox
    if not await outbox.claim(post):
        return
    guild, obstacles = guild_of(bot, post), []
    for change in await outbox.role_changes(guild.id):
        try:
            await _change(bot, guild, change)
        except Obstacle as obstacle:
            # A former role that is out of reach must not keep the new one from being given.
            obstacles.append(obstacle)
    if obstacles:
        raise obstacles[-1]
    await outbox.done(post)


async def _change(bot: "SolitaireBot", guild: discord.Guild, change: RoleChange) -> None:
    outbox, role = bot.services.outbox, guild.get_role(change.role_id)
    if role is None:
        await outbox.drop_role_change(change)
        return
    check_may_move(role)
    if change.give:
        # The role may have gained powers since an admin chose it.
        check_is_harmless(role)
    request = bot.http.add_role if change.give else bot.http.remove_role
    try:
        await retried(partial(request, guild.id, change.user_id, role.id))
    except discord.NotFound:
        # The player has left the server.
        await outbox.drop_role_change(change)
    else:
        await outbox.role_changed(change)
