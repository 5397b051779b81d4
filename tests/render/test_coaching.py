from bot.ai.coach.advice import Advice
from bot.render.training.coaching import heat_grid
from tests.support.games import chart_after, drawn


def test_the_heat_map_spreads_its_marks_between_the_lowest_and_the_highest_chance():
    chart = chart_after(*drawn(". . . . . a a"), "a2")
    advice = Advice(cells=(5,), chances=(0, 0, 0.2, 0.35, 0.45, 0.6, 0.2))
    assert heat_grid(chart, advice).splitlines()[1] == "A  1 . % - + #[@]-"
