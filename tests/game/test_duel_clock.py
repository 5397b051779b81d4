import pytest

from bot.game.errors import IncorrectInput
from bot.game.parsing.clock_text import parse_clock


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("10", 600),
        ("2m", 120),
        ("2 Minutes", 120),
        ("1h30m", 5400),
        ("hour and a half", 5400),
        ("1.5 hours", 5400),
        ("3 days", 259_200),
        ("120s", 120),
    ],
)
def test_clocks_are_read(typed, seconds):
    assert parse_clock(typed) == seconds


@pytest.mark.parametrize("typed", ["", "1m", "4d", "soon", "2 months", "-5m", "9" * 400, "5m later"])
def test_other_clocks_are_refused(typed):
    with pytest.raises(IncorrectInput, match="clock"):
        parse_clock(typed)
