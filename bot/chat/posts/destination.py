"""Where a post goes, who reads it, and what the bot may do there."""

from typing import NamedTuple, TypeVar

import discord

from bot.chat.answering.delivery import retried
from bot.chat.answering.presenter import Delivery
from bot.chat.base_client import BaseClient
from bot.chat.posts.permissions import CAN_DO_WITHOUT, missing_flags
from bot.chat.screen import Screen
from bot.language import _, language_for
from bot.services.posting.problems import Cause, Obstacle
from bot.storage.players import Player
from bot.storage.posts import Post

UNKNOWN_CHANNEL = 10003
BLOCKED_BY_AUTOMOD = (200000, 200001)
_READING_HISTORY = {"read_message_history", "connect"}
_EVERYONE = Player(0, "")
_Sent = TypeVar("_Sent")


class Destination(NamedTuple):
    channel: discord.PartialMessageable
    reader: Player
    language: str
    may_attach: bool = True
    may_read_history: bool = True


def guild_of(bot: BaseClient, post: Post) -> discord.Guild:
    guild = bot.get_guild(post.guild_id)
    if guild is None or guild.unavailable:
        # Asking would only earn a 403, and Discord bans an address for too many of those.
        raise Obstacle(Cause.SERVER_AWAY)
    return guild


async def destination_of(bot: BaseClient, post: Post) -> Destination:
    """Raises `Obstacle` if the bot can tell beforehand that it may not post there.

    Raises `TooSoon` if a direct message needs a new channel, and has to wait for it.
    """
    if post.is_direct:
        return await _direct(bot, post)
    guild = guild_of(bot, post)
    # discord.py forgets a thread once it is archived.
    channel = guild.get_channel_or_thread(post.channel_id) or await retried(
        lambda: guild.fetch_channel(post.channel_id)
    )
    missing = missing_flags(channel.permissions_for(guild.me), channel)
    if set(missing) - CAN_DO_WITHOUT:
        raise Obstacle(Cause.PERMISSIONS, " ".join(missing))
    server = await bot.services.admin.server(guild.id)
    return Destination(
        bot.get_partial_messageable(channel.id),
        _EVERYONE,
        language_for(server.language, guild.preferred_locale),
        may_attach="attach_files" not in missing,
        may_read_history=_READING_HISTORY.isdisjoint(missing),
    )


async def _direct(bot: BaseClient, post: Post) -> Destination:
    reader = await bot.services.players.get(post.player_id or 0)
    channel_id = post.channel_id or reader.dm_channel_id or await _open_direct(bot, reader.id)
    language = language_for(reader.language, reader.locale, post.language)
    return Destination(bot.get_partial_messageable(channel_id), reader, language)


async def _open_direct(bot: BaseClient, player_id: int) -> int:
    channels = bot.services.outbox.direct_channels
    channels.take_turn()
    channel = await retried(lambda: bot.create_dm(discord.Object(player_id)))
    await channels.store(player_id, channel.id)
    return channel.id


async def show(bot: BaseClient, to: Destination, screen: Screen, by: Delivery[_Sent]) -> _Sent:
    """`by` must be safe to repeat."""
    return await bot.presenter.show(
        screen, to.reader, to.may_attach, lambda shown: retried(lambda: by(shown))
    )


def without_text(screen: Screen) -> Screen:
    text = _("This server's AutoMod blocked the text of this post. Its buttons still work.")
    return Screen(text, screen.rows)


def obstacle_from(error: Obstacle | discord.HTTPException) -> Obstacle:
    """What a refusal means. An error that may pass, or may hide a success, is raised again."""
    if isinstance(error, Obstacle):
        return error
    if error.status not in (400, 403, 404):
        raise error
    if error.code == UNKNOWN_CHANNEL:
        return Obstacle(Cause.CHANNEL_DELETED)
    if error.code in BLOCKED_BY_AUTOMOD:
        return Obstacle(Cause.AUTOMOD)
    return Obstacle(Cause.REFUSED, error.text[:200])
