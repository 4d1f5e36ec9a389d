"""Pictures and spoken boards in other languages: each catalogue, and one with long words."""

import re
from datetime import date
from functools import partial
from gettext import NullTranslations

import pytest

from bot import language
from bot.engine.cards import Card
from bot.engine.moves import DRAW, WASTE, Move
from bot.engine.rules import rules_for
from bot.language import speaking
from bot.language.catalogue import LANGUAGES
from bot.render.board import board_picture, waste_picture
from bot.render.calendar import Medals, calendar_picture
from bot.render.looks import Look
from bot.render.marks import Marks
from bot.render.podium import Entry
from bot.render.results import (
    Credit,
    podium_picture,
    puzzle_result_picture,
    result_picture,
    stats_picture,
)
from bot.render.rules_picture import rules_picture
from bot.render.text import alt_text, text_board
from tests.games import finished_record, table
from tests.render.pictures import crowded_view
from tests.render.reading import SYMBOLS, read

# A real locale for numbers and dates, with no catalogue of its own.
LONG = "uk"
DAY = date(2027, 3, 9)
VIEW = table("KC QD JS TD", "9H", home=(13,) * 2 + (0,) * 6).view
WITH_WASTE = table("KC QD JS", waste="TD", stock="2C").view
OPEN = Marks(open_table=True)
BOARDS = [
    partial(board_picture, VIEW, marks=Marks(found=Card.parse("9H"))),
    partial(board_picture, VIEW, marks=Marks(((WITH_WASTE, Move(WASTE, 0)),) * 3)),
    partial(board_picture, WITH_WASTE, marks=OPEN._replace(slip=Move(WASTE, 0))),
    partial(board_picture, WITH_WASTE, marks=OPEN),
    partial(board_picture, finished_record().end.view),
    partial(board_picture, finished_record().end.view, marks=OPEN),
]
PICTURES = [
    *BOARDS,
    partial(waste_picture, table(waste="2C", rules=rules_for("unlimited")).play(DRAW).view, Look()),
    partial(rules_picture, rules_for("unlimited"), Look()),
    partial(rules_picture, rules_for("alternations"), Look()),
    partial(result_picture, Credit("", "", "", 40, ""), 40, 131, 0),
    partial(result_picture, Credit("", "", "", 210, ""), 104, 1310, 0),
    partial(puzzle_result_picture, Credit("", "", "", 4, ""), False, "x.x.x", 12, 14),
    partial(podium_picture, "", "", [Entry(1, "", ("", ""))] * 30),
    partial(stats_picture, "", [], [(DAY, {"Alternations": 1, "Interchange": 2})]),
    partial(stats_picture, "", [], []),
    partial(calendar_picture, "", DAY, Medals(0, [("", 1500)] * 3), {DAY: 950}, {DAY}, {DAY}, DAY),
]


class LongWords(NullTranslations):
    """Turns each word into a Cyrillic one that is a third longer."""

    def gettext(self, message):
        return re.sub(
            r"{\w+}|([A-Za-z]+)",
            lambda m: "н" * round(len(m[0]) * 4 / 3) if m[1] else m[0],
            message,
        )

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def long_words(monkeypatch):
    real = language.translations
    monkeypatch.setattr(
        language, "translations", lambda name: LongWords() if name == LONG else real(name)
    )


@pytest.mark.parametrize("name", [*LANGUAGES, LONG])
def test_no_words_overlap_run_off_or_are_cut(name):
    with speaking(name):
        for picture in PICTURES:
            # The top waste card is meant to cover the name of its pile.
            covered = {language.pgettext("name of a pile", "waste")}
            assert set(read(picture).spoiled()) <= covered


def test_no_english_is_left_but_the_names_of_the_games():
    with speaking(LONG):
        drawn = {piece.text for picture in PICTURES for piece in read(picture).drawn}
        text = " ".join([*drawn - set(SYMBOLS), text_board(crowded_view(0)), alt_text(VIEW)])
    assert set(re.findall("[A-Za-z]{2,}", text)) <= {"Alternations", "Interchange", "Unlimited"}


def test_a_cached_picture_is_never_shown_in_another_language():
    for picture in BOARDS:
        with speaking(LONG):
            read(picture)
            translated = picture()
        after_translated = picture()
        read(picture)
        assert translated != after_translated == picture()


@pytest.mark.parametrize("name", [*LANGUAGES[1:], LONG])
def test_the_fullest_tables_keep_to_the_limits(name):
    with speaking(name):
        for view in map(crowded_view, range(30)):
            assert len(text_board(view)) <= 1400
            assert len(alt_text(view)) <= 1024
