"""Immutable snapshots of what a person sees: messages, their components, and modals."""

import mimetypes
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.playground.stand_in.world import APPLICATION_ID, BOT, Json, User, iso_time

EPHEMERAL = 1 << 6
LOADING = 1 << 7

ACTION_ROW, BUTTON, STRING_SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18


@dataclass(frozen=True, slots=True)
class Attachment:
    id: int
    filename: str
    description: str | None
    data: bytes = field(repr=False)

    def payload(self) -> Json:
        url = f"https://cdn.invalid/attachments/{self.id}/{self.filename}"
        payload = {
            "id": str(self.id),
            "filename": self.filename,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.guess_type(self.filename)[0] or "application/octet-stream",
        }
        return payload | {"description": self.description} if self.description else payload


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str | None
    style: int
    disabled: bool
    row: int
    index: int
    url: str | None


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None


@dataclass(frozen=True, slots=True)
class Select:
    custom_id: str
    placeholder: str | None
    options: tuple[Option, ...]
    row: int


@dataclass(frozen=True, slots=True)
class Origin:
    """The interaction that a message answers."""

    interaction_id: int
    type: int
    user: User
    command: str | None
    owners: Json


@dataclass(frozen=True, slots=True)
class Message:
    """`pings` holds the ids of the users and roles that were notified, and "everyone" if all were.

    Only a new message notifies anyone. An edit leaves `pings` as it was.
    """

    id: int
    channel_id: int
    created_at: float
    edited_at: float | None = None
    origin: Origin | None = field(default=None, repr=False)
    flags: int = 0
    content: str = ""
    components: tuple[Json, ...] = field(default=(), repr=False)
    attachments: tuple[Attachment, ...] = ()
    pings: frozenset[int | str] = frozenset()
    edits: int = 0

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        """True for the "is thinking" placeholder of a deferred answer."""
        return bool(self.flags & LOADING)

    @property
    def text(self) -> str:
        return self.content

    @property
    def buttons(self) -> tuple[Button, ...]:
        return tuple(
            Button(
                label=item.get("label") or "",
                custom_id=item.get("custom_id"),
                style=item["style"],
                disabled=bool(item.get("disabled")),
                row=row,
                index=index,
                url=item.get("url"),
            )
            for row, index, item in self._components_of(BUTTON)
        )

    @property
    def selects(self) -> tuple[Select, ...]:
        return tuple(
            Select(item["custom_id"], item.get("placeholder"), _options(item), row)
            for row, _, item in self._components_of(STRING_SELECT)
        )

    def is_visible_to(self, user: User) -> bool:
        return not self.ephemeral or (self.origin is not None and self.origin.user == user)

    def payload(self) -> Json:
        payload: Json = {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "type": 20 if self.origin and self.origin.command else 0,
            "author": BOT.payload(),
            "content": self.content,
            "embeds": [],
            "components": self.components,
            "attachments": [attachment.payload() for attachment in self.attachments],
            "flags": self.flags,
            "timestamp": iso_time(self.created_at),
            "edited_timestamp": None if self.edited_at is None else iso_time(self.edited_at),
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": "everyone" in self.pings,
            "pinned": False,
            "tts": False,
        }
        if self.origin:
            payload["webhook_id"] = payload["application_id"] = str(APPLICATION_ID)
            payload["interaction_metadata"] = {
                "id": str(self.origin.interaction_id),
                "type": self.origin.type,
                "user": self.origin.user.payload(),
                "authorizing_integration_owners": self.origin.owners,
            }
        return payload

    def _components_of(self, kind: int) -> Iterator[tuple[int, int, Json]]:
        for row, action_row in enumerate(self.components):
            for index, item in enumerate(action_row["components"]):
                if item["type"] == kind:
                    yield row, index, item


def _options(select: Json) -> tuple[Option, ...]:
    return tuple(Option(o["label"], o["value"], o.get("description")) for o in select["options"])


@dataclass(frozen=True, slots=True)
class TextInput:
    custom_id: str
    label: str
    placeholder: str | None
    value: str
    required: bool
    min_length: int
    max_length: int
    multiline: bool


@dataclass(frozen=True, slots=True)
class Modal:
    """`source` is the message whose component opened it, if one did."""

    custom_id: str
    title: str
    inputs: tuple[TextInput, ...]
    source: Message | None = field(repr=False)

    @classmethod
    def from_payload(cls, data: Json, source: Message | None) -> "Modal":
        inputs = tuple(map(_text_input, data["components"]))
        return cls(data["custom_id"], data["title"], inputs, source)


def _text_input(wrapper: Json) -> TextInput:
    item = wrapper["component"]
    return TextInput(
        custom_id=item["custom_id"],
        label=wrapper["label"],
        placeholder=item.get("placeholder"),
        value=item.get("value") or "",
        required=item.get("required", True),
        min_length=item.get("min_length") or 0,
        max_length=item.get("max_length") or 4000,
        multiline=item["style"] == 2,
    )
