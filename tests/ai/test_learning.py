from random import Random

import numpy as np
import pytest

from benchmarks.strength_play import edge_layout
from bot.ai.chances.beliefs import find_beliefs
from bot.ai.chances.positions import position_of, positions_of
from bot.ai.learning.habits import learn_leanings
from bot.ai.learning.repeats import chances_if_repeated, odds_of_repeating
from bot.game.board.chart import Chart
from bot.game.board.grid import Grid, mask_of, union
from bot.game.board.rules import COMPUTERS, STANDARD, Opponent
from bot.game.placing.placement import random_layout
from tests.ai.support import mean_turns, play


def fleets(hider, count, seed=7):
    rng = Random(seed)
    return tuple(hider(STANDARD, rng) for _ in range(count))


@pytest.mark.parametrize("grid", [Grid(4, 6), Grid(1, 5), Grid(5, 1), Grid(6, 2)], ids=str)
@pytest.mark.parametrize("length", [1, 2, 4])
def test_a_ship_and_its_position_name_each_other(grid, length):
    for position, ship in enumerate(grid.placements(length)):
        assert position_of(grid, ship) == position
        assert mask_of(positions_of(grid, length).cells[position].tolist()) == ship


def test_a_reused_layout_is_lost_without_a_miss_in_the_fifth_game():
    for layout in fleets(random_layout, 10):
        assert len(play(Opponent.EXPERT, STANDARD, layout, Random(1), past_layouts=(layout,) * 4)) == 17


def test_swapping_ships_of_one_length_is_no_disguise():
    [(a, b, c, d, e)] = fleets(random_layout, 1)
    assert len(play(Opponent.EXPERT, STANDARD, (a, b, d, c, e), Random(1), past_layouts=((a, b, c, d, e),) * 4)) == 17


def test_taking_turns_among_three_layouts_is_no_disguise():
    favourites = fleets(random_layout, 3)
    for layout in favourites:
        assert len(play(Opponent.EXPERT, STANDARD, layout, Random(1), past_layouts=favourites * 3)) <= 20


def test_one_miss_ends_the_suspicion_of_a_repeat():
    [old] = fleets(random_layout, 1)
    blank = Chart.blank(STANDARD)
    missed = Chart(STANDARD, blank.hits, old[0] & -old[0])
    repeats = odds_of_repeating((old,) * 4)
    chances = chances_if_repeated(blank, repeats, find_beliefs(blank))
    assert mask_of(np.flatnonzero(chances).tolist()) == union(old)
    assert chances_if_repeated(missed, repeats, find_beliefs(missed)) is None


def test_a_habit_of_hugging_the_edge_is_punished():
    assert mean_turns(Opponent.EXPERT, STANDARD, 20, edge_layout, past_layouts=fleets(edge_layout, 5)) < 30


def test_a_habit_of_laying_ships_across_is_noticed():
    past = [layout for layout in fleets(random_layout, 300) if not any(map(STANDARD.grid.is_vertical, layout))]
    leanings, positions = learn_leanings(STANDARD, past)[3], positions_of(STANDARD.grid, 3)
    assert leanings[positions.top == positions.bottom].sum() / leanings.sum() > 0.9


def test_random_fleets_teach_next_to_nothing():
    lessons = [learn_leanings(STANDARD, fleets(random_layout, 30, seed))[2] for seed in range(20)]
    assert np.mean([leanings.std() / leanings.mean() for leanings in lessons]) < 0.05


@pytest.mark.parametrize("level", COMPUTERS[:3])
def test_only_the_expert_remembers(level):
    [layout] = fleets(random_layout, 1)
    remembering = play(level, STANDARD, layout, Random(1), past_layouts=(layout,) * 4)
    assert remembering == play(level, STANDARD, layout, Random(1))
