"""A message as plain data, before it is fitted to a player's display."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from bot.present.screen import Picture

ID_SEPARATOR = ":"
TAG_SEPARATOR = "#"
TURNS = "-page"
"""Ends the name of a page that takes the place of the pressed message."""
CHOOSE = "choose"
"""Names a menu whose values are themselves ids."""
MENU_OPTIONS = 25


def action(name: str, *arguments: object) -> str:
    """A component's id, which holds all that its handler needs, so it outlives any restart."""
    return ID_SEPARATOR.join(map(str, (name, *arguments)))


class Button(NamedTuple):
    label: str
    action: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None


class Menu(NamedTuple):
    placeholder: str
    action: str
    options: list[Option]


class Download(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class Screen(NamedTuple):
    text: str
    rows: Sequence[list[Button] | Menu] = ()
    picture: Picture | None = None
    download: Download | None = None
    pings: tuple[int, ...] = ()
    """The users whom a mention in `text` notifies. Any other mention is silent."""
    role_pings: tuple[int, ...] = ()
    notice: str = ""
    """A part of `text` that must stay in sight, so it follows a picture that is put in words."""


class Question(NamedTuple):
    """A box with one thing to type."""

    title: str
    action: str
    label: str
    example: str
    max_length: int
    long: bool = False
    value: str = ""
    """What the box holds when it opens."""


def main_button(label: str, action: str) -> Button:
    return Button(label, action, ButtonStyle.primary)
