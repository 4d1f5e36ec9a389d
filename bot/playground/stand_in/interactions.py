"""An interaction's life: one answer within the deadline, then a token for edits and follow-ups."""

import asyncio
import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from enum import IntEnum

from bot.playground.stand_in import limits
from bot.playground.stand_in.errors import NoAnswer, Refused, StillThinking
from bot.playground.stand_in.gateway import Gateway
from bot.playground.stand_in.history import Draft, History
from bot.playground.stand_in.messages import Message, Modal, Origin
from bot.playground.stand_in.world import (
    APPLICATION_ID,
    DEFAULT_LOCALE,
    Channel,
    Json,
    Permission,
    World,
)

TOKEN_LIFETIME = 15 * 60
_USER_INSTALL_FOLLOW_UPS = 5
# Older tokens are forgotten early, so that memory stays flat under load.
_TOKENS_KEPT = 5000


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


@dataclass(slots=True)
class Interaction:
    origin: Origin
    channel: Channel
    source_id: int | None
    created_at: float
    sent_at: float
    pending: "_Pending | None"
    callback: Callback | None = None
    original_id: int | None = None
    follow_up_ids: tuple[int, ...] = ()
    requests: int = 0
    expired: bool = False


@dataclass(slots=True)
class Answer:
    """`seconds` is the time to the first acknowledgement, and `type` its callback type."""

    interaction: Interaction = field(repr=False)
    type: int = 0
    seconds: float = 0.0
    message: Message | None = None
    modal: Modal | None = None
    choices: list[tuple[str, object]] = field(default_factory=list)

    @property
    def requests(self) -> int:
        """REST calls made with this interaction's token so far."""
        return self.interaction.requests


@dataclass(slots=True)
class _Pending:
    """Collects the answer for `run`. Dropped afterwards, so that the message's files are freed."""

    answer: Answer
    source: Message | None
    choice_type: type | tuple[type, ...]
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    shown: asyncio.Event = field(default_factory=asyncio.Event)


class Interactions:
    def __init__(self, world: World, gateway: Gateway, history: History) -> None:
        self._world = world
        self._gateway = gateway
        self._history = history
        self.by_token: OrderedDict[str, Interaction] = OrderedDict()
        self.deadline = 3.0

    async def run(
        self,
        origin: Origin,
        channel: Channel,
        permissions: Permission,
        data: Json,
        *,
        source: Message | None,
        patience: float,
        choice_type: type | tuple[type, ...] = str,
        locale: str = DEFAULT_LOCALE,
    ) -> Answer:
        """Send an interaction to the bot, and wait for what the person would see."""
        token = secrets.token_hex(16)
        source_id = source.id if source else None
        now = self._world.clock()
        interaction = Interaction(origin, channel, source_id, now, time.perf_counter(), None)
        pending = interaction.pending = _Pending(Answer(interaction), source, choice_type)
        self.by_token[token] = interaction
        if len(self.by_token) > _TOKENS_KEPT:
            self.by_token.popitem(last=False)
        payload = _payload(origin, channel, permissions)
        payload |= {"token": token, "data": data, "locale": locale}
        if source:
            payload["message"] = channel.by_id.get(source.id, source).payload()
        self._gateway.dispatch("INTERACTION_CREATE", payload, channel.guild)
        try:
            if not await _happens(pending.acknowledged, self.deadline):
                raise NoAnswer(f"The bot did not answer within {self.deadline:g} s.")
            shown = await _happens(pending.shown, patience)
            # A deferred update may be the whole answer, but "is thinking" must be followed up.
            if not shown and interaction.callback is Callback.DEFERRED_MESSAGE:
                raise StillThinking(f"The bot was still thinking after {patience:g} s.")
        finally:
            interaction.pending = None
        return pending.answer

    def answer(self, interaction_id: int, token: str, body: Draft) -> Json:
        interaction = self.by_token.get(token)
        if interaction is None or interaction.origin.interaction_id != interaction_id:
            raise Refused(10062)
        if interaction.callback:
            raise Refused(40060)
        pending, seconds = interaction.pending, time.perf_counter() - interaction.sent_at
        if pending is None or interaction.expired or seconds > self.deadline:
            raise Refused(10062, f"answered after {seconds:.1f} s")
        kind, callback = Kind(interaction.origin.type), body.data.get("type", 0)
        limits.require(
            callback in _allowed_callbacks(kind, pending.source is not None),
            f"callback type {callback} cannot answer a {kind.name.lower()} interaction",
        )
        draft = Draft(body.data.get("data") or {}, body.files)
        message = self._carry_out(Callback(callback), interaction, pending, draft)
        interaction.callback = Callback(callback)
        interaction.original_id = message.id if message else None
        pending.answer.type, pending.answer.seconds = callback, seconds
        pending.answer.message = message
        pending.acknowledged.set()
        if callback not in (Callback.DEFERRED_MESSAGE, Callback.DEFERRED_UPDATE):
            pending.shown.set()
        return _callback_response(interaction.origin, callback, message)

    def follow_up(self, token: str, draft: Draft) -> Message:
        interaction = self._webhook(token)
        channel = interaction.channel
        original = channel.by_id.get(interaction.original_id or 0)
        if original and original.loading:
            return self.edit(token, "@original", draft)
        if not channel.has_bot and len(interaction.follow_up_ids) >= _USER_INSTALL_FOLLOW_UPS:
            raise Refused(40094)
        draft.check_permissions(channel.granted)
        message = self._history.create(channel, draft, interaction.origin)
        interaction.follow_up_ids += (message.id,)
        _show(interaction, message)
        return message

    def get(self, token: str, which: str) -> Message:
        interaction = self._webhook(token)
        return self._history.get(interaction.channel, _own_message_id(interaction, which))

    def edit(self, token: str, which: str, draft: Draft) -> Message:
        interaction = self._webhook(token)
        channel = interaction.channel
        draft.check_permissions(channel.granted)
        message = self._history.edit(channel, _own_message_id(interaction, which), draft)
        _show(interaction, message)
        return message

    def delete(self, token: str, which: str) -> None:
        interaction = self._webhook(token)
        self._history.delete(interaction.channel, _own_message_id(interaction, which))
        if interaction.callback is Callback.DEFERRED_MESSAGE or which == "@original":
            _show(interaction, None)

    def _webhook(self, token: str) -> Interaction:
        interaction = self.by_token.get(token)
        if interaction is None or interaction.callback is None:
            raise Refused(10015, "the interaction was never acknowledged")
        if interaction.expired or self._world.clock() - interaction.created_at > TOKEN_LIFETIME:
            raise Refused(50027, "the token has expired")
        return interaction

    def _carry_out(
        self, callback: Callback, interaction: Interaction, pending: _Pending, draft: Draft
    ) -> Message | None:
        channel, data = interaction.channel, draft.data
        match callback:
            case Callback.MESSAGE:
                # AutoMod makes a first answer private. It refuses an edit or a follow-up.
                draft = draft.made_private() if draft.trips_automod(channel) else draft
                return self._history.create(channel, draft, interaction.origin)
            case Callback.DEFERRED_MESSAGE:
                flags = data.get("flags") or 0
                return self._history.create_placeholder(channel, interaction.origin, flags)
            case Callback.DEFERRED_UPDATE:
                return channel.by_id.get(interaction.source_id or 0, pending.source)
            case Callback.UPDATE:
                return self._history.edit(channel, interaction.source_id, draft)
            case Callback.CHOICES:
                limits.check_choices(data, "autocomplete", pending.choice_type)
                pending.answer.choices = [(c["name"], c["value"]) for c in data.get("choices", ())]
            case Callback.MODAL:
                limits.check_modal(data)
                pending.answer.modal = Modal.from_payload(data, pending.source)
        return None


async def _happens(event: asyncio.Event, seconds: float) -> bool:
    try:
        async with asyncio.timeout(seconds):
            return await event.wait()
    except TimeoutError:
        return event.is_set()


def _show(interaction: Interaction, message: Message | None) -> None:
    pending = interaction.pending
    if pending and not pending.shown.is_set():
        pending.answer.message = message
        pending.shown.set()


def _own_message_id(interaction: Interaction, which: str) -> int | None:
    """A token reaches only its original response and its own follow-ups."""
    if which == "@original":
        return interaction.original_id
    own = (interaction.original_id, *interaction.follow_up_ids)
    return next((message_id for message_id in own if str(message_id) == which), None)


def _allowed_callbacks(kind: Kind, from_message: bool) -> list[Callback]:
    if kind is Kind.AUTOCOMPLETE:
        return [Callback.CHOICES]
    allowed = [Callback.MESSAGE, Callback.DEFERRED_MESSAGE]
    if from_message:
        allowed += [Callback.DEFERRED_UPDATE, Callback.UPDATE]
    if kind is not Kind.MODAL_SUBMIT:
        allowed.append(Callback.MODAL)
    return allowed


def _payload(origin: Origin, channel: Channel, permissions: Permission) -> Json:
    payload = {
        "id": str(origin.interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": origin.type,
        "version": 1,
        "channel": channel.payload(),
        "channel_id": str(channel.id),
        "context": channel.context,
        "app_permissions": str(channel.app_permissions.value),
        "authorizing_integration_owners": origin.owners,
        "attachment_size_limit": limits.FILE_SIZE_LIMIT,
        "entitlements": [],
    }
    if not channel.guild:
        return payload | {"user": origin.user.payload()}
    if not channel.guild.external_apps:
        permissions &= ~Permission.use_external_apps
    guild_id = str(channel.guild.id)
    return payload | {
        "guild_id": guild_id,
        "guild": {"id": guild_id, "locale": channel.guild.locale, "features": []},
        "guild_locale": channel.guild.locale,
        "member": channel.guild.member_payload(origin.user)
        | {"permissions": str(permissions.value)},
    }


def _callback_response(origin: Origin, callback: int, message: Message | None) -> Json:
    interaction: Json = {"id": str(origin.interaction_id), "type": origin.type}
    resource: Json = {"type": callback}
    if message:
        interaction["response_message_id"] = str(message.id)
        interaction["response_message_loading"] = message.loading
        interaction["response_message_ephemeral"] = message.ephemeral
        if callback in (Callback.MESSAGE, Callback.UPDATE):
            resource["message"] = message.payload()
    return {"interaction": interaction, "resource": resource}
