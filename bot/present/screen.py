"""What a screen is made of."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from bot.present.text import Text
from bot.render.looks import Look

if TYPE_CHECKING:
    from bot.present.targets import Target


class Choice(NamedTuple):
    label: str
    target: "Target"
    style: Literal["plain", "main", "danger"] = "plain"
    detail: str = ""
    """Small print under the label, where there is room for it."""
    turns: bool = False
    """Whether its page takes this screen's place, as a tab or a next page does."""
    current: bool = False
    """Whether it is the tab or the setting that holds now."""
    enabled: bool = True


class Menu(NamedTuple):
    """More choices than fit in a row, under a label."""

    label: str
    choices: Sequence[Choice]


class Row(NamedTuple):
    """One player in a table."""

    place: str
    name: str
    cells: Sequence[str]
    own: bool = False
    """Whether it is the reader's. Never set it on a screen that others see."""


class Picture(NamedTuple):
    draw: Callable[[Look], bytes]
    alt: str
    words: Callable[[], str] | None = None
    """What stands in for it on a text display, if the screen's own text is not enough."""
    name: str = "board.png"
    key: Hashable = None
    """For a picture that many see: all that shows in it, but for the look and the language."""


class Screen(NamedTuple):
    """Its parts are drawn in this order. Empty lines and rows are left out."""

    title: Text = None
    figures: Sequence[Text] = ()
    lines: Sequence[Text] = ()
    table: Sequence[Row] = ()
    footer: Sequence[Text] = ()
    picture: Picture | None = None
    choices: Sequence[Sequence[Choice] | Menu] = ()
