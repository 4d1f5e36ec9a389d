from importlib.resources import files

import pytest
from PIL import Image, ImageChops, ImageFilter

from bot.engine.rules import Build
from bot.render.art.sheets import SHEETS
from bot.render.looks import Look
from bot.render.palette import UNUSED, Ink, palette, ramp


@pytest.mark.parametrize("name", SHEETS)
def test_the_committed_art_is_what_the_script_draws(name):
    drawn = SHEETS[name]()
    with (files("cards_images") / name).open("rb") as file:
        committed = Image.open(file).copy()
    assert (committed.size, committed.mode) == (drawn.size, drawn.mode)
    if drawn.mode == "P":
        # The bot reads the indexes and not the colours, so they must still mean the same.
        committed.putpalette(drawn.getpalette())
    # Versions of Pillow may shade an edge differently, but not a whole stroke.
    difference = ImageChops.difference(committed.convert("RGB"), drawn.convert("RGB"))
    blurred = difference.filter(ImageFilter.BoxBlur(2))
    assert max(most for _, most in blurred.getextrema()) < 48


def test_the_palette_leaves_an_index_for_animations():
    assert len(palette(Look(), Build.SUIT)) == 3 * 256
    assert max(max(ramp(ground, ink)) for ground in Ink for ink in Ink) < UNUSED
