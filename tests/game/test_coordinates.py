import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.aiming import read_volley, suggest_volleys
from bot.game.board.chart import Chart
from bot.game.board.rules import make_rules
from bot.game.errors import AlreadyTried, IncorrectInput, OffBoard, Unreadable
from bot.game.parsing.coordinates import cell_name, cell_numbers, parse_cells
from tests.support.games import STANDARD

BLANK = Chart.blank(STANDARD)


@pytest.mark.parametrize(
    "typed",
    [
        *("2,5", "2, 5", "2 5", "2;5", "2-5", "2/5", "(2,5)", "[2, 5]", "02,05", "2 - 5", "`2,5`"),
        *("B5", "b5", "b 5", "B-5", "B,5", "5b", "5 B"),
        *(
            "２，５",
            "Ｂ５",
            "٢،٥",
            "२,५",
            "2、5",
            "2–5",
            " 2\u00a0,\t5 ",
            "2,\u200b5",
            "\ufeffb5",
            "b\u31645",
            "2\u30005",
        ),
    ],
)
def test_every_spelling_is_row_2_column_5(typed):
    assert read_volley(BLANK, 1, typed) == (14,)


@pytest.mark.parametrize(
    "typed",
    ["25", "2", "2,5,7", "two,five", "1_0,2", "2.5", "2.5,3", "", " ", "b", "b,c", "2²,3", "1,1 2,2", "1" * 601],
)
def test_unreadable_text_gets_the_cause_and_an_example(typed):
    with pytest.raises(Unreadable, match=r"^Incorrect input: .+ For example: `A1`$"):
        read_volley(BLANK, 1, typed)


@pytest.mark.parametrize("typed", ["a11", "0,1", "-1,2", "2,-1", "k1", "9" * 90 + ",1"])
def test_off_the_board_gets_the_ranges(typed):
    with pytest.raises(OffBoard, match=r"Incorrect input.*1 to 10 \(A to J\) and columns from 1 to 10"):
        read_volley(BLANK, 1, typed)


def test_swapped_coordinates_are_pointed_out():
    with pytest.raises(OffBoard, match=r"did you mean 5,8\?"):
        parse_cells(make_rules(5, 8), "8,5")


def test_a_cyrillic_letter_is_never_guessed():
    with pytest.raises(Unreadable, match="Cyrillic"):
        read_volley(BLANK, 1, "В5")


def test_origin_zero_shifts_numbers_but_not_letters():
    rules = make_rules(origin=0)
    assert parse_cells(rules, "0,0 a0 b5 9,9") == (0, 0, 15, 99)
    with pytest.raises(OffBoard, match="0 to 9"):
        parse_cells(rules, "10,1")


def test_a_repeated_cell_says_so():
    with pytest.raises(AlreadyTried, match=r"already fired at A2 \(row 1, column 2\)"):
        read_volley(Chart(STANDARD, BLANK.hits, misses=0b10), 1, "a2")


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("origin", [0, 1])
def test_the_example_in_an_error_works_on_that_board(origin, size):
    chart = Chart(make_rules(1, 9, fleet="2", origin=origin), (0,), misses=0b1011)
    with pytest.raises(IncorrectInput) as error:
        read_volley(chart, size, "junk")
    assert read_volley(chart, size, re.search("`(.*)`", str(error.value))[1]) == (2, 4, 5)[:size]


@given(st.text() | st.text("0123456789abB ,;-/().２"))
def test_any_text_is_accepted_or_refused(text):
    with suppress(IncorrectInput):
        assert 0 <= read_volley(BLANK, 1, text)[0] < 100
    assert len(suggest_volleys(BLANK, 1, text, 25)) <= 25


@given(st.integers(0, 624), st.integers(0, 1))
def test_what_is_written_can_be_read(cell, origin):
    rules = make_rules(25, 25, origin=origin)
    assert parse_cells(rules, f"{cell_name(rules, cell)} {cell_numbers(rules, cell)}") == (cell, cell)


def test_suggestions_put_the_typed_cell_first_and_skip_tried_ones():
    chart = Chart(STANDARD, BLANK.hits, misses=0b1)
    assert suggest_volleys(chart, 1, "", 2) == [(1,), (2,)]
    assert suggest_volleys(chart, 1, "b1", 25) == [(10,), (19,)]
    assert suggest_volleys(chart, 1, "(5b)", 25) == [(14,)]
    assert suggest_volleys(chart, 3, "b1", 2) == [(10, 1), (10, 2)]


def test_a_tried_cell_suggests_nothing_so_enter_cannot_fire_at_a_lookalike():
    assert suggest_volleys(Chart(STANDARD, BLANK.hits, misses=0b1), 1, "1,1", 25) == []
