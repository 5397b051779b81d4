from itertools import product
from random import Random

from bot.ai.learning.player_model import model_player
from bot.ai.opponents.levels import choose_volley
from bot.game.board.aiming import check_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, union
from bot.game.placing.placement import random_layout


def play(level, rules, layout, rng, size=1, past_layouts=()):
    """Each chart that a level meets as it sinks a fleet, with its volley there."""
    chart, turns, player = Chart.blank(rules), [], model_player(rules, past_layouts)
    while chart.afloat:
        wanted = min(size, chart.untried.bit_count())
        volley = choose_volley(level, chart, wanted, rng, player=player)
        check_volley(chart, wanted, volley)
        assert all(type(cell) is int for cell in volley)
        turns.append((chart, volley))
        chart = chart.after(volley, layout)
    return turns


def mean_turns(level, rules, games, hider=random_layout, **options):
    rng = Random(1)
    return sum(len(play(level, rules, hider(rules, rng), rng, **options)) for _ in range(games)) / games


def brute_force_chances(chart):
    rules = chart.rules
    choices = [
        [ship for ship in rules.grid.placements(length) if ship & chart.fired == hits]
        for length, hits in zip(rules.fleet.lengths, chart.hits, strict=True)
    ]
    counts, layouts = [0] * rules.grid.size, 0
    for layout in product(*choices):
        if not any(rules.keep_out(ship) & union(layout[:index]) for index, ship in enumerate(layout)):
            layouts += 1
            for cell in cells_of(union(layout) & chart.untried):
                counts[cell] += 1
    return [count / layouts for count in counts]
