"""Discord's limits on messages, modals and choices. Each check raises `Refused`.

Parts that the bot never sends, such as embeds, are refused whole, so none passes unchecked.
"""

from collections.abc import Iterable
from typing import Any

from bot.playground.stand_in.errors import Refused
from bot.playground.stand_in.messages import (
    ACTION_ROW,
    BUTTON,
    LABEL,
    STRING_SELECT,
    TEXT_INPUT,
    Message,
)
from bot.playground.stand_in.world import LOCALES, Json

FILE_SIZE_LIMIT = 10 * 1024 * 1024
_COMPONENTS_V2 = 1 << 15
_LINK_STYLE = 5


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Refused(50035, problem)


def text(owner: Json, key: str, where: str, most: int, least: int = 0) -> str:
    """The string at `key`, which may be absent only if `least` is 0."""
    value = owner.get(key)
    if value is None:
        value = ""
    if not isinstance(value, str):
        raise Refused(50035, f"{where}.{key} must be a string")
    if not least <= len(value) <= most:
        raise Refused(50035, f"{where}.{key} has {len(value)} characters, not {least}-{most}")
    return value


def longest_wording(owner: Json, key: str, where: str, most: int) -> int:
    """Check the required string at `key` and its translations. Returns the greatest length."""
    translations = owner.get(f"{key}_localizations") or {}
    require(translations.keys() <= LOCALES, f"{where}.{key} has an unknown locale")
    wordings = [text(translations, locale, f"{where}.{key}", most, 1) for locale in translations]
    return max(map(len, [text(owner, key, where, most, 1), *wordings]))


def objects(owner: Json, key: str, where: str, most: int, least: int = 0) -> list[Json]:
    """The list of objects at `key`, which may be absent only if `least` is 0."""
    value = owner.get(key) or []
    if not (isinstance(value, list) and all(isinstance(item, dict) for item in value)):
        raise Refused(50035, f"{where}.{key} must be a list of objects")
    if not least <= len(value) <= most:
        raise Refused(50035, f"{where}.{key} has {len(value)} items, not {least}-{most}")
    return value


def unique(values: Iterable[Any], what: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise Refused(50035, f"{what} {value!r} is duplicated")
        seen.add(value)


def check_message_fields(data: Json) -> None:
    """Check the fields that a request sets, whether it makes a message or edits one."""
    require(not (data.get("flags") or 0) & _COMPONENTS_V2, "the stand-in has no V2 components")
    text(data, "content", "message", 2000)
    _refuse_parts(data, "embeds")
    _check_rows(objects(data, "components", "message", 5))
    for attachment in objects(data, "attachments", "message", 10):
        text(attachment, "description", "attachment", 1024)
    allowed = data.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        listed = allowed.get(kind) or ()
        require(len(listed) <= 100, f"allowed_mentions.{kind} has over 100 ids")
        require(
            not (listed and kind in (allowed.get("parse") or ())),
            f"allowed_mentions both parses and lists {kind}",
        )


def check_whole_message(message: Message) -> None:
    """Check what only shows once an edit is merged with the message."""
    if not (message.content or message.attachments or message.components):
        raise Refused(50006)
    if len(message.attachments) > 10:
        raise Refused(30015)
    if any(len(attachment.data) > FILE_SIZE_LIMIT for attachment in message.attachments):
        raise Refused(40005)


def check_modal(data: Json) -> None:
    text(data, "custom_id", "modal", 100, 1)
    text(data, "title", "modal", 45, 1)
    parts = objects(data, "components", "modal", 5, 1)
    unique(map(_check_labelled_input, parts), "custom_id")


def check_choices(owner: Json, where: str, value_type: type | tuple[type, ...]) -> int:
    """Returns the number of characters that the choices count for."""
    size = 0
    for choice in objects(owner, "choices", where, 25):
        size += longest_wording(choice, "name", f"{where}.choice", 100)
        value = choice.get("value")
        require(isinstance(value, value_type), f"{where}.choice.value has the wrong type")
        size += len(text(choice, "value", f"{where}.choice", 100) if value_type is str else "")
    return size


def _refuse_parts(owner: Json, *keys: str) -> None:
    for key in keys:
        require(not owner.get(key), f"the stand-in has no {key}")


def _check_rows(rows: list[Json]) -> None:
    custom_ids = []
    for row in rows:
        require(row.get("type") == ACTION_ROW, "a message's components must be action rows")
        items = objects(row, "components", "row", 5, 1)
        for item in items:
            if item.get("type") == BUTTON:
                _check_button(item)
            else:
                require(item.get("type") == STRING_SELECT, "a row holds buttons or a string select")
                require(len(items) == 1, "a select must be alone in its row")
                _check_select(item)
            if item.get("custom_id"):
                custom_ids.append(item["custom_id"])
    unique(custom_ids, "custom_id")


def _check_button(button: Json) -> None:
    require(button.get("style") in (1, 2, 3, 4, _LINK_STYLE), "button.style must be 1-5")
    _refuse_parts(button, "emoji")
    require(text(button, "label", "button", 80).strip(), "a button needs a label")
    if button["style"] == _LINK_STYLE:
        url = text(button, "url", "button", 512, 1)
        require(url.startswith(("http://", "https://", "discord://")), "button.url is not a link")
        require(not button.get("custom_id"), "a link button cannot have a custom_id")
    else:
        text(button, "custom_id", "button", 100, 1)
        require(not button.get("url"), "only a link button can have a url")


def _check_select(select: Json) -> None:
    text(select, "custom_id", "select", 100, 1)
    text(select, "placeholder", "select", 150)
    options = objects(select, "options", "select", 25, 1)
    for option in options:
        text(option, "label", "select.option", 100, 1)
        text(option, "value", "select.option", 100, 1)
        text(option, "description", "select.option", 100)
        _refuse_parts(option, "emoji", "default")
    unique((option["value"] for option in options), "option value")
    picks = select.get("min_values", 1), select.get("max_values", 1)
    require(picks == (1, 1), "the stand-in's selects have min_values and max_values of 1")
    _refuse_parts(select, "disabled")


def _check_labelled_input(part: Json) -> str:
    require(part.get("type") == LABEL, "the stand-in's modals hold only labels")
    text(part, "label", "label", 45, 1)
    _refuse_parts(part, "description")
    item = part.get("component") or {}
    require(not item.get("label"), "a text input inside a label cannot have its own label")
    require(item.get("type") == TEXT_INPUT, "the stand-in's modals hold only text inputs")
    require(item.get("style") in (1, 2), "text input.style must be 1 or 2")
    least, most = item.get("min_length") or 0, item.get("max_length") or 4000
    require(0 <= least <= most <= 4000, "text input min/max_length must be within 0-4000")
    text(item, "value", "text input", most)
    text(item, "placeholder", "text input", 100)
    return text(item, "custom_id", "text input", 100, 1)
