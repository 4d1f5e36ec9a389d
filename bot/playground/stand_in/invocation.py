"""Turns a command and a person's values into interaction data, checking as Discord's app does."""

from collections.abc import Mapping

from bot.playground.stand_in.commands import VALUE_TYPES, Command, OptionType
from bot.playground.stand_in.errors import Impossible
from bot.playground.stand_in.world import Channel, Json, Permission, Role, User

_LARGEST_NUMBER = 2**53 - 1


def command_data(
    command: Command,
    values: Mapping[str, object],
    channel: Channel,
    permissions: Permission,
    focused: str | None = None,
) -> Json:
    """With `focused`, the data of an autocomplete request, in which options may be missing."""
    definitions = {option["name"]: option for option in command.options}
    for name in values.keys() - definitions.keys():
        raise Impossible(f"/{command.name} has no option called {name}.")
    for name, definition in definitions.items():
        if definition.get("required") and name not in values and not focused:
            raise Impossible(f"/{command.name} needs a value for {name}.")
    if focused and not definitions[focused].get("autocomplete"):
        raise Impossible(f"{focused} has no autocomplete.")

    options: list[Json] = []
    for name, value in values.items():
        option = {"name": name, "type": definitions[name]["type"]}
        if name == focused:
            options.append(option | {"value": str(value), "focused": True})
        else:
            options.append(option | {"value": _checked(definitions[name], value, channel)})
    root, *branches = command.path
    for branch in reversed(branches):
        options = [{"name": branch["name"], "type": branch["type"], "options": options}]

    data: Json = {"id": root["id"], "name": root["name"], "type": 1}
    if options:
        data["options"] = options
    if not focused and (resolved := _resolved(values, channel, permissions)):
        data["resolved"] = resolved
    return data


def _checked(option: Json, value: object, here: Channel) -> object:
    name, kind = option["name"], option["type"]
    if choices := option.get("choices"):
        for key in ("value", "name"):
            for choice in choices:
                if choice[key] == value:
                    return choice["value"]
        for choice in choices:
            if value in choice.get("name_localizations", {}).values():
                return choice["value"]
        names = ", ".join(choice["name"] for choice in choices)
        raise Impossible(f"{name} must be one of: {names}.")
    if kind == OptionType.USER and isinstance(value, User):
        return str(value.id)
    if kind == OptionType.ROLE and isinstance(value, Role):
        if not (here.guild and value.id in here.guild.roles):
            raise Impossible(f"{name} cannot be @{value.name}.")
        return str(value.id)
    if kind == OptionType.CHANNEL and isinstance(value, Channel):
        fits = value.type in option.get("channel_types", [value.type])
        if not (fits and here.guild and value.guild is here.guild and not value.deleted):
            raise Impossible(f"{name} cannot be #{value.name}.")
        return str(value.id)
    if isinstance(value, bool):
        if kind == OptionType.BOOLEAN:
            return value
    elif isinstance(value, str) and kind == OptionType.STRING:
        least, most = option.get("min_length") or 1, option.get("max_length", 6000)
        if not least <= len(value.strip()) <= most:
            raise Impossible(f"{name} must have {least} to {most} characters.")
        return value.strip()
    elif isinstance(value, int | float) and isinstance(value, VALUE_TYPES.get(kind, ())):
        least = option.get("min_value", -_LARGEST_NUMBER)
        most = option.get("max_value", _LARGEST_NUMBER)
        if not least <= value <= most:
            raise Impossible(f"{name} must be from {least} to {most}.")
        return value
    raise Impossible(f"{value!r} is not a valid {OptionType(kind).name.lower()} for {name}.")


def _resolved(values: Mapping[str, object], here: Channel, permissions: Permission) -> Json:
    resolved: Json = {}
    for value in values.values():
        if isinstance(value, User):
            resolved.setdefault("users", {})[str(value.id)] = value.payload()
            if here.guild and value.id not in here.guild.departed:
                member = here.guild.member_payload(value)
                partial = {key: member[key] for key in member.keys() - {"user", "deaf", "mute"}}
                resolved.setdefault("members", {})[str(value.id)] = partial
        elif isinstance(value, Role):
            resolved.setdefault("roles", {})[str(value.id)] = value.payload()
        elif isinstance(value, Channel):
            partial = value.payload() | {
                "permissions": str(permissions.value),
                "app_permissions": str(value.app_permissions.value),
            }
            partial.pop("permission_overwrites", None)
            resolved.setdefault("channels", {})[str(value.id)] = partial
    return resolved
