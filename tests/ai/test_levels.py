from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from bot.ai.chances.beliefs import find_beliefs, sure_hits
from bot.ai.opponents.levels import choose_volley
from bot.ai.opponents.simple import ruled_out
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, mask_of
from bot.game.board.rules import COMPUTERS, STANDARD, Opponent, make_rules
from bot.game.placing.placement import random_layout
from tests.ai.support import brute_force_chances, mean_turns, play
from tests.support.games import chart_after, drawn, names

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

AWKWARD = {
    "one cell": make_rules(1, 1, fleet="1"),
    "one row": make_rules(1, 9, fleet="3,2,1"),
    "one column": make_rules(9, 1, fleet="3,2,1", spacing=True),
    "all ships": make_rules(3, 3, fleet="1,1,1,1,1,1,1,1,1"),
    "longest ship": make_rules(2, 25, fleet="25,24"),
    "tight": make_rules(5, 4, fleet="four"),
    "packed": make_rules(ships=33),
    "russian": make_rules(fleet="russian"),
    "packed apart": make_rules(7, 7, ships=8, spacing=True),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_level_finishes_every_kind_of_game(name):
    rules, rng = AWKWARD[name], Random(1)
    layout, other = random_layout(rules, rng), random_layout(rules, rng)
    for level in COMPUTERS:
        for size, past in ((1, ()), (len(rules.fleet), ()), (3, (other, layout, other))):
            chart, volley = play(level, rules, layout, rng, size, past)[-1]
            assert chart.after(volley, layout).hits == layout


@pytest.mark.parametrize("level", COMPUTERS)
def test_every_level_finishes_the_largest_game_in_salvos(level):
    rules, rng = make_rules(25, 25, ships=50), Random(1)
    turns = play(level, rules, random_layout(rules, rng), rng, size=50)
    assert len(turns) <= (9 if level is Opponent.EXPERT else 13)


@pytest.mark.slow
def test_the_levels_differ_measurably():
    easy, normal, hard = (mean_turns(level, STANDARD, 200) for level in COMPUTERS[:3])
    assert easy == pytest.approx(95.4, abs=1.5)
    assert normal == pytest.approx(60, abs=3)
    assert hard == pytest.approx(51, abs=2)
    assert mean_turns(Opponent.EXPERT, STANDARD, 160) == pytest.approx(43.5, abs=3)


def test_the_levels_keep_their_order_in_salvos():
    easy, normal, hard, expert = (mean_turns(level, STANDARD, 60, size=5) for level in COMPUTERS)
    assert easy > normal > hard > expert


@pytest.mark.parametrize("level", COMPUTERS[1:])
@pytest.mark.parametrize("size", [1, 4])
def test_above_easy_no_shot_goes_where_spacing_forbids_a_ship(level, size):
    rules, rng = make_rules(fleet="russian"), Random(2)
    for _ in range(4):
        for chart, volley in play(level, rules, random_layout(rules, rng), rng, size):
            allowed = chart.untried & ~ruled_out(chart)
            assert (mask_of(volley) & allowed).bit_count() == min(len(volley), allowed.bit_count())


@pytest.mark.parametrize("spacing", [False, True])
def test_the_expert_fires_only_where_some_layout_has_a_ship(spacing):
    rules, rng = make_rules(4, 5, fleet="3,2,2", spacing=spacing), Random(3)
    for _ in range(5):
        for chart, [cell] in play(Opponent.EXPERT, rules, random_layout(rules, rng), rng):
            assert brute_force_chances(chart)[cell] > 0


def test_hard_hunts_on_one_colour_of_the_chessboard():
    chart, rng = Chart.blank(STANDARD), Random(4)
    for _ in range(30):
        chart = Chart(STANDARD, chart.hits, chart.misses | mask_of(choose_volley(Opponent.HARD, chart, 1, rng)))
    assert len({sum(STANDARD.grid.position(cell)) % 2 for cell in cells_of(chart.misses)}) == 1


def test_the_expert_sweeps_a_corridor_in_the_fewest_shots():
    rules = make_rules(1, 11, fleet="3")
    for seed in range(10):
        for ship in rules.grid.placements(3):
            turns = play(Opponent.EXPERT, rules, (ship,), Random(seed))
            assert sum(not chart.struck for chart, _ in turns) <= 3


def test_an_expert_salvo_takes_the_certain_cells_first():
    rules, layout = drawn("""
        a a a a . .
        . . . . . .
        . . . . . .
        . . . b b .
    """)
    volley = choose_volley(Opponent.EXPERT, chart_after(rules, layout, "a1 a2"), 2, Random(1))
    assert names(rules, mask_of(volley)) == ["A3", "A4"]


@pytest.mark.parametrize("level", COMPUTERS)
def test_ties_are_broken_at_random(level):
    openings = {choose_volley(level, Chart.blank(STANDARD), 1, Random(seed)) for seed in range(40)}
    assert len(openings) >= 4


def test_a_seed_repeats_its_game_on_any_thread():
    layout = random_layout(STANDARD, Random(5))
    with ThreadPoolExecutor(4) as threads:
        games = list(threads.map(lambda _: play(Opponent.EXPERT, STANDARD, layout, Random(6)), range(4)))
    assert games[1:] == games[:-1]


def test_a_sure_hit_is_one_that_every_position_covers():
    rules, layout = drawn("""
        a a a a . .
        . . . . . .
        . . . . . .
        . . . b b .
    """)
    for shots, sure in (("a2 a3", ["A4"]), ("a2 a3 a5", ["A1", "A4"]), ("a2", ["A3", "A4"]), ("d4", [])):
        chart = chart_after(rules, layout, f"b2 {shots}")
        assert names(rules, mask_of(sure_hits(chart, find_beliefs(chart)))) == sure
