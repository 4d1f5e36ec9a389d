"""Asks Discord whether a server's leaders are still its members, before they are named."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.answering.delivery import UNDELIVERED, retried
from bot.chat.base_client import BaseClient
from bot.services.league.departures import next_to_check, note_answer

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
# By server, so that a post and an edit do not both ask about the same player.
_checking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def check_leaders(bot: BaseClient, guild_id: int) -> None:
    """Take those who have left off the tables. Raises one of `UNDELIVERED` if Discord is down."""
    context, guild = bot.services.context, bot.get_guild(guild_id)
    async with _checking.setdefault(guild_id, asyncio.Lock()):
        while player_ids := await next_to_check(context, guild_id):
            for player_id in player_ids:
                # Where the bot is no member itself, it can't ask.
                present = guild is None or await _is_member(guild, player_id)
                await note_answer(context, guild_id, player_id, present)


async def try_checking_leaders(bot: BaseClient, guild_id: int) -> None:
    """For a table that is not final, which is better shown unchecked than not at all."""
    with suppress(*UNDELIVERED):
        await check_leaders(bot, guild_id)


async def _is_member(guild: discord.Guild, user_id: int) -> bool:
    try:
        await retried(lambda: guild.fetch_member(user_id))
    except (discord.NotFound, discord.Forbidden) as error:
        return error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
    return True
