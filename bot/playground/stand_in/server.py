"""A strict stand-in for Discord on loopback, to which an unmodified discord.py connects."""

import asyncio
import base64
import secrets
import time
from collections.abc import Callable
from typing import Self

from aiohttp import web

from bot.playground.stand_in import loopback
from bot.playground.stand_in.commands import Commands
from bot.playground.stand_in.errors import Impossible, Refusal
from bot.playground.stand_in.faults import Faults
from bot.playground.stand_in.gateway import Gateway
from bot.playground.stand_in.history import History
from bot.playground.stand_in.interactions import Interactions
from bot.playground.stand_in.members import Members
from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.posts import Posts
from bot.playground.stand_in.rates import Rates
from bot.playground.stand_in.rest import PREFIX, Rest
from bot.playground.stand_in.samples import Samples
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.world import (
    APPLICATION_ID,
    BOT_ROLE_POSITION,
    DEFAULT_LOCALE,
    Channel,
    ChannelType,
    Clock,
    Guild,
    Permission,
    Role,
    User,
    World,
    iso_time,
)

_REQUEST_SIZE_LIMIT = 25 * 1024 * 1024


class StandIn:
    """Use as `async with StandIn() as discord`, and point the bot at its two URLs.

    The clock dates messages and ids and expires tokens; the deadline for an answer is in real
    time. `patience` is how many seconds anything else is waited for.
    """

    application_id = APPLICATION_ID

    def __init__(self, *, clock: Clock = time.time, port: int = 0, shard_count: int = 1) -> None:
        self.port = port
        self.shard_count = shard_count
        self.patience = 30.0
        self.interactions_endpoint_url: str | None = None
        owner = base64.b64encode(str(APPLICATION_ID).encode()).decode().rstrip("=")
        self.token = f"{owner}.{secrets.token_hex(3)}.{secrets.token_hex(19)}"
        self.refusals: list[Refusal] = []
        self.samples: Samples = {}
        self.faults = Faults()
        self.rates = Rates()
        self.world = World(clock)
        self.commands = Commands(self.world.ids)
        self.gateway = Gateway(self.world, self.token, self.refusals)
        self.history = History(self.world, self.gateway)
        self.interactions = Interactions(self.world, self.gateway, self.history)
        self.posts = Posts(self.world, self.history)
        self.members = Members(self.world)
        self.rest = Rest(self)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=_REQUEST_SIZE_LIMIT)
        app.router.add_get("/gateway", self.gateway.serve)
        self.rest.add_routes(app)
        self._runner, self.port = await loopback.listen(app, self.port)
        self.gateway.url = self.gateway_url
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.gateway.close()
        await self._runner.cleanup()

    @property
    def api_url(self) -> str:
        return f"http://{loopback.HOST}:{self.port}{PREFIX}"

    @property
    def gateway_url(self) -> str:
        return f"ws://{loopback.HOST}:{self.port}/gateway"

    def add_user(self, name: str, *, id: int | None = None, username: str = "") -> User:
        user = User(id or self.world.ids.next(), name, username=username)
        self.world.users[user.id] = user
        return user

    def add_guild(
        self, name: str, has_bot: bool = True, *, shard: int | None = None, id: int | None = None
    ) -> Guild:
        """Without the bot, the app is reachable there only as one that a user has installed."""
        ids = self.world.ids
        id = id or (ids.next() if shard is None else ids.next_on_shard(shard, self.shard_count))
        guild = self.world.guilds[id] = Guild(id, name, has_bot)
        if has_bot:
            self.gateway.dispatch("GUILD_CREATE", guild.payload(), guild)
        return guild

    def add_channel(
        self,
        guild: Guild,
        name: str,
        *,
        id: int | None = None,
        type: ChannelType = ChannelType.TEXT,
    ) -> Channel:
        return self._add(Channel(id or self.world.ids.next(), name, type, guild))

    def add_thread(self, channel: Channel, name: str) -> Channel:
        announces = channel.type is ChannelType.ANNOUNCEMENT
        kind = ChannelType.ANNOUNCEMENT_THREAD if announces else ChannelType.THREAD
        return self._add(Channel(self.world.ids.next(), name, kind, channel.guild, channel))

    def add_private_thread(self, channel: Channel, name: str, *, bot_invited: bool) -> Channel:
        kind, id = ChannelType.PRIVATE_THREAD, self.world.ids.next()
        return self._add(Channel(id, name, kind, channel.guild, channel, bot_invited=bot_invited))

    def dm_of(self, user: User, *, id: int | None = None) -> Channel:
        """The user's direct messages with the bot."""
        return self.world.dm_of(user, id)

    def close_dms(self, user: User, code: int = 50007) -> None:
        """Refuse the bot's messages to the user: 50007 if blocked, 50278 if no server is shared."""
        self.world.closed_dms[user.id] = code

    def add_group_dm(self, *users: User) -> Channel:
        name = ", ".join(user.name for user in users)
        id = self.world.ids.next()
        return self._add(Channel(id, name, ChannelType.GROUP_DM, recipients=users))

    def add_role(
        self,
        guild: Guild,
        name: str,
        *,
        id: int | None = None,
        above_bot: bool = False,
        managed: bool = False,
        mentionable: bool = False,
        permissions: int = 0,
    ) -> Role:
        position = len(guild.roles) + (BOT_ROLE_POSITION if above_bot else 0)
        role = Role(id or self.world.ids.next(), name, position, managed, mentionable, permissions)
        guild.roles[role.id] = role
        self._tell_of_role("GUILD_ROLE_CREATE", guild, role)
        return role

    async def change_role(self, guild: Guild, role: Role, **changes: object) -> None:
        """Set fields of the role, such as `position` or `mentionable`."""
        vars(role).update(changes)
        self._tell_of_role("GUILD_ROLE_UPDATE", guild, role)
        await self._flush()

    async def let_bot_manage_roles(self, guild: Guild, allowed: bool = True) -> None:
        permissions = Permission.manage_roles if allowed else 0
        await self.change_role(guild, guild.bot_role, permissions=permissions)

    async def delete_role(self, guild: Guild, role: Role) -> None:
        del guild.roles[role.id]
        gone = {"guild_id": str(guild.id), "role_id": str(role.id)}
        self.gateway.dispatch("GUILD_ROLE_DELETE", gone, guild)
        await self._flush()

    def remove_member(self, guild: Guild, user: User) -> None:
        guild.departed.add(user.id)
        for role in guild.roles.values():
            role.holders.discard(user.id)

    async def set_locale(self, guild: Guild, locale: str) -> None:
        guild.locale = locale
        self.gateway.dispatch("GUILD_UPDATE", guild.payload(), guild)
        await self._flush()

    async def bring_online(self, guild: Guild) -> None:
        """Send a server that was left out after READY because its `online` was False."""
        guild.online = True
        self.gateway.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False}, guild)
        await self._flush()

    def seat(
        self, user: User, channel: Channel, admin: bool = False, locale: str = DEFAULT_LOCALE
    ) -> Seat:
        """An admin has Manage Server. `locale` is the language of the person's Discord app."""
        return Seat(self, user, channel, admin, locale)

    def open_commands_to_all(self, guild: Guild) -> None:
        """Override each command's default_member_permissions, as a server's settings can."""
        guild.commands_open_to_all = True

    def current(self, message: Message) -> Message | None:
        return self.world.channels[message.channel_id].by_id.get(message.id)

    def delete_message(self, message: Message) -> None:
        """Delete it as a moderator would, or dismiss it if it is private."""
        if self.current(message):
            self.history.delete(self.world.channels[message.channel_id], message.id)

    def publish(self, message: Message) -> None:
        """Send an announcement on to the channels that follow its own. It then takes few edits."""
        channel = self.world.channels[message.channel_id]
        if channel.type is not ChannelType.ANNOUNCEMENT:
            raise Impossible("Only a message in an announcement channel can be published.")
        self.history.publish(channel, message.id)

    async def grant(self, channel: Channel, role: Role, permissions: int) -> None:
        """Give a role permissions in one channel."""
        channel.role_grants[role.id] = permissions
        await self._tell_bot("CHANNEL_UPDATE", channel)

    async def deny(self, channel: Channel, *permissions: str) -> None:
        """Take permissions from the bot. A thread has those of its parent, which is changed."""
        channel = channel.parent or channel
        for name in permissions:
            channel.denied |= Permission[name]
        await self._tell_bot("CHANNEL_UPDATE", channel)

    async def allow(self, channel: Channel, *permissions: str) -> None:
        channel = channel.parent or channel
        for name in permissions:
            channel.denied &= ~Permission[name]
        await self._tell_bot("CHANNEL_UPDATE", channel)

    async def delete_channel(self, channel: Channel) -> None:
        for gone in self.world.channels.values():
            if channel in (gone, gone.parent):
                gone.deleted = True
                gone.by_id.clear()
        if channel.guild:
            channel.guild.channels = [kept for kept in channel.guild.channels if not kept.deleted]
        await self._tell_bot("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)

    async def archive(self, thread: Channel, *, locked: bool = False) -> None:
        """Edits are then refused. A new message reopens the thread, unless it is locked."""
        thread.archived, thread.locked = True, locked
        await self._tell_bot("THREAD_UPDATE", thread)

    async def add_bot(self, guild: Guild) -> None:
        """Invite the bot to a server that lacks it."""
        guild.has_bot, guild.bot_added_at = True, iso_time(self.world.clock())
        self.gateway.dispatch("GUILD_CREATE", guild.payload(), guild)
        await self._flush()

    async def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)}, guild)
        await self._flush()

    async def drop_gateway(self, resumable: bool = True, *, shard: int | None = None) -> None:
        """Close the sockets. If resumable, events from now on are replayed after the RESUME."""
        await self.gateway.drop(resumable=resumable, shard=shard)

    async def wait_until_ready(self, shards: list[int] | None = None) -> None:
        """Until there are commands, and these shards (else all) have read their servers."""
        while True:
            await self.wait_until(lambda: self.commands.syncs and self.gateway.has_shards(shards))
            # A bot that was just killed still looks connected until its socket is tried.
            await self._flush()
            if self.gateway.has_shards(shards):
                return

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Return once `condition()` is true. Raises TimeoutError after `patience` seconds."""
        async with asyncio.timeout(self.patience):
            while not condition():
                await asyncio.sleep(0.005)

    def _add(self, channel: Channel) -> Channel:
        self.world.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels.append(channel)
        self.gateway.announce("THREAD_CREATE" if channel.parent else "CHANNEL_CREATE", channel)
        return channel

    def _tell_of_role(self, event: str, guild: Guild, role: Role) -> None:
        if guild.has_bot:
            self.gateway.dispatch(event, {"guild_id": str(guild.id), "role": role.payload()}, guild)

    async def _tell_bot(self, event: str, channel: Channel) -> None:
        self.gateway.announce(event, channel)
        await self._flush()

    async def _flush(self) -> None:
        async with asyncio.timeout(self.patience):
            await self.gateway.flush()
