"""Making, editing and deleting messages, and telling whoever watches."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.playground.stand_in import limits
from bot.playground.stand_in.errors import Refused
from bot.playground.stand_in.gateway import Gateway
from bot.playground.stand_in.messages import EPHEMERAL, LOADING, Attachment, Message, Origin
from bot.playground.stand_in.world import Channel, Json, Permission, World

_SUPPRESS_EMBEDS_OR_NOTIFICATIONS = 1 << 2 | 1 << 12
_OLD_SECONDS = 3600
_PUBLISHED = 1 << 0
# As reported by bots' authors: Discord does not document it.
_PUBLISHED_EDITS, _PUBLISHED_EDITS_SECONDS = 3, 3600
_MENTION = re.compile(r"<@([!&]?)(\d+)>|@everyone|@here")
_UNSAFE_IN_FILENAME = re.compile(r"[^\w.-]", re.ASCII)


@dataclass(frozen=True, slots=True)
class Draft:
    """A request's message fields, and its uploads as (filename, data) by part number."""

    data: Json
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)

    def check_permissions(self, granted: Permission) -> None:
        if self.files and Permission.attach_files not in granted:
            raise Refused(50013, "attach_files")

    def trips_automod(self, channel: Channel) -> bool:
        words = channel.guild.blocked_words if channel.guild else ()
        return any(word in (self.data.get("content") or "").lower() for word in words)

    def made_private(self) -> "Draft":
        return Draft(self.data | {"flags": (self.data.get("flags") or 0) | EPHEMERAL}, self.files)


class History:
    """`watchers` are called with each message that is made, edited or deleted."""

    def __init__(self, world: World, gateway: Gateway) -> None:
        self._world = world
        self._gateway = gateway
        self.watchers: list[Callable[[Message], None]] = []
        self._published_edits: dict[int, list[float]] = {}

    def get(self, channel: Channel, message_id: int | None) -> Message:
        if channel.deleted:
            raise Refused(10003)
        if message_id not in channel.by_id:
            raise Refused(10008)
        return channel.by_id[message_id]

    def create(self, channel: Channel, draft: Draft, origin: Origin | None = None) -> Message:
        allowed_flags = _SUPPRESS_EMBEDS_OR_NOTIFICATIONS | (EPHEMERAL if origin else 0)
        blank = self._blank(channel, origin, (draft.data.get("flags") or 0) & allowed_flags)
        message = self._merge(channel, blank, draft, None)
        return self._post(channel, replace(message, pings=_pings(channel, message, draft)))

    def create_placeholder(self, channel: Channel, origin: Origin, flags: int) -> Message:
        return self._post(channel, self._blank(channel, origin, flags & EPHEMERAL | LOADING))

    def edit(self, channel: Channel, message_id: int | None, draft: Draft) -> Message:
        old = self.get(channel, message_id)
        if channel.archived:
            raise Refused(50083)
        if channel.old_edits_spent and self._world.clock() - old.created_at > _OLD_SECONDS:
            raise Refused(30046)
        if old.flags & _PUBLISHED:
            self._count_published_edit(old.id)
        edited_at = None if old.loading else self._world.clock()
        message = self._merge(channel, old, draft, edited_at)
        return self._store(channel, replace(message, edits=old.edits + 1))

    def delete(self, channel: Channel, message_id: int | None) -> None:
        message = self.get(channel, message_id)
        del channel.by_id[message.id]
        self._announce(message)

    def publish(self, channel: Channel, message_id: int) -> None:
        message = self.get(channel, message_id)
        self._store(channel, replace(message, flags=message.flags | _PUBLISHED))

    def _count_published_edit(self, message_id: int) -> None:
        now, edits = self._world.clock(), self._published_edits.get(message_id, [])
        recent = [each for each in edits if now - each < _PUBLISHED_EDITS_SECONDS]
        if len(recent) >= _PUBLISHED_EDITS:
            raise Refused(20028, retry_after=recent[0] + _PUBLISHED_EDITS_SECONDS - now)
        self._published_edits[message_id] = [*recent, now]

    def _blank(self, channel: Channel, origin: Origin | None, flags: int) -> Message:
        if channel.deleted:
            raise Refused(10003)
        if channel.locked:
            raise Refused(160005)
        world, flags = self._world, flags | EPHEMERAL * channel.forces_privacy
        return Message(world.ids.next(), channel.id, world.clock(), origin=origin, flags=flags)

    def _post(self, channel: Channel, message: Message) -> Message:
        if channel.archived and not message.ephemeral:
            channel.archived = False
            self._gateway.announce("THREAD_UPDATE", channel)
        return self._store(channel, message)

    def _store(self, channel: Channel, message: Message) -> Message:
        channel.by_id[message.id] = message
        self._announce(message)
        return message

    def _announce(self, message: Message) -> None:
        for watcher in tuple(self.watchers):
            watcher(message)

    def _merge(
        self, channel: Channel, old: Message, draft: Draft, edited_at: float | None
    ) -> Message:
        if draft.files and channel.guild and not channel.guild.uploads:
            raise Refused(400001)
        data = draft.data
        limits.check_message_fields(data)
        message = replace(
            old,
            flags=old.flags & ~LOADING,
            edited_at=edited_at,
            attachments=self._attachments(old, draft),
            content=(data.get("content", old.content) or "").strip(),
            components=tuple(data.get("components", old.components) or ()),
        )
        limits.check_whole_message(message)
        if draft.trips_automod(channel) and not message.ephemeral:
            raise Refused(200000)
        return message

    def _attachments(self, old: Message, draft: Draft) -> tuple[Attachment, ...]:
        """Old files stay unless the request has a list that leaves them out; uploads are added."""
        listed = {str(entry.get("id")): entry for entry in draft.data.get("attachments") or ()}
        known = {str(attachment.id) for attachment in old.attachments} | draft.files.keys()
        limits.require(listed.keys() <= known, "attachments lists a file that is not there")
        kept = [
            attachment
            for attachment in old.attachments
            if "attachments" not in draft.data or str(attachment.id) in listed
        ]
        for number, (filename, data) in draft.files.items():
            entry = listed.get(number, {})
            name = _UNSAFE_IN_FILENAME.sub("_", entry.get("filename") or filename)
            kept.append(Attachment(self._world.ids.next(), name, entry.get("description"), data))
        return tuple(kept)


def _pings(channel: Channel, message: Message, draft: Draft) -> frozenset[int | str]:
    allowed = draft.data.get("allowed_mentions")
    if allowed is None:
        allowed = {"parse": ["users"] if message.origin else ["users", "roles", "everyone"]}
    parsed = allowed.get("parse") or ()
    pings: set[int | str] = set()
    for sigil, target in _MENTION.findall(message.content):
        kind = "everyone" if not target else "roles" if sigil == "&" else "users"
        wanted = kind in parsed or target in map(str, allowed.get(kind) or ())
        if wanted and _may_ping(channel, kind, target):
            pings.add(int(target) if target else "everyone")
    return frozenset(pings)


def _may_ping(channel: Channel, kind: str, target: str) -> bool:
    """Without the permission Discord still sends the message, and silently notifies nobody."""
    may_ping_all = Permission.mention_everyone in channel.app_permissions
    if kind == "roles":
        role = channel.guild.roles.get(int(target)) if channel.guild else None
        return role is not None and (role.mentionable or may_ping_all)
    return kind == "users" or may_ping_all
