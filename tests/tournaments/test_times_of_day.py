"""A word such as `at` makes a time of day, although a delay may have one too."""

from datetime import datetime

import pytest

from bot.game.errors import Unreadable
from bot.game.parsing.time_text import parse_when
from bot.i18n.languages import speaking
from tests.tournaments.test_rules import NOW, PARIS


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "at 8", "08:00"),
        ("en", "at 20", "20:00"),
        ("en", "at 8.30", "08:30"),
        ("en", "at 20h", "20:00"),
        ("en", "in 8 hours", "20:00"),
        ("en", "an hour", "13:00"),
        ("ru", "в 20 часов", "20:00"),
        ("ru", "в 20", "20:00"),
        ("ru", "через 2 часа", "14:00"),
        ("de", "um 20", "20:00"),
        ("de", "in 2 Stunden", "14:00"),
        ("es", "a las 20 horas", "20:00"),
        ("fr", "à 20 heures", "20:00"),
        ("pt_BR", "às 20 horas", "20:00"),
        ("ja", "20時に", "20:00"),
    ],
)
def test_what_is_meant_at_noon(language, typed, meant):
    with speaking(language):
        when = parse_when(typed, PARIS, NOW)
    assert f"{datetime.fromtimestamp(when.after(NOW), PARIS):%H:%M}" == meant


@pytest.mark.parametrize(("language", "typed"), [("en", "at 45"), ("en", "at eight"), ("ru", "в 8 часов 30 минут")])
def test_what_is_no_time_of_day_is_not_taken_for_a_delay(language, typed):
    with speaking(language), pytest.raises(Unreadable):
        parse_when(typed, PARIS, NOW)
