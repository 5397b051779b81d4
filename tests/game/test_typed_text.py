"""Ordinary words and punctuation around a value, and every way in which the bot itself writes one."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.aiming import read_volley, suggest_volleys
from bot.game.board.chart import Chart
from bot.game.board.fleet import parse_fleet
from bot.game.board.rules import make_rules
from bot.game.errors import IncorrectInput
from bot.game.parsing.clock_text import parse_clock
from bot.game.parsing.coordinates import parse_cells
from bot.game.placing.layout import format_layout, parse_layout
from tests.support.games import STANDARD

BLANK = Chart.blank(STANDARD)
LAYOUT = "A1h C3v E5h G1h J9h"


def refusal(parse, *arguments):
    with pytest.raises(IncorrectInput) as error:
        parse(*arguments)
    return str(error.value)


@pytest.mark.parametrize(
    "typed",
    [
        *("row 2, column 5", "Row B col 5", "column 5, row 2", "row2col5", "row: 2, column: 5", "2nd row, 5th column"),
        *("fire b5", "Fire at B5, please", "shoot the cell B5", "/fire target:B5", "fire at row 2 and column 5"),
        *("B5!", "B5.", "b5?", "B5 ??", "¡B5!", "**B5**", "_B5_", "“B5”", "«2,5»", "「B5」。", "B5 🔥", "- B5", "<B5>"),
        *("B5 (row 2, column 5)", "B5, row 2, column 5", "B5 (2,5)", "Ｂ５（row 2, column 5）", "B5 = 2,5"),
    ],
)
def test_a_cell_among_words_and_punctuation(typed):
    assert read_volley(BLANK, 1, typed) == (14,)
    assert suggest_volleys(BLANK, 1, typed, 25)[0] == (14,)


@pytest.mark.parametrize(
    "typed",
    [
        *("A1, B2 and C3", "A1 & B2 + C3", "1,1 and 2,2, then 3,3!", "fire A1. B2. C3.", "1,1&2,2&3,3"),
        "A1 (row 1, column 1), B2 (row 2, column 2) and C3 (row 3, column 3)",
        "A1 row 2 column 2, column 3 row 3",
    ],
)
def test_a_salvo_among_words(typed):
    assert read_volley(BLANK, 3, typed) == (0, 11, 22)


@pytest.mark.parametrize(
    ("size", "typed", "cause"),
    [
        (3, "A1, K2 and C3", "K2 is off the board"),
        (3, "1,1 2,11 3,3", "2,11 is off the board"),
        (3, "A1, B and C3", "“B” is no cell"),
        (3, "A1 B2 33", "“33” is no cell"),
        (3, "A1 BB2 C3", "“bb”"),
        (3, "A1 B2 A1", "A1 (row 1, column 1) is in the volley twice"),
        (3, "A1 to A3", "“to”"),
        (3, "A1 (row 2, column 2) C3", "A1 is not the cell in the brackets"),
        (1, "C8 (row 3, column 7)", "C8 is not the cell in the brackets"),
        (1, "row 2", "one number"),
        (1, "fire", "no cell was given"),
        (1, "bombard B5", "I do not understand “bombard”"),
        (1, "стреляю B5", "I do not understand “стреляю”"),
        (1, "Β5", "Β is a Greek letter"),
        (1, "2:5", "only digits"),
        (1, "2,.5", "whole numbers"),
    ],
)
def test_a_refused_shot_names_the_cause_and_the_cell(size, typed, cause):
    assert cause in refusal(read_volley, BLANK, size, typed)


def test_a_refusal_quotes_nothing_that_could_format_or_mention():
    said = refusal(parse_cells, STANDARD, "A1 <@1>**||@everyone||**" + "x" * 90)
    assert not set(said) & set("@*|<")
    assert len(refusal(parse_cells, STANDARD, "x" * 600)) < 150


def test_suggestions_finish_the_cell_being_typed():
    assert suggest_volleys(BLANK, 1, "fire at row 3", 2) == [(20,), (21,)]
    assert suggest_volleys(BLANK, 3, "A1 and C", 2) == [(0, 20), (0, 21)]
    assert suggest_volleys(BLANK, 2, "A1 B1", 25) == [(0, 10)]


@pytest.mark.parametrize(
    "typed",
    [
        "A1-A5 C3-F3 E5-E7 G1-G3 J9-J10",
        "A5 to A1, F3–C3, E5:E7, G1..G3 and 10,9-10,10",
        "Carrier A1h Battleship C3v Destroyer E5h Submarine G1h Patrol Boat J9h",
        "Patrol boat: J9h. Battleship (4): C3v; the carrier at A1 across, E5h, Submarine - G1-G3",
        "J9h Patrol Boat, A1h Carrier, C3v Battleship, G1h Submarine, E5h Destroyer",
        "A1 right, C3 down, E5 right, G1 right, J9 right",
        "A1 horizontally, C3 vertically, E7 left, G1 to the right, J9 →",
        "A1h F3 up E5h G1h J9h",
        "1ahorizontalC3verticalE5hG1hJ9h",
        "row 1, column 1 horizontal; C3 (row 3, column 3) down; E5h G1h J9h",
        "`/place layout:A1h C3v E5h G1h J9h`",
        "“A1h, C3v, E5h, G1h and J9h.”",
    ],
)
def test_a_layout_by_ends_names_and_words(typed):
    assert format_layout(STANDARD, parse_layout(STANDARD, typed)) == LAYOUT


@pytest.mark.parametrize(
    "typed", ["Ship 2 C1h, Ship 1 A1h", "Ship 2: C1h Ship A1h", "ship 1,1h ship 3,1h", "Ship 2 (3) 3,1h Ship 1 1,1h"]
)
def test_a_ships_number_is_told_from_its_row(typed):
    rules = make_rules(ships=2)
    assert format_layout(rules, parse_layout(rules, typed)) == "A1h C1h"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A1 sideways, C3 down", "Carrier needs a direction"),
        ("A1 hello C3v", "Carrier needs a direction"),
        ("A1h oops C3v", "I do not understand “oops”"),
        ("A1-A4 C3-F3", "Carrier is 5 cells in a straight line, which A1 to A4 is not"),
        ("A1-A5 C3-D6", "Battleship is 4 cells in a straight line"),
        ("A8-B2", "Carrier is 5 cells in a straight line"),
        ("A1h C3-", "cannot read where Battleship goes"),
        ("A1h C3 up", "Battleship is 4 cells long, so from C3 it runs off"),
        ("Submarine K1h", "for Submarine, that is off the board"),
        ("Submarine, Carrier A1h", "cannot read where Submarine goes"),
        ("Carrier A1h Carrier C1h", "Carrier is given twice"),
        ("Carrier A1h Destroyer C1h", "Battleship is missing"),
        (f"{LAYOUT} 5", "more after Patrol Boat"),
    ],
)
def test_a_refused_layout_names_the_right_ship(typed, cause):
    assert cause in refusal(parse_layout, STANDARD, typed)


@pytest.mark.parametrize(
    ("spec", "spellings"),
    [
        ("3,3", ["2x3", "2 × 3", "2*3", "2 ships of 3 cells", "two three-cell ships", "ships×cells: 2×3", "“3 and 3”"]),
        ("4,3,3,2", ["1×4, 2×3, 1×2", "4, 2x3, 2", "your own: 4, 3, 3, 2", "4+3+3+2", "classic: 4, 3, 3, 2"]),
        ("4,3,3,2", ["a ship of 4 cells, two ships of 3 cells and one ship of 2 cells", "[4 3 3 2].", "4-3-3-2"]),
        ("classic", ["classic: 5, 4, 3, 3, 2", "Classic fleet", "the classic fleet!", "classic (default)"]),
        ("four", ["four: 5, 4, 3, 2", "`four`", "four fleet", "fleet of four"]),
        ("2,2,2,2", ["four ships of two cells", "four 2-cell ships"]),
    ],
)
def test_a_fleet_in_words(spec, spellings):
    assert [parse_fleet(typed).spec for typed in spellings] == [spec] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "a fleet is classic, four, russian")
            for typed in ("4 ships", "your own", "four 3", "2x", "2.5", "-3", "")
        ),
        ("999999999999x3", "1 to 50 ships"),
        ("0x3", "1 to 50 ships"),
        ("2x26", "1 to 25 cells"),
    ],
)
def test_a_refused_fleet_names_the_cause(typed, cause):
    assert cause in refusal(parse_fleet, typed)


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (90, ["1h30", "1 hour 30", "1 hour and 30 minutes", "an hour and a half", "1½ hours", "1,5 h", "1h, 30m"]),
        (60, ["an hour", "one hour", "hour", "“1 hr.”", "1 hour per turn", "clock: 1h!"]),
        (30, ["half an hour", "30 minutes a turn", "30 mins", "30-minute", "(30)"]),
        (36 * 60, ["1d12", "a day and a half", "one and a half days"]),
        (2.5, ["2m30", "2.5"]),
    ],
)
def test_a_clock_in_words(minutes, spellings):
    assert [parse_clock(typed) for typed in spellings] == [minutes * 60] * len(spellings)


PIECES = "a b h v 1 2 10 row column to right up ship cell four half hour Carrier ( ) < > = - , . ? x ½ ² 行 в"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "])).map("".join))
def test_any_jumble_of_words_is_read_or_refused(typed):
    for parse in (parse_fleet, parse_clock, lambda t: parse_cells(STANDARD, t), lambda t: parse_layout(STANDARD, t)):
        with suppress(IncorrectInput):
            assert parse(typed)
