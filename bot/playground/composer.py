"""The page's text box: reads a typed slash command, and suggests how to go on with one."""

import contextlib
import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.playground.stand_in.commands import Command, OptionType, localised
from bot.playground.stand_in.errors import Impossible, NoAnswer
from bot.playground.stand_in.interactions import Answer
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.world import Json, User
from bot.playground.typed import split_options, unquoted

_BOOLEAN_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
# For a command and one of its options, the value of each label that autocomplete has offered.
Offered = dict[tuple[str, str], dict[str, object]]


class Suggestion(NamedTuple):
    """Taking it puts `text` in the box."""

    group: str
    label: str
    detail: str
    text: str


@dataclass(frozen=True)
class Typed:
    """`texts` is what stands after each option's name; `last` is what is being typed now."""

    command: Command
    texts: dict[str, str]
    last_option: Json | None
    last: str


class Composer:
    """As in Discord, a picked suggestion shows as its label and is sent as its value.

    `offered` remembers those values, and may be shared by the composers of one text box.
    """

    def __init__(self, seat: Seat, users: list[User], offered: Offered | None = None) -> None:
        self._seat = seat
        self._users = users
        self._offered = {} if offered is None else offered

    async def send(self, line: str) -> Answer:
        typed = self._read(line)
        return await self._seat.command(typed.command.name, **self._values(typed))

    def starters(self) -> list[Suggestion]:
        """Every command on offer, in the order in which the bot registered them."""
        return [
            Suggestion("Commands", f"/{each.name}", self._translated(each.path[-1]), _opening(each))
            for each in self._seat.commands()
        ]

    async def suggest(self, line: str) -> list[Suggestion]:
        if not line.startswith("/"):
            return []
        if not any(line.lower().startswith(f"/{each.name} ") for each in self._seat.commands()):
            found = [each for each in self.starters() if line[1:].lower() in each.label]
            return sorted(found, key=lambda each: not each.label.startswith(line.lower()))
        try:
            typed = self._read(line)
        except Impossible:
            return []
        return await self._suggest_values(line, typed) + self._suggest_options(line, typed)

    def _read(self, line: str) -> Typed:
        if not line.startswith("/"):
            raise Impossible("The bot reads only commands. Type / to see them.")
        command = self._command(line)
        options = {option["name"]: option for option in command.options}
        rest = line[len(command.name) + 1 :]
        if rest.strip() and not options:
            raise Impossible(f"/{command.name} takes no options.")

        def starts_option(current: str, name: str, text: str) -> bool:
            """In `name:Friday game: night`, `game:` is text, because no game is called that."""
            in_prose = self._is_free_text(options[current]) and text.startswith(" ")
            return not (in_prose and text.strip()) or self._accepts(options[name], text.strip())

        labels = [
            label for name in options for label in self._offered.get((command.name, name), ())
        ]
        pairs = split_options(rest, options, starts_option, labels) if options else []
        texts = {name: text.strip() for name, text in pairs}
        if len(texts) < len(pairs):
            raise Impossible(
                f"An option of /{command.name} is given twice. Put text that has a colon in quotes."
            )
        if not pairs:
            return Typed(command, texts, None, "")
        return Typed(command, texts, options[pairs[-1][0]], pairs[-1][1].lstrip())

    def _command(self, line: str) -> Command:
        commands = self._seat.commands()
        for command in commands:
            if re.match(rf"(?i)/{re.escape(command.name)}(\s|$)", line):
                return command
        first_word = line.split()[0].lower()
        related = [f"/{each.name}" for each in commands if f"/{each.name}".startswith(first_word)]
        advice = f"Try {', '.join(related)}." if related else "Type / to see them all."
        raise Impossible(f"{self._seat.user.name} has no command {first_word} here. {advice}")

    def _values(self, typed: Typed) -> dict[str, object]:
        options = {option["name"]: option for option in typed.command.options}
        values = {}
        for name, text in typed.texts.items():
            if text in (offered := self._offered.get((typed.command.name, name), {})):
                values[name] = offered[text]
            elif text:
                values[name] = self._value(options[name], unquoted(text))
        return values

    def _is_free_text(self, option: Json) -> bool:
        return option["type"] == OptionType.STRING and "choices" not in option

    def _accepts(self, option: Json, text: str) -> bool:
        try:
            self._value(option, text)
        except Impossible:
            return False
        return True

    def _translated(self, definition: Json, field: str = "description") -> str:
        return localised(definition, field, self._seat.locale)

    def _value(self, option: Json, text: str) -> object:
        menu = self._menu(option)
        if menu is None:
            if option["type"] == OptionType.STRING:
                return text
            try:
                return int(text) if option["type"] == OptionType.INTEGER else float(text)
            except ValueError:
                kind = "a whole number" if option["type"] == OptionType.INTEGER else "a number"
                raise Impossible(f"{option['name']} must be {kind}.") from None
        wanted = _plain(text)
        if option["type"] == OptionType.BOOLEAN:
            wanted = _BOOLEAN_WORDS.get(wanted, wanted)
        matches = [
            value for label, value in menu.items() if wanted in (_plain(label), _plain(str(value)))
        ] or [value for label, value in menu.items() if _plain(label).startswith(wanted)]
        if len(matches) != 1:
            raise Impossible(f"{option['name']} must be one of: {', '.join(menu)}.")
        return matches[0]

    def _menu(self, option: Json) -> dict[str, object] | None:
        """The option's values by label, if it has a fixed set of them."""
        if "choices" in option:
            return {
                self._translated(choice, "name"): choice["value"] for choice in option["choices"]
            }
        if option["type"] == OptionType.BOOLEAN:
            return {"True": True, "False": False}
        if option["type"] == OptionType.USER:
            return {f"@{user.name}": user for user in self._users}
        guild = self._seat.channel.guild
        if option["type"] == OptionType.CHANNEL:
            return {f"#{channel.name}": channel for channel in guild.channels} if guild else {}
        if option["type"] == OptionType.ROLE:
            roles = guild.roles.values() if guild else ()
            return {f"@{role.name.removeprefix('@')}": role for role in roles}
        return None

    async def _suggest_values(self, line: str, typed: Typed) -> list[Suggestion]:
        option = typed.last_option
        if option is None:
            return []
        name, stem = option["name"], line.removesuffix(typed.last)
        labels: list[str] = []
        if menu := self._menu(option):
            if not typed.last.endswith(" ") or typed.last.strip() not in menu:
                labels = [label for label in menu if _plain(typed.last) in _plain(label)]
        elif option.get("autocomplete"):
            others = Typed(typed.command, typed.texts | {name: ""}, None, "")
            with contextlib.suppress(Impossible, NoAnswer):
                values = self._values(others) | {name: typed.last}
                offers = await self._seat.autocomplete(typed.command.name, **values)
                labels = self._remember(typed.command, name, offers)
        group = f"{name}: {self._translated(option)}"
        following = _next_required(typed.command, typed.texts)
        found = [Suggestion(group, label, "", f"{stem}{label} {following}") for label in labels]
        return found if typed.last or found else [Suggestion(group, "Type a value", "", line)]

    def _remember(self, command: Command, name: str, offers: list[tuple[str, object]]) -> list[str]:
        """Note each offer's value, and return the labels. A repeated label gets a number."""
        values: dict[str, object] = {}
        for place, (label, value) in enumerate(offers, 1):
            values[f"{label} ({place})" if label in values else label] = value
        self._offered.setdefault((command.name, name), {}).update(values)
        return list(values)

    def _suggest_options(self, line: str, typed: Typed) -> list[Suggestion]:
        word = line.rpartition(" ")[2]
        return [
            Suggestion(
                "Options",
                option["name"],
                self._translated(option) + (" (required)" if option.get("required") else ""),
                f"{line.removesuffix(word)}{option['name']}:",
            )
            for option in typed.command.options
            if option["name"].startswith(word.lower())
            and (option["name"] not in typed.texts or typed.texts[option["name"]] == word != "")
        ]


def _opening(command: Command) -> str:
    return f"/{command.name} {_next_required(command, {})}"


def _next_required(command: Command, given: dict[str, str]) -> str:
    required = (option["name"] for option in command.options if option.get("required"))
    return next((f"{name}:" for name in required if name not in given), "")


def _plain(text: str) -> str:
    return text.lower().lstrip("@#")
