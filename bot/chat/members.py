"""Asks Discord whether someone is still in a server."""

import discord

from bot.chat.answering.delivery import UNDELIVERED, retried
from bot.chat.base_client import BaseClient
from bot.chat.internals import get_member

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


async def is_member(bot: BaseClient, guild_id: int, user_id: int) -> bool | None:
    """None if Discord can't say just now. Where the bot is no member itself, everyone counts."""
    if not bot.is_ready():
        return None
    if bot.serves(guild_id) and bot.get_guild(guild_id) is None:
        return True
    try:
        await retried(lambda: get_member(bot, guild_id, user_id))
    except (discord.NotFound, discord.Forbidden) as error:
        return error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
    except UNDELIVERED:
        return None
    return True
