import pytest

from bot.render.lettering import drawable, lettering
from bot.render.palette import Ink


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Ångström", "Zoë Ångström"),
        ("Łoś Straße", "Łoś Straße"),
        ("𝓯𝓪𝓷𝓬𝔂 🎉 ace", "fancy ace"),
        ("two\nlines", "two lines"),
        ("Daily #12 · Alternations", "Daily #12 · Alternations"),
        ("トランプ", "Player"),
        ("Дмитрий 7", "Дмитрий 7"),
        ("Αθηνά", "Αθηνά"),
        ("Zoe\u0308", "Zoë"),
        ("سارة", "Player"),
        ("a\u202eb", "ab"),
        ("🃏", "Player"),
        ("", "Player"),
    ],
)
def test_a_name_is_made_drawable_or_replaced(name, drawn):
    assert drawable(name, "Player") == drawn


@pytest.mark.parametrize("width", [100, 232, 700])
@pytest.mark.parametrize("text", ["", "Ace", "W" * 500, "i" * 60 + "@" * 60, "m " * 40, "ﬃ" * 99])
def test_any_text_fits_its_width(text, width):
    assert lettering(drawable(text), 40, Ink.WHITE, Ink.FELT, width).width <= width
