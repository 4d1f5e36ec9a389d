from datetime import date, timedelta

import pytest

from bot.render.layout import WIDTH, Box
from bot.render.palette import Ink
from bot.render.podium import Entry
from bot.render.results import (
    Credit,
    podium_picture,
    puzzle_result_picture,
    result_picture,
    stats_picture,
    trail_boxes,
)
from tests.render.reading import read

FORTNIGHT = [date(2026, 3, 1) + timedelta(days) for days in range(14)]
PROGRESS = Box(12, 322, WIDTH - 24, 108)


def gold_squares(reading):
    middles = ((42 + column * 27, 341 + row * 23) for column in range(26) for row in range(4))
    return [reading.image.getpixel(middle) for middle in middles].count(Ink.GOLD)


def steps(*entries):
    """What each step of a podium of three says, from left to right."""
    reading = read(podium_picture, "Cup", "", entries)
    assert not reading.spoiled()
    return [reading.words(Box(x, 84, 248, 900)) for x in (8, 256, 504)]


def test_a_loss_says_how_far_it_got():
    reading = read(result_picture, Credit("Daily #12", "Ace", "", 36, "5-day streak"), 40, 90, 140)
    assert reading.words(Box(250, 0, 510, 500)) == [
        "Daily #12",
        "Ace",
        "40 home",
        "of 104, in 90 moves",
        "36 points · 5-day streak",
    ]
    assert reading.words(Box(0, 84, 250, 230)) == ["40"]
    assert gold_squares(reading) == 40


@pytest.mark.parametrize(
    ("par", "detail"), [(0, "all 104 home, in 131 moves"), (140, "131 moves, par 140")]
)
def test_a_win_is_crowned(par, detail):
    reading = read(result_picture, Credit("Duel", "さくら", "sakura", 400, ""), 104, 131, par)
    assert reading.words() == ["Duel", "<crown>", "sakura", "Won!", detail, "400 points"]
    assert gold_squares(reading) == 104


def test_a_solved_puzzle_shows_its_trail_and_moves_against_par():
    reading = read(puzzle_result_picture, Credit("Puzzle", "Zoë", "", 0, ""), True, ".x...", 4, 5)
    assert reading.words() == [
        *("Puzzle", "<crown>", "Zoë", "Solved!", "4 moves, par 5 · 1 slip"),
        *("<tick>", "<cross>", "<tick>", "<tick>", "<tick>"),
        "0 points",
    ]
    inks = [reading.image.getpixel((box.x + 3, box.centre[1])) for box in trail_boxes(5)]
    assert inks == [Ink.YES, Ink.NO, Ink.YES, Ink.YES, Ink.YES]


@pytest.mark.parametrize("moves", [0, 22, 150])
def test_a_failed_puzzle_shows_a_trail_of_any_length(moves):
    trail = "xx" + "." * moves + "x"
    reading = read(
        puzzle_result_picture, Credit("Puzzle", "Ace", "", 4, ""), False, trail, moves, 9
    )
    assert reading.words()[:4] == ["Puzzle", "Ace", "Not solved", f"{moves} moves, par 9 · 3 slips"]
    assert reading.words(PROGRESS).count("<cross>") == 3
    assert reading.words(PROGRESS).count("<tick>") == moves


def test_the_winner_stands_highest_in_the_middle_and_each_step_has_its_own_score():
    entries = (
        Entry(1, "Дмитрий", ("1,040 home", "1 move")),
        Entry(2, "Two", ("50 home", "90 moves")),
        Entry(3, "Three", ("40 home", "70 moves")),
    )
    assert steps(*entries, Entry(4, "Four", ("", ""))) == [
        ["Two", "2", "50 home", "90 moves"],
        ["<crown>", "Дмитрий", "1", "1,040 home", "1 move"],
        ["Three", "3", "40 home", "70 moves"],
    ]
    reading = read(podium_picture, "Cup", "", entries)
    assert reading.box_of("Дмитрий").y < reading.box_of("Two").y < reading.box_of("Three").y
    discs = (reading.box_of(place) for place in "123")
    medals = [reading.image.getpixel((disc.x - 5, disc.centre[1])) for disc in discs]
    assert medals == [Ink.GOLD, Ink.SILVER, Ink.BRONZE]


def test_players_tied_for_third_share_a_step_and_only_the_lines_true_of_both():
    assert steps(
        Entry(1, "One", ("412 points", "18 wins")),
        Entry(2, "トランプ", ("300 points", "9 wins")),
        Entry(3, "さくら", ("200 points", "5 wins"), "sakura"),
        Entry(3, "Αθηνά", ("200 points", "6 wins"), "athena"),
    ) == [
        ["Player 2", "2", "300 points", "9 wins"],
        ["<crown>", "One", "1", "412 points", "18 wins"],
        ["sakura", "Αθηνά", "3", "200 points"],
    ]


@pytest.mark.parametrize(("tied", "last"), [(6, "P5"), (9, "and 4 others")])
def test_a_big_tie_names_some_and_counts_the_rest(tied, last):
    tie = [Entry(1, f"P{n}", ("104 home", "99 moves")) for n in range(tied)]
    reading = read(podium_picture, "Cup", "Puzzle", tie)
    assert not reading.spoiled()
    assert reading.words()[:4] == ["Cup", "Puzzle", "<crown>", "P0"]
    assert reading.words()[-5:] == ["P4", last, "1", "104 home", "99 moves"]


def test_a_long_name_stays_over_its_own_step():
    entries = [Entry(n, name, ("9", "9")) for n, name in enumerate(("W" * 500, "Two", "Three"), 1)]
    reading = read(podium_picture, "Cup", "Final", entries)
    (name,) = reading.spoiled()
    assert 260 <= reading.box_of(name).x < reading.box_of(name).right <= 500


def test_stats_put_each_figure_over_its_label_and_each_bar_over_its_day():
    days = [(FORTNIGHT[2], {"Interchange": 104}), (FORTNIGHT[0], {"Alternations": 52})]
    days += [(FORTNIGHT[1], {}), (FORTNIGHT[3], {"Alternations": 0})]
    reading = read(
        stats_picture, "さくら", [("Played", "7"), ("Won", "9")], days, username="sakura"
    )
    assert reading.words() == [
        *("sakura", "7", "9", "Played", "Won"),
        *("Dailies: cards home", "Alternations", "Interchange", "104", "<crown>", "52", "0"),
        *"SMTW1234",
    ]
    top, floor = reading.box_of("104").centre[1], reading.box_of("0").centre[1]

    def bars(day):
        x = reading.box_of(day).centre[0]
        strips = (reading.image.crop((x + dx, top, x + dx + 1, floor)) for dx in (-10, 10))
        pairs = zip(strips, (Ink.GOLD, Ink.POINTER), strict=True)
        return [strip.histogram()[ink] * 104 / (floor - top) for strip, ink in pairs]

    assert bars("1") == pytest.approx([52, 0], abs=1.5)
    assert bars("2") == [0, 0]
    assert bars("3") == pytest.approx([0, 104], abs=1.5)
    assert 0 < bars("4")[0] < 4


def test_a_newcomer_has_stats_too():
    reading = read(stats_picture, "Ace", [], [(day, {}) for day in FORTNIGHT])
    assert reading.words() == ["Ace", "Dailies: cards home", "No daily deals this past week."]
