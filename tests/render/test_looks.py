import math
from itertools import combinations

import pytest

from bot.engine.rules import Build
from bot.render.looks import FOUR_COLOURS, THEMES, TWO_COLOURS, TWO_FAMILIES, Look
from bot.render.palette import PAPERS, SUIT_INKS, Ink, palette

LUMINANCE = (0.2126, 0.7152, 0.0722)
# On linear RGB; the dichromats are from Viénot, Brettel and Mollon (1999).
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "greyscale": (LUMINANCE,) * 3,
    "protanopia": ((0.1124, 0.8876, 0), (0.1124, 0.8876, 0), (0.004, -0.004, 1)),
    "deuteranopia": ((0.2928, 0.7072, 0), (0.2928, 0.7072, 0), (-0.0223, 0.0223, 1)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), LUMINANCE, (0.0177, 0.1095, 0.8728))


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def xyz(colour, eye="typical"):
    linear = [c / 3294.6 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return times(TO_XYZ, times(EYES[eye], linear))


def lab(colour, eye):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz(colour, eye))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def apart(first, second, eye):
    """CIE76 colour difference: 2 is just noticeable."""
    return math.dist(lab(first, eye), lab(second, eye))


def contrast(look, build, first, second):
    colours = palette(look, build)
    dark, light = sorted(xyz(colours[3 * ink : 3 * ink + 3])[1] for ink in (first, second))
    return (light + 0.05) / (dark + 0.05)


def test_four_colours_are_the_default_only_where_building_is_by_suit():
    assert [Look().colouring(build) for build in Build] == [TWO_COLOURS, TWO_COLOURS, FOUR_COLOURS]
    assert Look(colours="two").colouring(Build.SUIT) == TWO_COLOURS
    assert Look(colours="four").colouring(Build.ANY) == FOUR_COLOURS
    assert Look(colours="four").colouring(Build.ALTERNATE) == TWO_FAMILIES


def test_a_theme_that_no_longer_exists_is_the_default():
    assert Look("tartan").table == Look().table == THEMES["green"]


@pytest.mark.parametrize("eye", EYES)
def test_four_colours_differ_for_every_eye(eye):
    least = min(apart(*pair, eye) for pair in combinations(FOUR_COLOURS.inks, 2))
    assert least > (10 if eye == "greyscale" else 25)


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("colouring", [TWO_COLOURS, TWO_FAMILIES])
def test_red_and_black_are_clear_families_for_every_eye(colouring, eye):
    clubs, diamonds, hearts, spades = colouring.inks
    across = [apart(red, black, eye) for red in (diamonds, hearts) for black in (clubs, spades)]
    assert min(across) > (15 if eye == "greyscale" else 30)


@pytest.mark.parametrize("build", Build)
@pytest.mark.parametrize("colours", ["two", "four"])
def test_every_suit_stands_out_from_every_paper(colours, build):
    for ink, own_paper in zip(SUIT_INKS, PAPERS, strict=True):
        for paper in (own_paper, Ink.GLOW, Ink.BURIED):
            assert contrast(Look(colours=colours), build, ink, paper) >= 3


@pytest.mark.parametrize("theme", THEMES)
def test_lettering_and_marks_stand_out_in_every_theme(theme):
    for ground in (Ink.FELT, Ink.PANEL):
        for ink in (Ink.WHITE, Ink.SOFT, Ink.GOLD, Ink.POINTER):
            assert contrast(Look(theme), Build.SUIT, ink, ground) >= 4
    assert contrast(Look(theme), Build.SUIT, Ink.BACK, Ink.HEARTS_PAPER) >= 4
