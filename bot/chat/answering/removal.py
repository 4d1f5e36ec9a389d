"""Deletes messages that earlier interactions sent.

It avoids requests that would get a 403, since Discord bans an address for too many of those.
"""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from discord import HTTPException

from bot.chat import internals
from bot.chat.answering.delivery import retried
from bot.chat.answering.presenter import Presented
from bot.chat.answering.reply import Reply
from bot.chat.base_client import BaseClient
from bot.services.context import Visitor

TOKEN_SECONDS = 14 * 60
UNKNOWN_MESSAGE = 10008
# Stored in place of the id of a channel in which the bot itself can delete nothing.
OUT_OF_REACH = -1


class Showing(NamedTuple):
    """A message, with the token that can change it even where the bot is no member."""

    expires: float
    secret: str
    follow_up_id: int | None
    """None if the message is the original answer."""
    visitor: Visitor
    may_attach: bool
    alone: bool
    """Whether it was in the bot's own DM."""
    version: int | None
    """Of the game, if the message is a board."""

    @classmethod
    def of(cls, reply: Reply, message_id: int, version: int | None = None) -> "Showing":
        """The message that `reply` has sent or edited, or has deferred a press on."""
        interaction, pressed = reply.interaction, reply.interaction.message
        is_original = message_id in (reply.messenger.original_id, pressed and pressed.id)
        return cls(
            reply.bot.services.context.now() + TOKEN_SECONDS,
            interaction.token,
            None if is_original else message_id,
            reply.visitor,
            reply.may_attach,
            interaction.context.dm_channel,
            version,
        )

    async def edit(self, bot: BaseClient, shown: Presented) -> None:
        await internals.edit_by_token(bot, self.secret, self.follow_up_id, shown.as_edit())

    async def delete(self, bot: BaseClient) -> None:
        await retried(lambda: internals.delete_by_token(bot, self.secret, self.follow_up_id))


def reachable_channel(reply: Reply) -> int:
    """The id of the interaction's channel if the bot itself may see it; else `OUT_OF_REACH`."""
    interaction, guild_id = reply.interaction, reply.visitor.guild_id
    if guild_id is None:
        reachable = interaction.context.dm_channel
    else:
        reachable = bool(reply.bot.get_guild(guild_id)) and interaction.app_permissions.view_channel
    return (reachable and interaction.channel_id) or OUT_OF_REACH


class Removal:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        # Only an interaction's token can delete a private message, or one where the bot is no
        # member. Tokens are secrets that soon expire, so they stay in memory, oldest first.
        self._tokens: OrderedDict[int, Showing] = OrderedDict()

    def remember(self, reply: Reply, message_id: int, version: int) -> None:
        """Keep the token with which `reply` has just sent or edited this message."""
        self._tokens[message_id] = Showing.of(reply, message_id, version)
        self._tokens.move_to_end(message_id)
        while next(iter(self._tokens.values())).expires < self._clock():
            self._tokens.popitem(last=False)

    def showing(self, message_id: int) -> Showing | None:
        """What `remember` has kept, while its token still works."""
        kept = self._tokens.get(message_id)
        return kept if kept and self._clock() <= kept.expires else None

    async def delete(self, reply: Reply, channel_id: int, message_id: int, private: bool) -> None:
        """Delete the message if there is a way. `channel_id` is from `reachable_channel`."""
        if token := self._tokens.pop(message_id, None):
            try:
                await token.delete(reply.bot)
                return
            except HTTPException as error:
                if error.code == UNKNOWN_MESSAGE:
                    return
        if channel_id == reply.interaction.channel_id:
            # The bot may have been removed, or lost sight of the channel, in the meantime.
            channel_id = reachable_channel(reply)
        # Under a global rate limit the request would hold up the player's next presses.
        if private or channel_id == OUT_OF_REACH or reply.bot.responses.limited_for():
            return
        channel = reply.bot.get_partial_messageable(channel_id)
        await retried(channel.get_partial_message(message_id).delete)
