import pytest
from PIL import ImageFont

from bot.render.lettering import drawable, lettering
from bot.render.palette import Ink


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Ångström", "Zoe Angstrom"),
        ("Łoś Straße", "Los Strasse"),
        ("𝓯𝓪𝓷𝓬𝔂 🎉 ace", "fancy ace"),
        ("two\nlines", "two lines"),
        ("Daily #12 · Alternations", "Daily #12 · Alternations"),
        ("トランプ", "Player"),
        ("Пасьянс 7", "Player"),
        ("🃏", "Player"),
        ("", "Player"),
    ],
)
def test_a_name_is_made_drawable_or_replaced(name, drawn):
    assert drawable(name, "Player") == drawn


def test_no_character_that_is_kept_draws_as_a_box():
    font = ImageFont.load_default(20)
    box = bytes(font.getmask("\uffff"))
    kept = {char for code in range(0x2200) for char in drawable("a" + chr(code))}
    assert len(kept) > 95
    assert [char for char in kept if bytes(font.getmask(char)) == box] == []


@pytest.mark.parametrize("width", [100, 232, 700])
@pytest.mark.parametrize("text", ["", "Ace", "W" * 500, "i" * 60 + "@" * 60, "m " * 40, "ﬃ" * 99])
def test_any_text_fits_its_width(text, width):
    assert lettering(drawable(text), 40, Ink.WHITE, Ink.FELT, width).width <= width
