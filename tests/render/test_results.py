from datetime import date, timedelta

from bot.render.layout import WIDTH, Box
from bot.render.results import Entry, podium_picture, result_picture, stats_picture
from tests.render.pictures import differs, opened

FORTNIGHT = [date(2026, 3, 1) + timedelta(days) for days in range(14)]


def test_a_result_shows_each_thing_that_it_is_given():
    usual = {"title": "Daily #12", "name": "Ace", "home": 40, "moves": 90, "note": ""}
    changes = [{"title": "Duel"}, {"name": "Two"}, {"home": 0}, {"home": 104}, {"moves": 1}]
    changes += [{"note": "5-day streak"}, {}]
    assert len({result_picture(**usual | change) for change in changes}) == len(changes)


def test_podiums_of_none_to_three_players_and_ties_all_differ():
    first, second, third = (Entry(place, "Ace", 312, 600) for place in (1, 2, 3))
    fields = [[], [first], [first, second], [first, first], [first, second, third]]
    assert len({podium_picture("Cup", [("Final", field)]) for field in fields}) == len(fields)
    assert opened(podium_picture("Daily", [("A", []), ("B", fields[-1])])).height < WIDTH * 1.1


def test_a_name_that_cannot_be_drawn_becomes_a_numbered_player():
    def podium(name):
        return podium_picture("Duel", [("", [Entry(1, "Ace", 50, 9), Entry(2, name, 40, 9)])])

    assert podium("トランプ") == podium("Player 2")


def test_a_long_name_stays_over_its_own_step():
    def podium(name):
        entries = [Entry(1, name, 50, 9), Entry(2, "Two", 40, 9), Entry(3, "Three", 30, 9)]
        return opened(podium_picture("Cup", [("Final", entries)]))

    short, long = podium("Ace"), podium("W" * 500)
    thirds = [Box(x, 0, 256, short.height) for x in (0, 252, 504)]
    assert [differs(short, long, third) for third in thirds] == [False, True, False]


def test_stats_tell_a_missed_day_from_a_bad_one_and_from_a_win():
    def stats(last_day):
        days = [(day, {"Alternations": 30, "Interchange": 60}) for day in FORTNIGHT[:-1]]
        return stats_picture("Ace", [("Won", "3")], [*days, (FORTNIGHT[-1], last_day)])

    endings = [{}, {"Alternations": 0}, {"Interchange": 0}, {"Interchange": 104}]
    assert len(set(map(stats, endings))) == len(endings)


def test_a_newcomer_has_stats_too():
    unplayed = stats_picture("Ace", [], [(day, {}) for day in FORTNIGHT])
    assert unplayed == stats_picture("Ace", [], [])
    assert opened(unplayed).width == WIDTH
