"""Discord's limits on messages, modals and choices. Each check raises `Refused`."""

import re
from collections.abc import Iterable
from typing import Any

from bot.playground.stand_in.errors import Refused
from bot.playground.stand_in.messages import (
    ACTION_ROW,
    BUTTON,
    LABEL,
    STRING_SELECT,
    TEXT_DISPLAY,
    TEXT_INPUT,
    Message,
)
from bot.playground.stand_in.world import LOCALES, Json

FILE_SIZE_LIMIT = 10 * 1024 * 1024
_COMPONENTS_V2 = 1 << 15
_LINK_STYLE = 5

# Close to Unicode's Emoji property, which leaves out most arrows, ticks and playing cards.
_PICTOGRAPH = (
    "[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾☀-☄☎☑☔☕☘☝☠☢☣☦☪☮☯☸-☺♀♂♈-♓♟♠♣♥♦♨♻♾♿⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾"
    "⛄⛅⛈⛎⛏⛑⛓⛔⛩⛪⛰-⛵⛷-⛺⛽✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤➕-➗➡➰➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙"
    "\U0001f004\U0001f0cf\U0001f170-\U0001f251\U0001f300-\U0001f6ff\U0001f7e0-\U0001f7f0"
    "\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]?"
)
_EMOJI = re.compile(
    f"{_PICTOGRAPH}(\u200d{_PICTOGRAPH})*|[0-9#*]\ufe0f?\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}"
)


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
    total = sum(_check_embed(embed) for embed in objects(data, "embeds", "message", 10))
    require(total <= 6000, f"embeds have {total} characters in all, over 6000")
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
    if not (message.content or message.embeds or message.attachments or message.components):
        raise Refused(50006)
    if len(message.attachments) > 10:
        raise Refused(30015)
    if any(len(attachment.data) > FILE_SIZE_LIMIT for attachment in message.attachments):
        raise Refused(40005)
    uploads = {f"attachment://{attachment.filename}" for attachment in message.attachments}
    for embed in message.embeds:
        for part in ("image", "thumbnail", "author", "footer"):
            holder = embed.get(part) or {}
            url = holder.get("icon_url" if part in ("author", "footer") else "url")
            if url and not url.startswith(("http://", "https://")):
                require(url in uploads, f"embed.{part} names {url}, which is not attached")


def check_modal(data: Json) -> None:
    text(data, "custom_id", "modal", 100, 1)
    text(data, "title", "modal", 45, 1)
    custom_ids = []
    for part in objects(data, "components", "modal", 5, 1):
        if part.get("type") == TEXT_DISPLAY:
            text(part, "content", "text display", 4000, 1)
            continue
        if part.get("type") == LABEL:
            item = part.get("component") or {}
            text(part, "label", "label", 45, 1)
            text(part, "description", "label", 100)
            require(not item.get("label"), "a text input inside a label cannot have its own label")
        else:
            require(part.get("type") == ACTION_ROW, "a modal holds labels, rows and text")
            item = objects(part, "components", "modal row", 1, 1)[0]
            text(item, "label", "text input", 45, 1)
        custom_ids.append(_check_text_input(item))
    unique(custom_ids, "custom_id")


def check_choices(owner: Json, where: str, value_type: type | tuple[type, ...]) -> int:
    """Returns the number of characters that the choices count for."""
    size = 0
    for choice in objects(owner, "choices", where, 25):
        size += longest_wording(choice, "name", f"{where}.choice", 100)
        value = choice.get("value")
        require(isinstance(value, value_type), f"{where}.choice.value has the wrong type")
        size += len(text(choice, "value", f"{where}.choice", 100) if value_type is str else "")
    return size


def _check_embed(embed: Json) -> int:
    size = len(text(embed, "title", "embed", 256)) + len(text(embed, "description", "embed", 4096))
    size += len(text(embed.get("footer") or {}, "text", "embed.footer", 2048))
    size += len(text(embed.get("author") or {}, "name", "embed.author", 256))
    for field in objects(embed, "fields", "embed", 25):
        require("name" in field and "value" in field, "an embed field needs a name and a value")
        size += len(text(field, "name", "embed.field", 256))
        size += len(text(field, "value", "embed.field", 1024))
    require(size or embed.get("image") or embed.get("thumbnail"), "an embed is empty")
    require(0 <= (embed.get("color") or 0) <= 0xFFFFFF, "embed.color is out of range")
    return size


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
    label = text(button, "label", "button", 80)
    require(label.strip() or button.get("emoji"), "a button needs a label or an emoji")
    _check_emoji(button)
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
        _check_emoji(option)
    unique((option["value"] for option in options), "option value")
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= len(options), "select min/max_values do not fit")
    defaults = sum(bool(option.get("default")) for option in options)
    require(defaults <= most, "a select has more defaults than max_values")


def _check_emoji(owner: Json) -> None:
    emoji = owner.get("emoji")
    if emoji and not emoji.get("id"):
        require(_EMOJI.fullmatch(emoji.get("name") or ""), f"invalid emoji {emoji.get('name')!r}")


def _check_text_input(item: Json) -> str:
    require(item.get("type") == TEXT_INPUT, "the stand-in's modals hold only text inputs")
    require(item.get("style") in (1, 2), "text input.style must be 1 or 2")
    least, most = item.get("min_length") or 0, item.get("max_length") or 4000
    require(0 <= least <= most <= 4000, "text input min/max_length must be within 0-4000")
    text(item, "value", "text input", most)
    text(item, "placeholder", "text input", 100)
    return text(item, "custom_id", "text input", 100, 1)
