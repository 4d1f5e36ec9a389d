"""Users, servers and channels, the bot's permissions in them, and how the API spells them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.playground.stand_in.messages import Message

Json = dict[str, Any]
Clock = Callable[[], float]

APPLICATION_ID = 1_000_000_000_000_000_001
DEFAULT_LOCALE = "en-US"
_LOCALES = (
    "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru "
    "sv-SE th tr uk vi zh-CN zh-TW"
)
LOCALES = frozenset(_LOCALES.split())
BOT_ROLE_POSITION = 100
_EPOCH_MS = 1_420_070_400_000
_OBFUSCATED = 1 << 17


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
    connect = 1 << 20
    manage_roles = 1 << 28
    use_application_commands = 1 << 31
    send_messages_in_threads = 1 << 38
    use_external_apps = 1 << 50


EVERYONE = Permission(sum(Permission) - Permission.manage_guild - Permission.manage_roles)
_RICH_TEXT = Permission.embed_links | Permission.attach_files | Permission.mention_everyone


class ChannelType(IntEnum):
    TEXT = 0
    DM = 1
    VOICE = 2
    GROUP_DM = 3
    ANNOUNCEMENT = 5
    ANNOUNCEMENT_THREAD = 10
    THREAD = 11
    PRIVATE_THREAD = 12
    FORUM = 15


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
    username: str = ""
    """The unique handle, if it differs from the name that is shown."""

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.username or self.name,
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
class Role:
    id: int
    name: str
    position: int
    managed: bool = False
    """Belongs to an app or a subscription, so nobody can give it."""
    mentionable: bool = False
    permissions: int = 0
    holders: set[int] = field(default_factory=set)

    def payload(self) -> Json:
        return {
            "id": str(self.id),
            "name": self.name,
            "position": self.position,
            "permissions": str(int(self.permissions)),
            "managed": self.managed,
            "mentionable": self.mentionable,
            "hoist": False,
            "flags": 0,
        }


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
    locale: str = DEFAULT_LOCALE
    online: bool = True
    """If False, a bot that connects is told only that the server exists."""
    blocked_words: tuple[str, ...] = ()
    """AutoMod keeps these out of public messages."""
    departed: set[int] = field(default_factory=set, repr=False)
    """Every user counts as a member, except these."""
    audit_log: list[str | None] = field(default_factory=list, repr=False)
    """The reason that the bot gave for each change of a member's roles."""
    system_channel: "Channel | None" = field(default=None, repr=False)
    bot_added_at: str = _LONG_AGO

    def __post_init__(self) -> None:
        self.everyone = Role(self.id, "@everyone", 0, permissions=EVERYONE)
        # Any id serves that no other role of this server has.
        self.bot_role = Role(self.id - 1, BOT.name, BOT_ROLE_POSITION, True, holders={BOT.id})
        self.roles = {role.id: role for role in (self.everyone, self.bot_role)}

    def member_payload(self, user: User) -> Json:
        held = [str(role.id) for role in self.roles.values() if user.id in role.holders]
        return user.member_payload() | {"roles": held}

    def payload(self) -> Json:
        active = [channel for channel in self.channels if not channel.archived]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER.id),
            "preferred_locale": self.locale,
            "features": [],
            "roles": [role.payload() for role in self.roles.values()],
            "member_count": 2,
            "members": [self.member_payload(BOT) | {"joined_at": self.bot_added_at}],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "channels": [each.gateway_payload() for each in active if not each.parent],
            "threads": [each.payload() for each in active if each.parent and each.is_viewable],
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
    """If True, editing a message over an hour old gets 30046. Discord's quota is unpublished."""
    by_id: dict[int, "Message"] = field(default_factory=dict, repr=False)
    role_grants: dict[int, int] = field(default_factory=dict)
    """The permissions that an overwrite gives to a role here, by the role's id."""
    bot_invited: bool = False
    """Whether the bot is a member of this private thread."""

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
        """What the bot's role and overwrite allow. `app_permissions` adds the implied denials."""
        of_role = Permission(self.guild.bot_role.permissions if self.guild else 0)
        for_voice = Permission(0) if self.type is ChannelType.VOICE else Permission.connect
        return (EVERYONE | of_role) & ~(self.parent or self).denied & ~for_voice

    @property
    def is_viewable(self) -> bool:
        shut_out = self.type is ChannelType.PRIVATE_THREAD and not self.bot_invited
        return self.has_bot and Permission.view_channel in self.granted and not shut_out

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

    def gateway_payload(self) -> Json:
        """Of a channel that the bot can't view, the gateway hides the name and the overwrites."""
        if self.is_viewable or self.parent or not self.guild:
            return self.payload()
        shut = _overwrite(self.guild.id, deny=Permission.view_channel)
        hidden = {"name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": [shut]}
        return self.payload() | hidden

    def payload(self) -> Json:
        common: Json = {"id": str(self.id), "type": self.type.value, "flags": 0}
        if not self.guild:
            return common | {"recipients": [user.payload() for user in self.recipients]}
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            overwrites = [_overwrite(*grant) for grant in self.role_grants.items()]
            overwrites.append(_overwrite(BOT.id, deny=self.denied))
            if self.type is ChannelType.VOICE:
                common |= {"bitrate": 64000, "user_limit": 0}
            return common | {"position": 0, "permission_overwrites": overwrites}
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


def _overwrite(target_id: int, allow: int = 0, deny: int = 0) -> Json:
    """For the bot as a member, or else for a role."""
    kind = int(target_id == BOT.id)
    return {"id": str(target_id), "type": kind, "allow": str(int(allow)), "deny": str(int(deny))}


class World:
    """Everything that exists, by id."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.ids = Snowflakes(clock)
        self.users: dict[int, User] = {BOT.id: BOT}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.closed_dms: dict[int, int] = {}
        """The error code that a direct message to each of these users gets."""

    def dm_of(self, user: User, id: int | None = None) -> Channel:
        """The user's direct messages with the bot, which are opened on first use."""
        for channel in self.channels.values():
            if channel.type is ChannelType.DM and channel.recipients == (user,):
                return channel
        channel = Channel(id or self.ids.next(), BOT.name, ChannelType.DM, recipients=(user,))
        self.channels[channel.id] = channel
        return channel
