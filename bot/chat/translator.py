"""Translates the descriptions and choices of commands. Command and option names stay English."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Command, Group
from discord.app_commands import TranslationContextLocation as Location

from bot.language import language_for
from bot.language.catalogue import translations

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
# What discord.py puts where no description is given.
_NO_DESCRIPTION = "…"


class CommandTranslator(app_commands.Translator):
    """Autocomplete suggestions do not come here: their names are not marked as `locale_str`."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        translated = translations(language_for(locale)).gettext(string.message)
        return None if translated == string.message else translated


def command_texts(features: Iterable[type]) -> list[str]:
    """Each English text that `CommandTranslator` looks up, once. It needs no bot or connection."""
    commands = [
        command
        for feature in features
        for _name, command in inspect.getmembers(feature)
        if isinstance(command, Command | Group)
    ]
    texts = (text for command in commands for text in _texts_of(command))
    return [text for text in dict.fromkeys(texts) if text != _NO_DESCRIPTION]


def _texts_of(command: Command[Any, ..., Any] | Group) -> Iterator[str]:
    yield command.description
    if isinstance(command, Command):
        for parameter in command.parameters:
            yield parameter.description
            yield from (choice.name for choice in parameter.choices)
