from datetime import date

import pytest

from bot.render.calendar import Medals, calendar_picture, day_box
from bot.render.layout import WIDTH, Box, column_x
from bot.render.palette import Ink
from tests.render.reading import read

MEDALS = Medals(3200, [("Bronze", 1500), ("Silver", 4500), ("Gold", 9000)])


def test_each_day_shows_its_points_and_whether_it_counts_was_missed_or_is_to_come():
    days = counted, spare, _missed, today, _to_come = [date(2027, 4, day) for day in range(8, 13)]
    points = {counted: 412, spare: 0}
    reading = read(calendar_picture, "April", today, MEDALS, points, {counted}, {spare}, today)
    boxes = list(map(day_box, days))
    assert [reading.words(box) for box in boxes] == [
        ["8", "412"],
        ["9", "<crown>", "0"],
        ["10"],
        ["11"],
        ["12"],
    ]
    grounds = [reading.image.getpixel((box.x + 8, box.bottom - 8)) for box in boxes]
    assert grounds == [Ink.GOLD, Ink.PANEL, Ink.PANEL, Ink.PANEL, Ink.FELT]
    framed = [reading.image.getpixel((box.centre[0], box.y)) == Ink.POINTER for box in boxes]
    assert framed == [False, False, False, True, False]


@pytest.mark.parametrize(
    ("month", "mondays", "sundays"),
    [
        (date(2027, 2, 9), "1 8 15 22", "7 14 21 28"),
        (date(2027, 5, 1), "3 10 17 24 31", "2 9 16 23 30"),
    ],
)
def test_days_stand_under_their_weekdays(month, mondays, sundays):
    reading = read(calendar_picture, "Season", month, MEDALS, {}, ())
    height = reading.image.height - 100
    first, last = (reading.words(Box(column_x(n), 84, 100, height - 134)) for n in (0, 6))
    assert (first, last) == (["Mon", *mondays.split()], ["Sun", *sundays.split()])
    assert reading.words(Box(0, height - 50, WIDTH, 50)) == [
        "points that count",
        "<crown>",
        "a win",
    ]
    assert not reading.spoiled()


def test_an_earned_medal_is_ticked_and_the_next_shows_how_far_it_is():
    reading = read(calendar_picture, "April", date(2027, 4, 1), MEDALS, {}, ())
    thirds = [Box(n * WIDTH // 3, reading.image.height - 100, WIDTH // 3, 100) for n in range(3)]
    assert [set(reading.words(box)) for box in thirds] == [
        {"Bronze", "1,500", "<tick>"},
        {"Silver", "3,200 / 4,500"},
        {"Gold", "9,000"},
    ]
