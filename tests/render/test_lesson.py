import pytest

from bot.engine.rules import ALL_RULES, rules_for
from bot.render.lesson import building_examples, rules_picture
from bot.render.looks import Look
from tests.render.pictures import opened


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


def test_different_rules_differ_in_more_than_the_title():
    standard_twin = rules_for("alternations", "suit", "kings")
    pictures = [
        opened(rules_picture(rules, Look())) for rules in ALL_RULES if rules != standard_twin
    ]
    lessons = {picture.crop((0, 76, *picture.size)).tobytes() for picture in pictures}
    assert len(lessons) == len(pictures)
