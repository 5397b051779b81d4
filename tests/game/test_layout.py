from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.rules import make_rules
from bot.game.errors import IncorrectInput
from bot.game.placing.layout import check_layout, format_layout, parse_layout
from bot.game.placing.placement import random_layout
from tests.support.games import STANDARD, drawn

RULES, LAYOUT = drawn("""
    a a a .
    . . . .
    . . b .
    . . b .
""")


@pytest.mark.parametrize(
    "typed",
    [
        "A1h C3v",
        "a1H,c3V",
        "1,1h 3,3v",
        "1 1 h; 3 3 v",
        "(1,1) h (3,3) v",
        "1ah 3cv",
        "a1hc3v",
        "Ａ１ｈ、Ｃ３ｖ",
        "a-1-h c3 vertical",
    ],
)
def test_layouts_are_read_forgivingly(typed):
    assert parse_layout(RULES, typed) == LAYOUT


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A1h", "Ship 2 is missing"),
        ("", "Ship 1 is missing"),
        ("A1h C3v D1h", "more after Ship 2"),
        ("A1h ??", "cannot read where Ship 2"),
        ("A1 C3v", "Ship 1 needs a direction"),
        ("A3h C3v", "Ship 1 is 3 cells long, so from A3 it runs off"),
        ("A1h E1h", "for Ship 2, that is off the board"),
        ("A1h A2v", "Ship 2 overlaps Ship 1 at A2"),
    ],
)
def test_an_error_names_the_ship_and_the_cause(typed, cause):
    with pytest.raises(IncorrectInput, match=cause):
        parse_layout(RULES, typed)


def test_spacing_forbids_touching_even_at_a_corner():
    with pytest.raises(IncorrectInput, match="Ship 2 touches Ship 1"):
        parse_layout(make_rules(4, 4, fleet="3,2", spacing=True), "A1h B4v")


def test_one_cell_ships_need_no_direction_even_before_row_h():
    assert parse_layout(make_rules(fleet="1,2"), "A1 H2h") == (1, 0b11 << 71)


@given(st.integers(), st.integers(0, 1))
def test_what_is_written_can_be_read(seed, origin):
    rules = make_rules(25, 25, fleet="russian", origin=origin)
    layout = random_layout(rules, Random(seed))
    assert parse_layout(rules, format_layout(rules, layout)) == layout


@given(st.text() | st.text("abhv123 ,-"))
def test_any_text_is_a_legal_layout_or_refused(text):
    with suppress(IncorrectInput):
        check_layout(STANDARD, parse_layout(STANDARD, text))
