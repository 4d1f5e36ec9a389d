"""Sends one post or direct message, exactly once."""

import logging
from dataclasses import replace

import discord

from bot.chat.base_client import BaseClient
from bot.chat.posts.destination import (
    BLOCKED_BY_AUTOMOD,
    UNKNOWN_CHANNEL,
    Destination,
    destination_of,
    show,
    without_text,
)
from bot.chat.posts.kinds import screen_of
from bot.chat.posts.tags import digest_of, find_sent, tag_of, tagged
from bot.chat.screen import Screen
from bot.language import speaking
from bot.services.posting.direct_channels import TooSoon
from bot.storage.live_messages import LiveMessage
from bot.storage.posts import Post, PostKind

log = logging.getLogger(__name__)
# Discord drops a repeated nonce for "a few minutes".
NONCE_SECONDS = 180
# The user is unknown, has closed their direct messages, or shares no server with the bot.
UNREACHABLE_USER = (10013, 50007, 50278)
_OPENING_TOO_FAST = 40003
# A stored channel is another bot's if the operator has changed the token.
_WRONG_CHANNEL = (UNKNOWN_CHANNEL, 50001)


async def send_post(bot: BaseClient, post: Post) -> None:
    """Claim the post, send it unless an earlier try did, and report it done."""
    outbox = bot.services.outbox
    if not await outbox.claim(post):
        return
    try:
        sent = await _send_once(bot, post) if await _is_welcome(bot, post) else None
    except TooSoon as wait:
        await outbox.postpone(post, wait.retry_at)
        return
    except discord.HTTPException as error:
        if error.code == _OPENING_TOO_FAST:
            log.warning("Discord says that direct messages are opened too fast; new ones must wait")
            await outbox.postpone(post, outbox.direct_channels.pause())
            return
        if post.is_direct and error.code in _WRONG_CHANNEL:
            await outbox.direct_channels.store(post.player_id or 0, None)
        if not (post.is_direct and error.code in UNREACHABLE_USER):
            raise
        if post.kind == PostKind.REMINDER:
            await bot.services.reminders.stop(post.player_id or 0)
        sent = None
    await outbox.done(post, sent)


async def _is_welcome(bot: BaseClient, post: Post) -> bool:
    """Turning pings off stops every direct message but the reminder, which was asked for."""
    if not post.is_direct or post.kind == PostKind.REMINDER:
        return True
    return (await bot.services.players.get(post.player_id or 0)).pings


async def _send_once(bot: BaseClient, post: Post) -> LiveMessage | None:
    to = await destination_of(bot, post)
    placed = replace(post, channel_id=to.channel.id)
    if post.tried_at is not None:
        if to.may_read_history:
            if message_id := await find_sent(to.channel, post, post.tried_at):
                return LiveMessage(message_id, placed, revision=0, digest="")
        elif bot.services.context.now() - post.tried_at > NONCE_SECONDS:
            # There is no telling whether it arrived, and no post is better than two.
            return None
    with speaking(to.language):
        screen = await screen_of(bot.services, post)
        if screen is None:
            return None
        message = await _send(bot, to, post, screen)
    return LiveMessage(message.id, placed, revision=0, digest=digest_of(screen))


async def _send(bot: BaseClient, to: Destination, post: Post, screen: Screen) -> discord.Message:
    async def send(screen: Screen) -> discord.Message:
        return await show(
            bot,
            to,
            tagged(screen, post),
            lambda shown: to.channel.send(**shown.as_new(), nonce=tag_of(post)),
        )

    willing = [each for each in screen.pings if (await bot.services.players.get(each)).pings]
    try:
        return await send(screen._replace(pings=tuple(willing)))
    except discord.HTTPException as error:
        if error.code not in BLOCKED_BY_AUTOMOD:
            raise
        # One player's name could otherwise stop a server's posts for a whole season.
        return await send(without_text(screen))
