"""Brings one sent message up to date. An edit is safe to repeat, so it needs no claim."""

import discord

from bot.chat.answering.delivery import EDITS_USED_UP
from bot.chat.base_client import BaseClient
from bot.chat.posts.destination import BLOCKED_BY_AUTOMOD, UNKNOWN_CHANNEL, destination_of, show
from bot.chat.posts.kinds import screen_of
from bot.chat.posts.tags import digest_of, tagged
from bot.language import speaking
from bot.services.posting.outbox import CLAIM_SECONDS, OLD_EDIT_GAP_SECONDS
from bot.services.posting.problems import Obstacle
from bot.storage.live_messages import LiveMessage

# The channel or the message is deleted, the bot can't reach it, or its thread is archived.
OUT_OF_REACH = (UNKNOWN_CHANNEL, 10008, 50001, 50083)


async def edit_message(bot: BaseClient, message: LiveMessage) -> None:
    """Edit the message if its screen has changed. If that fails, it is tried again later."""
    outbox = bot.services.outbox
    await outbox.postpone_edit(message, CLAIM_SECONDS)
    try:
        await _edit(bot, message)
    except Obstacle:
        await outbox.postpone_edit(message, OLD_EDIT_GAP_SECONDS)
    except discord.HTTPException as error:
        if error.code in OUT_OF_REACH:
            await outbox.stop_editing(message)
        elif error.code in EDITS_USED_UP or error.status in (400, 403):
            await outbox.postpone_edit(message, OLD_EDIT_GAP_SECONDS)
        else:
            raise


async def _edit(bot: BaseClient, message: LiveMessage) -> None:
    outbox, post, published = bot.services.outbox, message.post, False
    to = await destination_of(bot, post)
    with speaking(to.language):
        screen = await screen_of(bot.services, post)
        if screen is None:
            await outbox.stop_editing(message)
            return
        if digest_of(screen) != message.digest:
            edit = to.channel.get_partial_message(message.message_id).edit
            try:
                edited = await show(
                    bot, to, tagged(screen, post), lambda shown: edit(**shown.as_edit())
                )
                published = edited.flags.crossposted
            except discord.HTTPException as error:
                # The same text would be blocked again, and alert the moderators each time.
                if error.code not in BLOCKED_BY_AUTOMOD:
                    raise
    await outbox.up_to_date(message, digest_of(screen), published)
