"""What a choice leads to, as a typed value that either front end can send back.

A new `Start` or `Page` anywhere in this package needs no route and no handler: its name and its
fields, in order, make its component id, its `start` and its address.
"""

import importlib
import pkgutil
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bot.language import pgettext
from bot.present.screen import Choice, Screen
from bot.services.context import Visitor
from bot.services.hub import Services
from bot.services.playing.game import Game
from bot.services.playing.kinds import Action

# Whatever comes back may be forged: an id must fit its column, and a number leave room for sums.
Id = Annotated[int, Field(ge=0, lt=2**63)]
Number = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Word = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=100)]
Day = Annotated[date, Field(ge=date(1970, 1, 1), lt=date(3000, 1, 1))]
Month = Annotated[str, Field(pattern=r"^(19[7-9][0-9]|2[0-9]{3})-(0[1-9]|1[0-2])$")]


class Reader(NamedTuple):
    """Whom a screen is for, and where."""

    services: Services
    visitor: Visitor
    public: bool = False
    """Whether others see it too, so that it never says "you"."""
    alone: bool = False
    """Whether it is in the bot's own DM, where nobody else sees anything."""
    has_web: bool = True
    in_browser: bool = False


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

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def tab(self, label: str, **changes: object) -> Choice:
        """Another view of a page that has a field `number`, from the start of its rows."""
        current = self.but(**changes) == self
        return Choice(label, self.but(number=0, **changes), turns=True, current=current)

    def paging(self, nth: int, pages: int) -> list[Choice]:
        """Previous and Next, if there are several pages. They are counted from 0, in `number`."""
        ways = {pgettext("page", "Previous"): nth - 1, pgettext("page", "Next"): nth + 1}
        return [
            Choice(label, self.but(number=to), turns=True, enabled=0 <= to < pages)
            for label, to in ways.items()
            if pages > 1
        ]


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


class Copy(Target):
    """Puts text on a browser's clipboard."""

    name = "copy"
    text: str


@cache
def starts_and_pages() -> dict[str, type[Start | Page]]:
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        importlib.import_module(module.name)
    kinds: list[type[Start | Page]] = [*Start.__subclasses__(), *Page.__subclasses__()]
    return {kind.name: kind for kind in kinds}
