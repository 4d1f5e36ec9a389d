"""Users, servers and channels, the bot's permissions in them, and how the API spells them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.playground.messages import Message

Json = dict[str, Any]
Clock = Callable[[], float]

APPLICATION_ID = 1_000_000_000_000_000_001
_EPOCH_MS = 1_420_070_400_000


class Permission(IntFlag):
    """The permissions that the stand-in enforces, under discord.py's names."""

    manage_guild = 1 << 5
    view_channel = 1 << 10
    send_messages = 1 << 11
    embed_links = 1 << 14
    attach_files = 1 << 15
    read_message_history = 1 << 16
    mention_everyone = 1 << 17
    use_external_emojis = 1 << 18
    use_application_commands = 1 << 31
    send_messages_in_threads = 1 << 38


EVERYONE = Permission(sum(Permission) - Permission.manage_guild)
_RICH_TEXT = Permission.embed_links | Permission.attach_files | Permission.mention_everyone


class ChannelType(IntEnum):
    TEXT = 0
    DM = 1
    GROUP_DM = 3
    THREAD = 11


class Snowflakes:
    """Ids that carry the clock's time, and keep rising if the clock stands or goes back."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last = 0

    def next(self) -> int:
        self._last = max(self._last + 1, (int(self._clock() * 1000) - _EPOCH_MS) << 22)
        return self._last

    def next_on_shard(self, shard: int, shard_count: int) -> int:
        milliseconds_later = (shard - shard_of(self.next(), shard_count)) % shard_count
        self._last += milliseconds_later << 22
        return self._last


def shard_of(guild_id: int, shard_count: int) -> int:
    return (guild_id >> 22) % shard_count


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


_LONG_AGO = iso_time(_EPOCH_MS / 1000)


@dataclass(frozen=True)
class User:
    id: int
    name: str
    bot: bool = False

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": None if self.bot else self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
            "flags": 0,
            "public_flags": 0,
            "primary_guild": None,
        }

    def member_payload(self) -> Json:
        return {
            "user": self.payload(),
            "roles": [],
            "joined_at": _LONG_AGO,
            "flags": 0,
            "deaf": False,
            "mute": False,
        }


BOT = User(APPLICATION_ID, "Solitaire", bot=True)
OWNER = User(APPLICATION_ID + 1, "Owner")


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    has_bot: bool
    commands_open_to_all: bool = False
    external_apps: bool = True
    """Whether an app that only a user has installed may answer in public."""
    uploads: bool = True
    """False where Discord has limited them, whatever the permissions say."""
    channels: list["Channel"] = field(default_factory=list, repr=False)

    def payload(self) -> Json:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE.value)}
        active = [channel for channel in self.channels if not channel.archived]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER.id),
            "preferred_locale": "en-US",
            "features": [],
            "roles": [everyone],
            "member_count": 2,
            "members": [BOT.member_payload()],
            "channels": [channel.payload() for channel in active if not channel.parent],
            "threads": [channel.payload() for channel in active if channel.parent],
        }


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    type: ChannelType
    guild: Guild | None = field(default=None, repr=False)
    parent: "Channel | None" = field(default=None, repr=False)
    recipients: tuple[User, ...] = ()
    denied: Permission = field(default=Permission(0))
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    old_edits_spent: bool = False
    """Discord rations edits of messages over an hour old, by a rule that it does not publish."""
    by_id: dict[int, "Message"] = field(default_factory=dict, repr=False)

    @property
    def messages(self) -> list["Message"]:
        """Oldest first, private replies included."""
        return list(self.by_id.values())

    @property
    def has_bot(self) -> bool:
        """False where the app is present only because a user installed it."""
        return self.guild.has_bot if self.guild else self.type is ChannelType.DM

    @property
    def forces_privacy(self) -> bool:
        return bool(self.guild and not (self.guild.has_bot or self.guild.external_apps))

    @property
    def context(self) -> int:
        """Discord's interaction context: 0 a server, 1 the bot's DM, 2 any other private chat."""
        return 0 if self.guild else 1 if self.has_bot else 2

    @property
    def permission_to_send(self) -> Permission:
        return Permission.send_messages_in_threads if self.parent else Permission.send_messages

    @property
    def granted(self) -> Permission:
        """What the bot's role and overwrite allow, before one loss implies another."""
        return EVERYONE & ~(self.parent or self).denied

    @property
    def app_permissions(self) -> Permission:
        if not self.has_bot:
            return _RICH_TEXT
        if not self.guild:
            return _RICH_TEXT | Permission.use_external_emojis
        granted = self.granted
        if Permission.view_channel not in granted:
            return Permission(0)
        return granted if self.permission_to_send in granted else granted & ~_RICH_TEXT

    def payload(self) -> Json:
        common: Json = {"id": str(self.id), "type": self.type.value, "flags": 0}
        if not self.guild:
            return common | {"recipients": [user.payload() for user in self.recipients]}
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(self.denied.value)}
            return common | {"position": 0, "permission_overwrites": [overwrite]}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": str(OWNER.id),
            "message_count": len(self.by_id),
            "total_message_sent": len(self.by_id),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": _LONG_AGO,
            },
        }


class World:
    """Everything that exists, by id."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.ids = Snowflakes(clock)
        self.users: dict[int, User] = {BOT.id: BOT}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
