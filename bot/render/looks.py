"""Table themes and deck colourings: everything about a picture that a player may choose."""

from typing import NamedTuple

from bot.engine.rules import Build

Colour = tuple[int, int, int]


class Theme(NamedTuple):
    """The cloth must be dark: white lettering and pale cards lie on it."""

    felt: Colour
    back: Colour


THEMES = {
    "green": Theme(felt=(20, 100, 70), back=(136, 32, 52)),
    "midnight": Theme(felt=(30, 46, 86), back=(18, 122, 134)),
    "wine": Theme(felt=(98, 28, 50), back=(34, 66, 118)),
    "slate": Theme(felt=(54, 59, 68), back=(104, 70, 168)),
}


class Colouring(NamedTuple):
    """The ink and the paper of each suit: clubs, diamonds, hearts, spades."""

    inks: tuple[Colour, Colour, Colour, Colour]
    papers: tuple[Colour, Colour, Colour, Colour]


_BLACK, _RED = (22, 24, 32), (218, 36, 38)
_COOL, _WARM = (244, 248, 253), (255, 243, 234)

TWO_COLOURS = Colouring((_BLACK, _RED, _RED, _BLACK), (_COOL, _WARM, _WARM, _COOL))
# No green, and four steps of lightness, so that the inks differ for colour-blind players too.
FOUR_COLOURS = Colouring(
    ((8, 58, 164), (198, 114, 0), (204, 18, 58), _BLACK),
    ((230, 241, 255), (255, 250, 230), (255, 238, 238), (250, 250, 250)),
)
# Four inks that still read as a dark pair and a red pair.
TWO_FAMILIES = Colouring(((16, 54, 140), (226, 92, 4), (212, 24, 48), _BLACK), TWO_COLOURS.papers)


class Look(NamedTuple):
    """A key of `THEMES`, and `auto`, `two` or `four` colours."""

    theme: str = "green"
    colours: str = "auto"

    @property
    def table(self) -> Theme:
        """The chosen theme, or the default if a stored choice names one that is gone."""
        return THEMES.get(self.theme) or next(iter(THEMES.values()))

    def colouring(self, build: Build) -> Colouring:
        if self.colours == "four":
            return TWO_FAMILIES if build is Build.ALTERNATE else FOUR_COLOURS
        return FOUR_COLOURS if self.colours == "auto" and build is Build.SUIT else TWO_COLOURS


DEFAULT_LOOK = Look()
