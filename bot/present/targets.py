"""What a choice leads to, as a typed value that either front end can send back.

A new `Start` or `Page` anywhere in this package needs no route and no handler: its name and its
fields, in order, make its component id, its `start` and its address.
"""

import importlib
import pkgutil
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bot.present.screen import Screen
from bot.services.context import Visitor
from bot.services.hub import Services
from bot.services.playing.game import Game
from bot.services.playing.kinds import Action

# Whatever comes back may be forged: an id must fit its column, and a number leave room for sums.
Id = Annotated[int, Field(ge=0, lt=2**63)]
Number = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Word = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=100)]


class Reader(NamedTuple):
    """Whom a screen is for, and where."""

    services: Services
    visitor: Visitor
    public: bool = False
    """Whether others see it too, so that it never says "you"."""
    in_browser: bool = False
    alone: bool = False
    """Whether it is in the bot's own DM, where nobody would see a share."""


class Target(BaseModel):
    """A subclass that is neither a `Start` nor a `Page` needs a handler in each front end."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    name: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _empty_means_default(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {field: value for field, value in given.items() if value not in (None, "")}


class Start(Target):
    """Starts or reopens a game."""

    @property
    def privacy(self) -> bool | None:
        """True if it asks for a private board, in a field `private`. Else the server decides."""
        return dict(self).get("private") or None

    async def begin(self, reader: Reader, private: bool) -> Game:
        """`private` is for a new board that is not private by its kind."""
        raise NotImplementedError


class Page(Target):
    """Shows a screen."""

    writes: ClassVar[bool] = False
    """Whether it changes something first, so that the web takes it only as a POST."""

    async def screen(self, reader: Reader) -> Screen:
        raise NotImplementedError


class Act(Target):
    """Does something to one version of a game."""

    name = "act"
    action: Action
    id: Id
    version: Number


class Analyse(Target):
    """Looks back at a finished game: a deal's review, or with `code` a puzzle's solution."""

    name = "analyse"
    id: Id
    version: Number
    code: Word = ""


class Share(Target):
    name = "share"
    id: Id
    version: Number


@cache
def starts_and_pages() -> dict[str, type[Start | Page]]:
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        importlib.import_module(module.name)
    kinds: list[type[Start | Page]] = [*Start.__subclasses__(), *Page.__subclasses__()]
    return {kind.name: kind for kind in kinds}
