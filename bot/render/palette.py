"""The 256 colours of every picture.

A pixel names a role, such as felt or the ink of hearts, or a blend of two roles along a smooth
edge. So one set of art serves every look, and a picture is one byte a pixel, which encodes fast.
The art's files hold these numbers: draw them again after changing the roles or the blends.
"""

from enum import IntEnum
from functools import cache, lru_cache

from bot.engine.rules import Build
from bot.render.looks import Colour, Look


class Ink(IntEnum):
    CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
    CLUBS_PAPER, DIAMONDS_PAPER, HEARTS_PAPER, SPADES_PAPER = range(4, 8)
    LINE, WHITE, SKIN, HAIR, GOLD, BACK, BACK_PATTERN = range(8, 15)
    FELT, PRINT, PANEL, SOFT = range(15, 19)
    GLOW, BURIED, POINTER, SILVER, BRONZE, YES, NO = range(19, 26)


SUIT_INKS = tuple(Ink)[:4]
PAPERS = tuple(Ink)[4:8]
# No picture uses this index, so an animation can mean "unchanged" by it.
UNUSED = 255

# Pairs that meet along an edge, by how many shades lie between them.
_BLENDS = {
    5: [
        *zip(PAPERS, SUIT_INKS, strict=True),
        (Ink.FELT, Ink.WHITE),
        (Ink.PANEL, Ink.WHITE),
        (Ink.PANEL, Ink.GOLD),
    ],
    3: [
        *((ground, ink) for ground in (Ink.GLOW, Ink.BURIED) for ink in SUIT_INKS),
        *((ground, Ink.LINE) for ground in (Ink.WHITE, Ink.SKIN, Ink.GOLD, Ink.BURIED)),
        *((ground, Ink.LINE) for ground in (Ink.SILVER, Ink.BRONZE, Ink.FELT)),
        *((Ink.FELT, ink) for ink in (Ink.PRINT, Ink.PANEL, Ink.SOFT, Ink.GOLD)),
        *((Ink.PANEL, ink) for ink in (Ink.PRINT, Ink.SOFT, Ink.POINTER, Ink.SILVER, Ink.BRONZE)),
        (Ink.BACK, Ink.GOLD),
        *((disc, ink) for disc in (Ink.YES, Ink.NO) for ink in (Ink.PANEL, Ink.WHITE)),
    ],
    2: [
        *((ink, Ink.LINE) for ink in (*SUIT_INKS, *PAPERS, Ink.HAIR, Ink.BACK, Ink.PRINT)),
        *((ink, Ink.GOLD) for ink in (*SUIT_INKS, *PAPERS, Ink.PRINT)),
        *((ink, Ink.WHITE) for ink in (*SUIT_INKS, Ink.BACK, Ink.PRINT)),
        (Ink.HAIR, Ink.SKIN),
    ],
    1: [(Ink.BACK, Ink.BACK_PATTERN), (Ink.GLOW, Ink.LINE)],
}
_ENTRIES = [(ink, ink, 0.0) for ink in Ink] + [
    (ground, ink, shade / (shades + 1))
    for shades, pairs in _BLENDS.items()
    for ground, ink in pairs
    for shade in range(1, shades + 1)
]

_FIXED = {
    Ink.LINE: (34, 34, 44),
    Ink.WHITE: (255, 253, 247),
    Ink.SKIN: (246, 204, 166),
    Ink.HAIR: (128, 72, 40),
    Ink.GOLD: (250, 198, 62),
    Ink.GLOW: (255, 244, 176),
    Ink.BURIED: (232, 235, 235),
    Ink.POINTER: (64, 224, 255),
    Ink.SILVER: (200, 208, 220),
    Ink.BRONZE: (218, 146, 88),
    Ink.YES: (30, 168, 104),
    Ink.NO: (214, 52, 56),
}


@cache
def ramp(ground: Ink, ink: Ink) -> tuple[int, ...]:
    """For each coverage of `ground` by `ink`, 0 to 255, the nearest palette index."""
    shades = {0.0: int(ground), 1.0: int(ink)}
    for index, (first, second, share) in enumerate(_ENTRIES):
        if (first, second) == (ground, ink):
            shades[share] = index
        elif (second, first) == (ground, ink):
            shades[1 - share] = index
    steps = [shades[share] for share in sorted(shades)]
    return tuple(steps[round(coverage / 255 * (len(steps) - 1))] for coverage in range(256))


@cache
def repapering(paper: Ink) -> tuple[int, ...]:
    """A table of indexes that moves a card's art onto another paper."""
    table = list(range(256))
    for index, (ground, ink, share) in enumerate(_ENTRIES):
        if ground in PAPERS:
            table[index] = ramp(paper, ink)[round(share * 255)]
        elif ink in PAPERS:
            table[index] = ramp(ground, paper)[round(share * 255)]
    return tuple(table)


@lru_cache(maxsize=64)
def palette(look: Look, build: Build) -> bytes:
    """Red, green and blue for each index."""
    felt, back = look.table
    inks, papers = look.colouring(build)
    white, black = (255, 255, 255), (0, 0, 0)
    colours = {
        **_FIXED,
        **dict(zip(SUIT_INKS + PAPERS, inks + papers, strict=True)),
        Ink.FELT: felt,
        Ink.PRINT: _mix(felt, white, 0.13),
        Ink.PANEL: _mix(felt, black, 0.42),
        Ink.SOFT: _mix(felt, white, 0.66),
        Ink.BACK: back,
        Ink.BACK_PATTERN: _mix(back, white, 0.24),
    }
    blends = (_mix(colours[ground], colours[ink], share) for ground, ink, share in _ENTRIES)
    return b"".join(map(bytes, blends)).ljust(768, b"\0")


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
