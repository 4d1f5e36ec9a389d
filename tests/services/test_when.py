import re
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.errors import Unreadable
from bot.language import speaking
from bot.language.catalogue import LANGUAGES
from bot.services.reading.time_words import _length_words, _time_words
from bot.services.reading.when import parse_length, parse_start
from bot.services.reading.zones import parse_zone, split_zone, zones_matching

PARIS = ZoneInfo("Europe/Paris")
MONDAY_NOON = int(datetime(2027, 3, 1, 12, tzinfo=PARIS).timestamp())
WORDS = [
    *"0123456789:.-/, ",
    "in ",
    "at ",
    "pm",
    "h",
    "days",
    "feb",
    "fri",
    "2027-",
    "18:00",
    " utc",
    "tonight ",
    "months",
]


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (120, ["2h", "2 H", "2 hours", "two hours", "120m", " 2hrs ", "２h", "2\u00a0h."]),
        (90, ["1h30m", "1h 30m", "1.5h", "1,5 hours", "1 hour and 30 minutes", "1h, 30min"]),
        (4320, ["3 days", "3d"]),
        (10080, ["a week", "1w", "7 days", "week"]),
        (43200, ["1 month", "a month", "1mo"]),
    ],
)
def test_lengths_are_read_as_people_type_them(minutes, spellings):
    assert {parse_length(text) for text in spellings} == {minutes * 60}


@pytest.mark.parametrize("text", ["", "2", "1h30", "-2h", "soon", "1,000 minutes"])
def test_an_unclear_length_is_refused(text):
    with pytest.raises(Unreadable, match="is not a length"):
        parse_length(text)


@pytest.mark.parametrize(
    ("moment", "spellings"),
    [
        ("03-01 12:00", ["now", "", "<t:1803898800:F>"]),
        ("03-01 14:00", ["in 2h", "14:00", "2pm", "today at 2 PM", "14h00", "13:00 UTC"]),
        ("03-02 18:00", ["tomorrow 18:00", "Tomorrow, 6pm", "6pm tomorrow", "tue 18:00"]),
        ("03-02 18:00", ["2027-03-02 18:00", "2027-03-02T18:00", "2 March 18:00", "Mar 2nd 6pm"]),
        ("03-02 18:00", ["tomorrow noon America/New_York", "tomorrow 6.00pm"]),
        ("03-31 18:00", ["31.03.2027 18:00", "31/3 18:00", "3/31/2027 6pm"]),
        ("03-03 18:00", ["the day after tomorrow at 6pm", "wednesday 18:00"]),
        ("03-02 00:00", ["12am", "tomorrow 0:00"]),
        ("03-08 09:00", ["monday 9am", "on Monday at 9 a.m.", "monday morning at 9"]),
        ("03-01 20:30", ["tonight 8:30", "tonight at 8.30", "8:30 this evening", "tonight 20:30"]),
        ("03-01 21:00", ["8pm GMT", "10pm UTC+2", "15:00 gmt -5", "２１：００", "21h", "at 21"]),
        ("03-01 21:00", ["tonight 9", "9 in the evening", "21 Uhr", "9pm (Europe/Paris)"]),
        ("03-02 00:00", ["midnight", "tonight at midnight", "12 midnight", "tonight 12:00"]),
        ("03-02 01:00", ["tonight 1am", "tonight at 1"]),
        ("03-01 10:00", ["1 march 10:00", "the 1st of March at 10am"]),
        ("02-27 10:00", ["27 feb 10:00"]),
        ("03-05 18:00", ["Fri 5 Mar 18:00", "Friday, March 5, 2027 6:00 PM", "fri 2027-03-05 18h"]),
        ("03-05 19:00", ["2027-03-05T18:00Z", "2027-03-05T18:00:00.000Z", "friday 18:00Z"]),
        ("03-05 19:00", ["2027-03-05T23:30:00+05:30", "2027-03-05 13:00-0500"]),
        ("03-05 19:00", ["Fri, 05 Mar 2027 18:00:00 GMT", "fri 1pm Eastern Time"]),
        ("03-01 13:30", ["in 1h30", "18:00 UTC+5:30", "18:00 (GMT +5.5)", "13h30", "13h 30"]),
        ("07-05 23:30", ["5 july 18:00 UTC-3:30"]),
        ("03-02 01:30", ["01h30", "tomorrow 1h30", "at 1h30"]),
        ("03-01 08:00", ["8 this morning"]),
    ],
)
def test_starts_are_read_as_people_type_them(moment, spellings):
    found = {datetime.fromtimestamp(parse_start(t, MONDAY_NOON, PARIS), PARIS) for t in spellings}
    assert {f"{each:%Y-%m-%d %H:%M}" for each in found} == {f"2027-{moment}"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tomorrow", "no clear time"),
        ("tomorrow 6", "no clear time"),
        ("03/04 18:00", "day-month or month-day"),
        ("next friday 18:00", "either of two weeks"),
        ("30 feb 18:00", "no such date"),
        ("25:00", "not a time of day"),
        ("13pm", "not a time of day"),
        ("18:00 EST", "not a day, or a zone"),
        ("28 march 2:30am", "clocks change"),
        ("31 oct 02:30", "clocks change"),
        ("tomorrow at 6", "no clear time"),
        ("friday midnight", "start or the end of that day"),
        ("tonight 9am", "not a time of day"),
        ("2h", "time of day or a wait"),
        ("1h30", "time of day or a wait"),
        ("18 hours", "is a length of time"),
        ("Sat 5 Mar 18:00", "which is Friday, 5 March 2027"),
        ("18:00-20:00", "no clear time"),
        ("friday 6pm Houston", "a zone like Spain, Chicago or UTC-6"),
        ("friday 6pm USA", "several time zones.*America/New_York"),
        ("9:00 - 11:00", "not a day, or a zone"),
        ("6pm Christmas", "not a day, or a zone"),
    ],
)
def test_an_unclear_start_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        parse_start(text, MONDAY_NOON, PARIS)


def local(text, now=MONDAY_NOON):
    return f"{datetime.fromtimestamp(parse_start(text, now, PARIS), PARIS):%Y-%m-%d %H:%M}"


def test_a_date_is_next_years_only_when_it_is_long_past():
    assert local("5 jan 10:00") == "2028-01-05 10:00"
    new_year = int(datetime(2028, 1, 1, 9, tzinfo=PARIS).timestamp())
    assert local("31 dec 23:00", new_year) == "2027-12-31 23:00"


@pytest.mark.parametrize(
    ("start", "length", "end"),
    [
        ("2027-03-01 18:00", "1 month", "2027-04-01 18:00"),
        ("2027-01-31 18:00", "1 month", "2027-02-28 18:00"),
        ("2027-11-30 18:00", "2 months and 2h", "2028-01-30 20:00"),
        ("2027-03-27 18:00", "1 day", "2027-03-28 18:00"),
        ("2027-03-27 18:00", "24h", "2027-03-28 19:00"),
    ],
)
def test_days_and_months_end_at_the_same_time_on_the_clock(start, length, end):
    start, end = (datetime.fromisoformat(each).replace(tzinfo=PARIS) for each in (start, end))
    assert parse_length(length, start) == end.timestamp() - start.timestamp()


@pytest.mark.parametrize(
    ("zone", "in_paris"),
    [
        ("Chicago", "06 01:00"),
        ("in chicago", "06 01:00"),
        ("(Chicago time)", "06 01:00"),
        ("Central", "06 01:00"),
        ("New York", "06 00:00"),
        ("america/new york", "06 00:00"),
        ("São Paulo", "05 22:00"),
        ("UK", "05 19:00"),
        ("Japan", "05 10:00"),
        ("UTC-6", "06 01:00"),
    ],
)
def test_a_start_ends_with_whatever_a_zone_takes(zone, in_paris):
    assert local(f"friday 6pm {zone}") == f"2027-03-{in_paris}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_of_a_time_is_taken_for_a_place(language):
    with speaking(language):
        words = [*_time_words(language), *_length_words(language)]
        assert [word for word in words if split_zone(f"18:00 {word}")[1]] == []


def test_a_zone_is_read_by_its_name_city_or_offset():
    spellings = ["America/New_York", " america/new york ", "New York"]
    assert {parse_zone(text).key for text in spellings} == {"America/New_York"}
    assert parse_zone("GMT").key == "UTC"
    assert datetime(2027, 1, 1, tzinfo=parse_zone("UTC+2")).strftime("%z") == "+0200"
    assert zones_matching("new y") == ["America/New_York"]
    for text in ("Houston", "EST", "UTC+15", "", "../etc/passwd"):
        with pytest.raises(Unreadable, match=r"not a time zone.*your country.*an offset"):
            parse_zone(text)


# Each: tomorrow at 18:00, Friday at 18:00, 20:30 today, 3 April at 09:00, in two days, a month.
SPOKEN = {
    "de": "morgen um 18 Uhr; am Freitag 18:00; heute Abend 8:30; 3. April 9 Uhr; in 2 Tagen; "
    "ein Monat",
    "es": "mañana a las 18; el viernes a las 6 de la tarde; esta noche 8:30; "
    "3 de abril a las 9 de la mañana; dentro de dos días; un mes",
    "fr": "demain à 18h; vendredi 18 heures; ce soir 8h30; le 3 avr. à 9h; dans 2 jours; 1 mois",
    "pt_BR": "amanhã às 18h; sexta 18:00; hoje à noite 8:30; 3 de abril 9h; daqui a 2 dias; um mês",
    "ru": "завтра в 18:00; в пятницу в 6 вечера; сегодня вечером в 8:30; 3 апреля в 9 утра; "
    "через 2 дня; месяц",
}


@pytest.mark.parametrize("language", sorted(SPOKEN.keys() & set(LANGUAGES)))
def test_times_are_read_in_the_players_language_and_in_english(language):
    *starts, month = SPOKEN[language].split("; ")
    meant = ["03-02 18:00", "03-05 18:00", "03-01 20:30", "04-03 09:00", "03-03 12:00"]
    with speaking(language):
        assert [local(text) for text in starts] == [f"2027-{each}" for each in meant]
        assert parse_length(month) == parse_length("a month") == parse_length("30 days")
        assert local("tomorrow 12:30 am") == "2027-03-02 00:30"
        assert local("Mar 2nd 6pm") == "2027-03-02 18:00"


@pytest.mark.parametrize(
    ("language", "lengths"),
    [
        ("de", ["18 Stunden", "2 Std.", "1h30", "3 Tage"]),
        ("es", ["2 horas", "2 h", "3 días"]),
        ("fr", ["2 heures", "2 heures 30", "1h30", "1 h 30"]),
        ("pt_BR", ["2 horas", "1h30", "3 dias"]),
        ("ru", ["3 дня", "2 часа", "2 ч", "5 часов"]),
    ],
)
def test_a_length_is_never_taken_for_a_time_of_day(language, lengths):
    with speaking(language):
        for text in lengths:
            with pytest.raises(Unreadable, match=f"{text}.*18:00"):
                local(text)


@pytest.mark.parametrize(
    ("language", "moment", "spellings"),
    [
        ("de", "03-01 08:00", ["8 Uhr am Morgen", "heute Morgen 8 Uhr"]),
        ("de", "03-02 08:00", ["Morgen 8 Uhr", "morgen früh um 8", "morgen am Morgen um 8"]),
        ("de", "03-05 18:00", ["Fr. 5. März 18:00", "Freitag, den 5. März um 18 Uhr"]),
        ("es", "03-01 08:00", ["a las 8 en la mañana", "8 a la mañana", "a las 8 horas"]),
        ("es", "03-02 18:00", ["mar 18:00", "mar 2 mar 18:00", "martes, 2 de mar. a las 18 hs"]),
        ("fr", "03-01 18:00", ["18 heures", "cet après-midi à 6 heures", "dans 12 heures"]),
        ("pt_BR", "03-05 18:00", ["sex., 5 de mar. às 18 horas"]),
        ("ru", "03-01 15:00", ["в 3 дня", "3 часа дня", "15 часов"]),
        ("ru", "03-05 16:00", ["пт 5 марта 18:00 Москва"]),
    ],
)
def test_words_with_two_meanings_are_read_by_their_neighbours(language, moment, spellings):
    with speaking(language):
        assert {local(text, MONDAY_NOON - 6 * 3600) for text in spellings} == {f"2027-{moment}"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("read", [local, parse_length])
def test_the_examples_in_a_refusal_can_be_typed_back(language, read):
    with speaking(language):
        with pytest.raises(Unreadable) as refusal:
            read("xyz")
        examples = set(re.findall(r"[“„«]\s*(.+?)\s*[”“»]", str(refusal.value))) - {"xyz"}
        assert len(examples) >= 2
        for example in examples:
            read(example)


@given(st.lists(st.text(max_size=20) | st.lists(st.sampled_from(WORDS), max_size=8).map("".join)))
def test_any_text_is_a_time_or_a_refusal(texts):
    for text in texts:
        with suppress(Unreadable):
            assert parse_length(text) >= 0
        with suppress(Unreadable):
            assert parse_start(text, MONDAY_NOON, PARIS) >= 0
