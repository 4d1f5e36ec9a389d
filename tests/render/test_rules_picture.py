import pytest

from bot.engine.rules import ALL_RULES, rules_for
from bot.render.layout import Box
from bot.render.looks import Look
from bot.render.rules_picture import building_examples, rules_picture
from tests.render.pictures import opened
from tests.render.reading import read


@pytest.mark.parametrize(
    ("build", "refused"),
    [
        ("alternate", ["same colour", "skips a rank"]),
        ("suit", ["other suit", "skips a rank"]),
        ("any", ["skips a rank"]),
    ],
)
def test_the_examples_cross_out_what_the_rules_refuse(build, refused):
    examples = building_examples(rules_for("alternations", build))
    assert [point for _, point, allowed in examples if not allowed] == refused
    reading = read(rules_picture, rules_for("alternations", build), Look())
    shown = [reading.words(Box(12 + place * 184, 280, 184, 260)) for place in range(4)]
    assert [point for sign, point in shown if sign == "<cross>"] == refused


@pytest.mark.parametrize(
    ("game", "spaces", "stock"),
    [
        ("alternations", ["<tick>", "<tick>", "takes any card or run"], "once through, no redeal"),
        (
            "unlimited",
            ["<tick>", "<cross>", "takes a King or its run"],
            "redeal as often as you like",
        ),
    ],
)
def test_the_picture_states_the_rules_for_spaces_and_the_stock(game, spaces, stock):
    reading = read(rules_picture, rules_for(game), Look())
    assert reading.words(Box(12, 556, 362, 238)) == ["An empty column", *spaces]
    assert reading.words()[-1] == stock


def test_different_rules_differ_in_more_than_the_title():
    standard_twin = rules_for("alternations", "suit", "kings")
    pictures = [
        opened(rules_picture(rules, Look())) for rules in ALL_RULES if rules != standard_twin
    ]
    examples = {picture.crop((0, 76, *picture.size)).tobytes() for picture in pictures}
    assert len(examples) == len(pictures)
