"""The slash commands that the bot has registered, and Discord's rules for defining them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from bot.playground.stand_in import limits
from bot.playground.stand_in.errors import Impossible, Refused
from bot.playground.stand_in.world import APPLICATION_ID, Channel, Json, Permission, Snowflakes

GUILD_INSTALL, USER_INSTALL = 0, 1
_SLASH, _ENTRY_POINT = 1, 4
_NAME = re.compile(r"[-_'\w]{1,32}")


class OptionType(IntEnum):
    SUBCOMMAND = 1
    GROUP = 2
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    CHANNEL = 7
    ROLE = 8
    NUMBER = 10


VALUE_TYPES: dict[int, type | tuple[type, ...]] = {
    OptionType.STRING: str,
    OptionType.INTEGER: int,
    OptionType.NUMBER: (int, float),
}
_BRANCHES = (OptionType.SUBCOMMAND, OptionType.GROUP)


def localised(definition: Json, key: str, locale: str) -> str:
    """The name or description of a command, option or choice, as someone in `locale` sees it."""
    return str((definition.get(f"{key}_localizations") or {}).get(locale) or definition[key])


@dataclass(frozen=True)
class Command:
    """Something that can be run: the definitions from a top-level command down to a leaf."""

    path: tuple[Json, ...]

    @property
    def name(self) -> str:
        return " ".join(part["name"] for part in self.path)

    @property
    def description(self) -> str:
        return str(self.path[-1]["description"])

    @property
    def options(self) -> list[Json]:
        return self.path[-1].get("options") or []

    @property
    def installs(self) -> list[int]:
        return list(self.path[0]["integration_types"])

    def why_hidden(self, channel: Channel, permissions: Permission) -> str | None:
        root = self.path[0]
        contexts = root.get("contexts")
        if contexts is None:
            contexts = (0, 1, 2) if root.get("dm_permission", True) else (0,)
        if channel.context not in contexts:
            return "its contexts leave out this kind of channel"
        if not channel.has_bot and USER_INSTALL not in self.installs:
            return "it needs the bot to be added to a server"
        needed = root["default_member_permissions"]
        if needed is None or not channel.guild or channel.guild.commands_open_to_all:
            return None
        # "0" stands for administrators only.
        if int(needed) & ~permissions.value or not int(needed):
            return "this member lacks its default_member_permissions"
        return None


class Commands:
    def __init__(self, ids: Snowflakes) -> None:
        self._ids = ids
        self.registered: list[Json] = []
        self.runnable: dict[str, Command] = {}
        self.syncs = 0
        self.watchers: list[Callable[[], None]] = []
        # The installation contexts that are ticked in the developer portal.
        self.installs = [GUILD_INSTALL, USER_INSTALL]

    def turn_on_activities(self) -> None:
        """As in the developer portal, which then adds an Entry Point command."""
        launch = {"name": "launch", "description": "Launch", "type": _ENTRY_POINT, "handler": 2}
        self.registered.append(self._register(launch, None))

    def overwrite(self, definitions: list[Json]) -> None:
        if _has_entry_point(self.registered) and not _has_entry_point(definitions):
            raise Refused(50240)
        if len(definitions) > 100:
            raise Refused(30032)
        for definition in definitions:
            _check_command(definition, self.installs)
        limits.unique((definition["name"] for definition in definitions), "command name")
        old_ids = {command["name"]: command["id"] for command in self.registered}
        self.registered = [
            self._register(definition, old_ids.get(definition["name"]))
            for definition in definitions
        ]
        slash_commands = [root for root in self.registered if root["type"] == _SLASH]
        leaves = (leaf for root in slash_commands for leaf in _leaves((root,)))
        self.runnable = {command.name: command for command in leaves}
        self.syncs += 1
        for watcher in self.watchers:
            watcher()

    def find(self, name: str, channel: Channel, permissions: Permission) -> Command:
        command = self.runnable.get(name.removeprefix("/"))
        if command is None:
            raise Impossible(f"There is no command /{name}.")
        if reason := command.why_hidden(channel, permissions):
            raise Impossible(f"/{name} is not offered here: {reason}.")
        return command

    def _register(self, definition: Json, command_id: str | None) -> Json:
        permissions = definition.get("default_member_permissions")
        return _without_defaults(definition) | {
            "id": command_id or str(self._ids.next()),
            "application_id": str(APPLICATION_ID),
            "version": str(self._ids.next()),
            "type": definition.get("type", _SLASH),
            "default_member_permissions": None if permissions is None else str(permissions),
            "contexts": definition.get("contexts"),
            "integration_types": definition.get("integration_types") or self.installs,
        }


def _has_entry_point(definitions: list[Json]) -> bool:
    return any(definition.get("type") == _ENTRY_POINT for definition in definitions)


def _without_defaults(definition: Json) -> Json:
    """Discord does not echo empty lists or an option's false flags, so neither do we."""
    kept = {
        key: value
        for key, value in definition.items()
        if value not in (None, []) and not (key in ("required", "autocomplete") and not value)
    }
    if "options" in kept:
        kept["options"] = [_without_defaults(option) for option in kept["options"]]
    return kept


def _leaves(path: tuple[Json, ...]) -> Iterator[Command]:
    branches = [option for option in path[-1].get("options", ()) if option["type"] in _BRANCHES]
    if not branches:
        yield Command(path)
    for branch in branches:
        yield from _leaves((*path, branch))


def _check_command(command: Json, app_installs: list[int]) -> None:
    where = f"/{command.get('name')}"
    known = command.get("type", _SLASH) in (_SLASH, _ENTRY_POINT)
    limits.require(known, f"{where}: the stand-in has no context menus")
    limits.require(set(command.get("contexts") or ()) <= {0, 1, 2}, f"{where}: unknown context")
    installs = set(command.get("integration_types") or ())
    limits.require(installs <= set(app_installs), f"{where}: the app lacks an integration type")
    size = _check_naming(command, where) + _check_options(command, where, None)
    limits.require(size <= 8000, f"{where} has {size} characters in all, over 8000")


def _check_naming(definition: Json, where: str) -> int:
    size = limits.longest_wording(definition, "name", where, 32)
    for name in (definition["name"], *(definition.get("name_localizations") or {}).values()):
        limits.require(_NAME.fullmatch(name) and name == name.lower(), f"{where}: invalid name")
    return size + limits.longest_wording(definition, "description", where, 100)


def _check_options(owner: Json, where: str, owner_type: int | None) -> int:
    options = limits.objects(owner, "options", where, 25)
    types = {option.get("type") for option in options}
    limits.require(types <= set(OptionType), f"{where}: the stand-in lacks an option's type")
    if owner_type == OptionType.GROUP:
        nested_well = types <= {OptionType.SUBCOMMAND}
    else:
        nested_well = types.isdisjoint(_BRANCHES) or (owner_type is None and types <= {*_BRANCHES})
    limits.require(nested_well, f"{where}: subcommands are wrongly nested or mixed with options")
    required = [bool(option.get("required")) for option in options]
    limits.require(
        required == sorted(required, reverse=True), f"{where}: required options go first"
    )
    size = sum(_check_option(option, f"{where} {option.get('name')}") for option in options)
    limits.unique((option["name"] for option in options), f"{where}: option name")
    return size


def _check_option(option: Json, where: str) -> int:
    size = _check_naming(option, where)
    if option["type"] in _BRANCHES:
        return size + _check_options(option, where, option["type"])
    suggestions = bool(option.get("choices")) + bool(option.get("autocomplete"))
    limits.require(suggestions < 2, f"{where} has both choices and autocomplete")
    if option["type"] not in VALUE_TYPES:
        limits.require(not suggestions, f"{where}: this type takes no choices or autocomplete")
        return size
    least, most = option.get("min_length") or 0, option.get("max_length", 6000)
    limits.require(0 <= least <= most and 1 <= most <= 6000, f"{where}: lengths are out of range")
    return size + limits.check_choices(option, where, VALUE_TYPES[option["type"]])
