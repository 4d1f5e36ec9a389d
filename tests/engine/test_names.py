import pytest

from bot.chat.markup import shown_name
from bot.engine.errors import quoted
from bot.engine.names import clean_name

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name", ["Ann Lee", "山田\u3000太郎", "👩\u200d👩\u200d👧", "🩷", "❤️", SCOTLAND, "Дмитрий"]
)
def test_a_name_is_kept_whole(name):
    assert (clean_name(name), shown_name(name), quoted(name)) == (name, name, f"“{name}”")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Ann \r\n\tLee\u2028", "Ann Lee"),
        ("A\u202enn\x00\u2069\u200f\ud800", "Ann"),
        ("\u200d\u3164 \ufe0f", ""),
    ],
)
def test_controls_and_direction_marks_are_dropped(typed, name):
    assert clean_name(typed) == name


def test_a_right_to_left_name_cannot_reorder_its_line():
    assert shown_name("سارة\u2069*") == "\u200e\u2068سارة\\*\u2069\u200e"
    assert quoted("سارة", 2) == "“\u200e\u2068سا…\u2069\u200e”"
