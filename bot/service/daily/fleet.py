"""Makes a daily board. It runs in a worker, so it imports no storage."""

from random import Random

from bot.ai.opponents.levels import choose_volley
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD, Opponent
from bot.game.placing.layout import format_layout
from bot.game.placing.placement import random_layout


def make_puzzle(rng: Random) -> tuple[str, int]:
    """The layout as text, and its par: the guesses that the expert needs."""
    layout, chart = random_layout(STANDARD, rng), Chart.blank(STANDARD)
    while chart.afloat:
        chart = chart.after(choose_volley(Opponent.EXPERT, chart, 1, rng), layout)
    return format_layout(STANDARD, layout), chart.fired.bit_count()
