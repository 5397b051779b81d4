"""The clock says Wednesday 10 March 2027, 14:00 in Paris."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.game.errors import IncorrectInput
from bot.game.parsing.time_text import When, parse_when, readings_of, when_in_words
from bot.game.parsing.zone_text import parse_timezone, timezones_like, zone_named
from bot.i18n.languages import languages, speaking

PARIS = ZoneInfo("Europe/Paris")
NOW = int(datetime(2027, 3, 10, 14, tzinfo=PARIS).timestamp())


def in_paris(when):
    return f"{datetime.fromtimestamp(when.after(NOW), PARIS):%d %H:%M}"


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "20.30", "10 20:30"),
        ("en", "18.00", "10 18:00"),
        ("en", "18h", "11 08:00"),
        ("en", "sat eve 7:30", "13 19:30"),
        ("en", "fri PST 6pm", "13 03:00"),
        ("en", "tomorrow UTC 18:00", "11 19:00"),
        ("en", "tomorrow 18:00 utc+2", "11 17:00"),
        ("en", "tonight at 9:30", "10 21:30"),
        ("en", "8pm EST", "11 02:00"),
        ("en", "8 p.m. in New York", "11 02:00"),
        ("en", "next friday 18:00", "12 18:00"),
        ("en", "6pm tomorrow", "11 18:00"),
        ("en", "tues 6pm", "16 18:00"),
        ("en", "noon", "11 12:00"),
        ("en", "friday midnight", "13 00:00"),
        ("en", "31/03 18:00", "31 18:00"),
        ("en", "03/31 18:00", "31 18:00"),
        ("en", "March 20 6pm", "20 18:00"),
        ("en", "the 20th of March at 18:00", "20 18:00"),
        ("en", "1 week", "17 14:00"),
        ("en", "<t:1805050800:F>", "14 20:00"),
        ("fr", "20h30", "10 20:30"),
        ("fr", "à 20h30", "10 20:30"),
        ("fr", "2h", "10 16:00"),
        ("fr", "aujourd’hui à 18h", "10 18:00"),
        ("pt_BR", "20h", "10 20:00"),
        ("pt_BR", "sexta 20h", "12 20:00"),
        ("ja", "明日 午後8:00", "11 20:00"),
        ("ja", "明日20時", "11 20:00"),
        ("ja", "3月20日の午後8時半", "20 20:30"),
        ("ja", "金曜20時15分", "12 20:15"),
        ("de", "20 Uhr", "10 20:00"),
        ("de", "am 20.03. um 18.30 Uhr", "20 18:30"),
        ("ru", "в пятницу в 18:00", "12 18:00"),
        ("ru", "завтра в 8 вечера", "11 20:00"),
        ("es", "a las 20:00", "10 20:00"),
        ("es", "mañana a las 9 de la mañana", "11 09:00"),
    ],
)
def test_a_time_as_people_type_it(language, typed, meant):
    with speaking(language):
        assert in_paris(parse_when(typed, PARIS, NOW)) == meant


@pytest.mark.parametrize(("language", "typed"), [("en", "6pm IST"), ("fr", "9h"), ("en", "03/04 18:00 IST")])
def test_a_toss_up_is_refused_with_both_readings(language, typed):
    with speaking(language), pytest.raises(IncorrectInput, match=r"could be `.*` or `.*`"):
        parse_when(typed, PARIS, NOW)


def test_a_second_reading_is_suggested():
    assert list(map(in_paris, readings_of("sat 7:30", PARIS, NOW).whens)) == ["13 07:30", "13 19:30"]
    assert list(map(in_paris, readings_of("next friday 18:00", PARIS, NOW).whens)) == ["12 18:00", "19 18:00"]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("zone", ["Europe/Paris", "America/Sao_Paulo", "UTC", "UTC+05:30"])
def test_a_suggestions_label_reads_back_as_the_same_time(language, zone):
    with speaking(language):
        for month in range(12):
            now = NOW + month * 32 * 86_400
            when = When(at=now + 5 * 86_400 - 5 * 3600)
            assert parse_when(when_in_words(when, zone_named(zone)), PARIS, now) == when


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("EST", "America/New_York"),
        ("CET", "Europe/Paris"),
        ("UTC+2", "UTC+02:00"),
        ("Mumbai", "Asia/Kolkata"),
    ],
)
def test_a_zone_as_people_type_it(typed, zone):
    assert parse_timezone(typed) == zone
    assert timezones_like(typed) == [zone]


async def test_the_reading_is_suggested_while_an_admin_types(admin):
    await admin.slash("admin setup", timezone="UTC+2")
    assert await admin.suggestions("tournament create", "start", "fri 8:30pm") == ["Fri, Mar 13, 20:30 (UTC+02:00)"]
