from random import Random

import numpy as np
import pytest

from benchmarks.endgames import experts_misses, fewest_misses, layouts_fitting
from benchmarks.fitting import clues
from benchmarks.fitting.__main__ import SHIPPED, as_csv
from benchmarks.fitting.boards import COVERS, LENGTHS, SHIPS, WATER, Boards, deal
from benchmarks.fitting.critic import Critic
from benchmarks.fitting.descent import fit, greedy_weights
from benchmarks.fitting.games import play
from bot.ai.chances.beliefs import find_beliefs
from bot.ai.opponents import scoring
from bot.ai.opponents.expert import expert_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import mask_of
from bot.game.board.rules import STANDARD, make_rules


def test_dealt_layouts_hold_the_whole_fleet():
    for layout in deal(50, np.random.default_rng(1)):
        assert np.bincount(layout[layout != WATER]).tolist() == LENGTHS.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_sees_the_clues_that_the_expert_sees(seed):
    boards, chart, rng = Boards(deal(1, np.random.default_rng(seed))), Chart.blank(STANDARD), Random(seed)
    layout = tuple(mask_of(np.flatnonzero(boards.layouts[0] == ship).tolist()) for ship in reversed(SHIPS))
    while not all(chart.hits):
        chances, unfound = boards.allowed / boards.allowed.sum(axis=2, keepdims=True), boards.hits == 0
        densities = chances @ COVERS * boards.untried
        wounds = (densities * ~unfound[..., None]).sum(axis=0)
        expected = scoring.find_clues(STANDARD.grid, find_beliefs(chart), wounds[0])
        assert np.allclose(clues.find_clues(chances, densities, unfound, wounds)[:, 0], expected, atol=1e-3)
        volley = expert_volley(chart, 1, rng)
        chart = chart.after(volley, layout)
        boards.fire(np.array(volley))


def test_the_shipped_weights_are_as_the_fit_writes_them():
    text = SHIPPED.read_text()
    assert as_csv(scoring.WEIGHTS, text.splitlines()[0].removeprefix("# Written by: ")) == text


@pytest.mark.slow
def test_a_short_fit_gains_and_is_repeated_by_its_seed():
    lengths = []
    weights = fit(greedy_weights(), 6, 4, 1, lengths.append)
    assert lengths[-1] < lengths[0] - 0.3
    assert np.array_equal(weights, fit(greedy_weights(), 6, 4, 1, lambda _: None))


@pytest.mark.slow
def test_the_critic_takes_the_luck_out_of_a_game():
    critic, rng = Critic(), np.random.default_rng(1)
    for _ in range(6):
        shots, length = play(scoring.WEIGHTS, critic, 500, rng)
        critic.learn(shots.positions, shots.unfound, shots.guess + shots.excess)
    assert shots.excess[:500].std() < 2
    assert length == pytest.approx(43.4, abs=0.3)


def test_the_exhaustive_search_finds_the_known_best():
    # Three positions in a row of four: B finds two of them, and one more shot tells those apart.
    chart = Chart.blank(make_rules(1, 4, fleet="2"))
    assert fewest_misses(layouts_fitting(chart)) == 2
    chart = Chart.blank(make_rules(2, 3, fleet="3,2"))
    assert 0 < fewest_misses(layouts_fitting(chart)) <= experts_misses(chart, layouts_fitting(chart), Random(1))
