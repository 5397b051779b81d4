import pytest

from bot.game.board.chart import Chart
from bot.game.board.grid import mask_of
from bot.game.board.rules import make_rules
from bot.game.match.view import BoardView
from bot.render.core.emoji import emoji_grid, fits_in_emoji
from bot.render.core.grid import board_grid
from bot.render.core.words import fleet_state, score, short_fleet_state
from tests.support.games import STANDARD, chart_after, drawn


def test_a_grid_shows_ships_hits_misses_and_the_latest_shot():
    rules, layout = drawn(". a a a\n. . . .")
    assert board_grid(BoardView(chart_after(rules, layout, "a2 a3 b3"), layout, mask_of([2]))).splitlines() == [
        "     1 2 3 4",
        "A  1 . X[X]*",
        "B  2 . . % .",
    ]


def test_neighbours_in_a_salvo_share_their_brackets():
    rules, layout = drawn(". a a a .")
    board = BoardView(chart_after(rules, layout, "a1 a2 a5"), (), mask_of([0, 1, 4]))
    assert board_grid(board).splitlines()[1] == "A  1[% X]. .[%]"


@pytest.mark.parametrize("cell", [0, 9, 99])
def test_ten_columns_fit_a_phone(cell):
    lines = board_grid(BoardView(Chart.blank(STANDARD), (), 1 << cell)).splitlines()
    assert lines[0] == "     1 2 3 4 5 6 7 8 9 10"
    assert max(map(len, lines)) <= 28


def test_wider_boards_number_their_columns_on_two_lines():
    assert board_grid(BoardView(Chart.blank(make_rules(1, 12, origin=0)), (), 0)).splitlines() == [
        "                         1 1",
        "     0 1 2 3 4 5 6 7 8 9 0 1",
        "A  0 . . . . . . . . . . . .",
    ]


def test_the_fleet_state_and_the_score():
    rules, layout = drawn("a a b b c .")
    chart = chart_after(rules, layout, "a1 a2 a3 a6")
    assert fleet_state(chart) == "Afloat: Ship 2 (1 of 2 hit), Ship 3 (1)\nSunk: Ship 1"
    assert score(chart) == "4 guesses, 75% accuracy"
    assert score(chart_after(rules, layout, "a5")) == "1 guess, 100% accuracy"


def test_emoji_tell_wounded_sunk_missed_and_aimed_apart():
    rules, layout = drawn("a a b b\n. . . .", origin=0)
    board = BoardView(chart_after(rules, layout, "a0 a1 a2 b0 b1"), (), mask_of([5]))
    assert emoji_grid(board, aim=mask_of([7])).splitlines() == ["⬛0️⃣1️⃣2️⃣3️⃣", "🇦💀💀💥🟦", "🇧⚪💦🟦🎯"]


def test_only_boards_that_discord_can_draw_and_label_fit_in_emoji():
    sizes = [(10, 10, 1), (10, 11, 0), (25, 4, 1), (10, 11, 1), (13, 10, 1)]
    fits = [fits_in_emoji(make_rules(rows, cols, origin=origin)) for rows, cols, origin in sizes]
    assert fits == [True, True, True, False, False]


def test_the_short_fleet_state_names_only_a_lone_wounded_ship():
    rules, layout = drawn("a a a b b c .")
    assert [short_fleet_state(chart_after(rules, layout, shots)) for shots in ("a6", "a4", "a1 a4")] == [
        "Afloat, by length: 3, 2",
        "Afloat: Ship 2 (1 of 2 hit), 3, 1",
        "Afloat: 3 (1 hit), 2 (1 hit), 1",
    ]
