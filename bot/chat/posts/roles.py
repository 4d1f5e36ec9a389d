"""Moves the champion's role. Giving or taking a role is safe to repeat."""

from functools import partial

import discord

from bot.chat.answering.delivery import retried
from bot.chat.base_client import BaseClient
from bot.chat.internals import set_role
from bot.chat.posts.destination import guild_of
from bot.chat.posts.permissions import obstacles_to_giving, obstacles_to_moving
from bot.language import _, language_for, speaking
from bot.services.posting.problems import Obstacle
from bot.storage.posts import Post
from bot.storage.role_holders import RoleChange


async def move_role(bot: BaseClient, post: Post) -> None:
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


async def _change(bot: BaseClient, guild: discord.Guild, change: RoleChange) -> None:
    outbox, role = bot.services.outbox, guild.get_role(change.role_id)
    if role is None:
        await outbox.drop_role_change(change)
        return
    # The role may have moved, or gained powers, since an admin chose it.
    if obstacles := (obstacles_to_giving if change.give else obstacles_to_moving)(role):
        raise obstacles[0]
    reason = await _audit_reason(bot, guild, change)
    request = partial(set_role, bot, guild.id, change.user_id, role.id, change.give, reason)
    try:
        await retried(request)
    except discord.NotFound:
        # The player has left the server.
        await outbox.drop_role_change(change)
    else:
        await outbox.role_changed(change)


async def _audit_reason(bot: BaseClient, guild: discord.Guild, change: RoleChange) -> str:
    server = await bot.services.admin.server(guild.id)
    with speaking(language_for(server.language, guild.preferred_locale)):
        if change.give:
            # Translators: in a server's audit log, why a member was given a role.
            return _("Won the last solitaire season")
        # Translators: in a server's audit log, why a role was taken from a member.
        return _("The solitaire champion's role has moved on, or was turned off")
