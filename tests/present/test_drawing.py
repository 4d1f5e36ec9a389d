"""One description, as chat and the web draw it."""

from bot.chat.drawing import button, drawn
from bot.present.screen import Choice, Row, Screen
from bot.present.starts import Deal, Puzzle, RaceOn
from bot.present.tables import Leaderboard
from bot.present.targets import Page, Start, starts_and_pages
from bot.present.text import aside, duration, named, phrase, when
from bot.render.looks import Look
from bot.web.screens import choices_json, screen_json

NAME = "**{time}** `x` <t:1:R> @everyone"
SCREEN = Screen(
    phrase("**{name}** has not played yet.", name=named(NAME)),
    lines=[None, aside(""), aside(phrase("ends {when}", when=when(60)))],
    table=[Row("1st", "_Bo_", ["3 points"], own=True)],
)


def test_chat_marks_up_the_spans_and_nothing_in_a_name():
    assert drawn(SCREEN).text.splitlines() == [
        "**\\*\\*{time}\\*\\* \\`x\\` \\<t:1:R\\> @\u200beveryone** has not played yet.",
        "-# ends <t:60:R>",
        "**1st** \\_Bo\\_ (you) · 3 points",
    ]


async def test_the_web_gets_the_same_spans_with_no_markup():
    shown = await screen_json(SCREEN, Look())
    title, (ends,) = shown.title.spans, shown.lines
    assert [(each.text, each.kind, each.strong) for each in title] == [
        (NAME, "name", True),
        (" has not played yet.", "words", False),
    ]
    assert (ends.tone, ends.spans[1].kind, ends.spans[1].at) == ("aside", "relative", 60)


def test_a_choice_is_an_id_in_chat_and_a_start_or_an_address_on_the_web():
    easy = {"game": "interchange", "difficulty": "easy"}
    for choice, custom_id, way in [
        (Choice("", RaceOn(id=2**62)), f"race-on:{2**62}", {"what": "race", "id": str(2**62)}),
        (Choice("", Puzzle(**easy)), "puzzle:interchange:easy:0", {"what": "puzzle", **easy}),
        (Choice("", Deal(code="ABC")), "deal:ABC", {"what": "deal", "code": "ABC"}),
        (
            Leaderboard().paging(0, 2)[1],
            "leaderboard-page:points:today:::1",
            "leaderboard?number=1",
        ),
    ]:
        (sent,) = choices_json(choice)
        assert (button(choice).action, sent.start or sent.page) == (custom_id, way)


def test_no_two_starts_or_pages_share_a_name():
    assert len(starts_and_pages()) == len([*Start.__subclasses__(), *Page.__subclasses__()])


def test_a_duration_reads_as_a_clock_does():
    shown = [duration(each) for each in (7, 247, 600, 3600, 36_061)]
    assert shown == ["0:07", "4:07", "10:00", "1:00:00", "10:01:01"]
