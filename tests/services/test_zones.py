from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.options.clock_options import chosen_zone, zone_suggestions
from bot.engine.errors import Unreadable
from bot.language import speaking
from bot.language.catalogue import LANGUAGES
from bot.services.reading.zone_names import clock_of, listed_zones, names_in, one_for_each_clock
from bot.services.reading.zones import parse_zone

NOW = int(datetime(2027, 3, 1, 11, 20, tzinfo=UTC).timestamp())


def suggested(typed):
    return [value for _name, value in zone_suggestions(typed, NOW)]


@pytest.mark.parametrize(
    ("language", "key", "spellings"),
    [
        ("en", "America/New_York", ["Washington", "Washington, D.C.", "Eastern Time", "eastern"]),
        ("en", "America/Los_Angeles", ["Pacific Standard Time", "Pacific Daylight Time"]),
        ("en", "America/Sao_Paulo", ["Brasília", "brasilia time", "São Paulo"]),
        ("en", "Asia/Shanghai", ["Beijing", "China", "China Standard Time"]),
        ("en", "Europe/London", ["UK", "U.K.", "England", "British Summer Time"]),
        ("en", "Europe/Madrid", ["Spain"]),
        ("en", "Europe/Kyiv", ["Ukraine", "Kyiv"]),
        ("en", "Asia/Kolkata", ["UTC+5:30", "+0530", "GMT +5.5", "utc+5.30", "India", "New Delhi"]),
        ("en", "Asia/Kathmandu", ["UTC+05:45", "UTC+5,75", "Nepal"]),
        ("en", "Australia/Darwin", ["UTC+9:30"]),
        ("en", "America/St_Johns", ["UTC−3:30", "St. John's", "Newfoundland"]),
        ("en", "Etc/GMT-10", ["UTC+10", "+1000", "UTC+10:00"]),
        ("en", "UTC", ["Greenwich Mean Time", "Coordinated Universal Time"]),
        ("de", "Europe/Paris", ["Mitteleuropäische Zeit", "Frankreich", "France"]),
        ("es", "Europe/Madrid", ["España", "espana"]),
        ("fr", "Asia/Shanghai", ["Pékin", "Chine"]),
        ("pt_BR", "America/Sao_Paulo", ["Horário de Brasília", "Brasilia"]),
        ("ru", "Europe/Moscow", ["Москва", "Moscow"]),
        ("ru", "Europe/Kyiv", ["Киев"]),
    ],
)
def test_a_zone_is_read_and_suggested_first_by_its_everyday_names(language, key, spellings):
    with speaking(language):
        assert {parse_zone(text).key for text in spellings} == {key}
        assert {suggested(text)[0] for text in spellings} == {key}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_country_is_offered_each_of_its_clocks(language):
    with speaking(language):
        for name, zones in names_in(language).places.items():
            if len(set(map(clock_of, zones))) > 1:
                assert set(map(clock_of, zones)) <= set(map(clock_of, suggested(name))), name


def test_a_country_with_several_clocks_is_refused_and_its_own_zones_are_named():
    with pytest.raises(Unreadable, match=r"several time zones.*America/New_York, America/Chicago"):
        parse_zone("USA")
    assert all("United States" in name for name, _value in zone_suggestions("USA", NOW))


def test_an_abbreviation_is_suggested_but_not_taken_unseen():
    assert [suggested(each)[0] for each in ("EST", "pst", "CET")] == [
        "America/New_York",
        "America/Los_Angeles",
        "Europe/Paris",
    ]
    for text in ("EST", "PST", "UTC+2:30", "UTC+5:15", "?"):
        with pytest.raises(Unreadable, match="not a time zone"):
            parse_zone(text)


def test_a_suggestion_shows_the_time_there_and_can_be_sent_back_whole():
    offered = [zone_suggestions(typed, NOW)[0] for typed in ("", "india", "utc-3")]
    assert offered == [
        ("UTC · 11:20", "UTC"),
        ("Asia/Kolkata · 16:50 · India", "Asia/Kolkata"),
        ("UTC-3 · 08:20", "Etc/GMT+3"),
    ]
    assert all(chosen_zone(name, NOW).key == value for name, value in offered)


@pytest.mark.parametrize(
    ("spellings", "shown"),
    [
        (["06:20", "6:20 am", "6.25AM", "6am", "06", "6:20 in the morning"], {"06:20"}),
        (["6:20", "620", "6.20", "6"], {"06:20", "18:20"}),
        (["16:50", "1650", "16h50", "4:50 pm", "16.45"], {"16:50"}),
        (["00:10", "12:20am"], {"00:20"}),
    ],
)
def test_the_time_on_a_clock_finds_the_zones_that_show_it(spellings, shown):
    for typed in spellings:
        assert {name.split(" · ")[1] for name, _value in zone_suggestions(typed, NOW)} == shown


def test_everyone_finds_their_own_clock_by_typing_their_time():
    for key in one_for_each_clock(listed_zones()):
        typed = f"{datetime.fromtimestamp(NOW, ZoneInfo(key)):%H:%M}"
        assert clock_of(key) in map(clock_of, suggested(typed)), key


def test_a_time_that_is_sent_without_picking_must_fit_one_clock():
    assert chosen_zone("16:50", NOW).key == "Asia/Kolkata"
    with pytest.raises(Unreadable, match=r"several time zones.*Europe/Paris"):
        chosen_zone("12:20 pm", NOW)


@settings(max_examples=60)
@given(st.text("utcé/·+-:. 013459", max_size=9))
def test_any_text_is_a_zone_or_a_refusal(text):
    with suppress(Unreadable):
        assert ZoneInfo(chosen_zone(text, NOW).key)
    assert all(len(name) <= 100 for name, _value in zone_suggestions(text, NOW))
