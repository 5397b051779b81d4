from random import Random

from bot.ai.opponents.simple import normal_volley, ruled_out
from bot.game.parsing.coordinates import cell_name
from tests.support.games import chart_after, drawn, names

BOARD = """
    . . . . .
    . a a a .
    . . . . .
    b . . . .
"""


def choices(chart):
    return {cell_name(chart.rules, normal_volley(chart, 1, Random(seed))[0]) for seed in range(60)}


def test_normal_tries_all_around_one_hit():
    assert choices(chart_after(*drawn(BOARD), "b3")) == {"A3", "B2", "B4", "C3"}


def test_normal_follows_a_line_of_hits():
    assert choices(chart_after(*drawn(BOARD), "b3 b4")) == {"B2", "B5"}


def test_spacing_rules_out_the_sides_of_a_line_of_hits():
    rules, layout = drawn(BOARD, spacing=True)
    chart = chart_after(rules, layout, "b3 b4")
    assert names(rules, ruled_out(chart) & chart.untried) == ["A2", "A3", "A4", "A5", "C2", "C3", "C4", "C5"]
