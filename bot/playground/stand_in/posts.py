"""What the bot does in a channel with its own token, and so under its own permissions."""

from bot.playground.stand_in import limits
from bot.playground.stand_in.errors import Refused
from bot.playground.stand_in.history import Draft, History
from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.world import Channel, ChannelType, Permission, World

# Discord promises only "the past few minutes".
NONCE_LIFETIME = 3 * 60


class Posts:
    def __init__(self, world: World, history: History) -> None:
        self._world = world
        self._history = history
        self._by_nonce: dict[str, Message] = {}
        self.dms_opened = 0
        self.most_dms_opened: int | None = None
        """If set, opening more than this gets 40003. Discord's quota is unpublished."""

    def channel(self, channel_id: int) -> Channel:
        channel = self._world.channels.get(channel_id)
        if channel is None or channel.deleted:
            raise Refused(10003)
        if not channel.is_viewable:
            raise Refused(50001)
        return channel

    def open_dm(self, user_id: int) -> Channel:
        """Succeeds even if the user takes no direct messages: only posting there fails."""
        if user_id not in self._world.users:
            raise Refused(10013)
        if self.most_dms_opened is not None and self.dms_opened >= self.most_dms_opened:
            raise Refused(40003)
        self.dms_opened += 1
        return self._world.dm_of(self._world.users[user_id])

    def create(self, channel_id: int, draft: Draft) -> Message:
        channel = self.channel(channel_id)
        if channel.type is ChannelType.FORUM:
            raise Refused(50008)
        if channel.type is ChannelType.DM and channel.recipients[0].id in self._world.closed_dms:
            raise Refused(self._world.closed_dms[channel.recipients[0].id])
        if channel.permission_to_send not in channel.granted:
            raise Refused(50013, str(channel.permission_to_send.name))
        draft.check_permissions(channel.granted)
        if draft.data.get("nonce") is None:
            return self._history.create(channel, draft)
        nonce = str(draft.data["nonce"])
        limits.require(len(nonce) <= 25, f"nonce has {len(nonce)} characters, over 25")
        since = self._world.clock() - NONCE_LIFETIME
        self._by_nonce = {key: old for key, old in self._by_nonce.items() if old.created_at > since}
        # A nonce is the author's, not the channel's: reusing one elsewhere posts nothing.
        if not (draft.data.get("enforce_nonce") and nonce in self._by_nonce):
            self._by_nonce[nonce] = self._history.create(channel, draft)
        return self._by_nonce[nonce]

    def page(
        self, channel_id: int, limit: int, before: int | None, after: int | None
    ) -> list[Message]:
        """Newest first. Without Read Message History the list is empty; there is no error."""
        channel = self._readable(channel_id)
        limits.require(1 <= limit <= 100, "limit must be 1-100")
        if Permission.read_message_history not in channel.granted:
            return []
        public = [message for message in channel.messages if not message.ephemeral]
        if after is not None:
            return [message for message in public if message.id > after][:limit][::-1]
        return [message for message in public if before is None or message.id < before][::-1][
            :limit
        ]

    def edit(self, channel_id: int, message_id: int, draft: Draft) -> Message:
        channel = self.channel(channel_id)
        message = self._public(channel, message_id)
        draft.check_permissions(channel.app_permissions)
        return self._history.edit(channel, message.id, draft)

    def delete(self, channel_id: int, message_id: int) -> None:
        channel = self.channel(channel_id)
        self._history.delete(channel, self._public(channel, message_id).id)

    def _readable(self, channel_id: int) -> Channel:
        channel = self.channel(channel_id)
        if channel.type is ChannelType.VOICE and Permission.connect not in channel.granted:
            raise Refused(50001, "connect")
        return channel

    def _public(self, channel: Channel, message_id: int) -> Message:
        message = self._history.get(channel, message_id)
        if message.ephemeral:
            raise Refused(10008, "an ephemeral message is reached only through its interaction")
        return message
