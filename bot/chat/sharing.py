"""Posts a result that is shared from a browser, where no interaction vouches for the player."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.chat.answering.delivery import UNDELIVERED, retried
from bot.chat.base_client import BaseClient
from bot.chat.drawing import drawn
from bot.chat.posts.destination import Destination, show
from bot.language import language_for, speaking
from bot.present.screen import Screen
from bot.present.share import Channel, NotPosted
from bot.services.calendar import MINUTE
from bot.storage.players import Player

_TRUST_SECONDS = 10 * MINUTE
# A name on a button holds up a game's last move, and a post only the press that asked for it.
_PATIENCE_SECONDS, _FRESH_PATIENCE_SECONDS = 1, 5


class ChatPoster:
    def __init__(self, bot: BaseClient) -> None:
        self._bot = bot
        self._asked: dict[tuple[int, ...], tuple[int, asyncio.Task[Channel | None]]] = {}

    async def first_open(
        self, guild_id: int, player_id: int, channel_ids: Sequence[int], fresh: bool
    ) -> Channel | None:
        key, now = (guild_id, player_id, *channel_ids), self._bot.services.context.now()
        self._asked = {k: v for k, v in self._asked.items() if 0 <= now - v[0] < _TRUST_SECONDS}
        if fresh or key not in self._asked:
            self._asked[key] = now, asyncio.create_task(self._ask(guild_id, player_id, channel_ids))
        # The request is left to finish: cancelling one can jam discord.py's rate limiter.
        _at, asking = self._asked[key]
        patience = _FRESH_PATIENCE_SECONDS if fresh else _PATIENCE_SECONDS
        await asyncio.wait([asking], timeout=patience)
        return asking.result() if asking.done() else None

    async def post(
        self, channel: Channel, player: Player, describe: Callable[[], Screen], nonce: int
    ) -> None:
        there = self._bot.get_partial_messageable(channel.id)
        to = Destination(there, player, channel.language, channel.may_attach)
        with speaking(channel.language):
            screen = drawn(describe())
            try:
                await show(self._bot, to, screen, lambda s: there.send(**s.as_new(), nonce=nonce))
            except UNDELIVERED:
                raise NotPosted from None

    async def _ask(self, guild_id: int, player_id: int, ids: Sequence[int]) -> Channel | None:
        bot = self._bot
        with suppress(*UNDELIVERED):
            if not (bot.user and (guild := await self._guild(guild_id))):
                return None
            fetch_me = partial(guild.fetch_member, bot.user.id)
            me = guild.get_member(bot.user.id) or await retried(fetch_me)
            member = await retried(partial(guild.fetch_member, player_id))
            server = await bot.services.admin.server(guild_id)
            for channel_id in ids:
                # The last is raised for a thread whose channel this process does not know.
                with suppress(discord.NotFound, discord.Forbidden, discord.ClientException):
                    fetch = partial(guild.fetch_channel, channel_id)
                    channel = guild.get_channel_or_thread(channel_id) or await retried(fetch)
                    if _may_post(channel, me) and _may_post(channel, member):
                        language = language_for(server.language, guild.preferred_locale)
                        may_attach = channel.permissions_for(me).attach_files
                        return Channel(channel.id, channel.name, language, may_attach)
        return None

    async def _guild(self, guild_id: int) -> discord.Guild | None:
        """Any process may serve a browser, and only one holds each server."""
        if not self._bot.serves(guild_id):
            return await retried(partial(self._bot.fetch_guild, guild_id, with_counts=False))
        guild = self._bot.get_guild(guild_id)
        return None if guild is None or guild.unavailable else guild


def _may_post(channel: discord.abc.GuildChannel | discord.Thread, member: discord.Member) -> bool:
    allowed = channel.permissions_for(member)
    if not isinstance(channel, discord.Thread):
        return allowed.view_channel and allowed.send_messages
    # Permissions don't say who is in a private thread.
    is_open = not (channel.is_private() or channel.locked)
    return is_open and allowed.view_channel and allowed.send_messages_in_threads
