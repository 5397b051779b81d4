from random import Random

import numpy as np
import pytest

from benchmarks.strength_play import expert_layout
from bot.ai.chances.positions import flags_of
from bot.ai.coach.analysis import advise
from bot.ai.opponents.levels import hide_fleet
from bot.game.board.chart import Chart
from bot.game.board.grid import union
from bot.game.board.rules import STANDARD, Opponent, make_rules
from bot.game.placing.layout import check_layout
from bot.game.placing.placement import another_layout, random_layout


@pytest.mark.parametrize(
    "rules",
    [
        make_rules(1, 1, fleet="1"),
        make_rules(5, 4, fleet="four"),
        make_rules(ships=33),
        make_rules(fleet="russian"),
        make_rules(7, 7, ships=8, spacing=True),
        make_rules(25, 25, ships=50, spacing=True),
    ],
    ids=lambda rules: f"{len(rules.fleet)} ships on {rules.grid}",
)
def test_the_expert_hides_any_fleet_that_fits(rules):
    check_layout(rules, expert_layout(rules, Random(1)))


@pytest.mark.parametrize("level", [level for level in Opponent if level is not Opponent.EXPERT])
def test_everyone_else_places_uniformly(level):
    known = random_layout(STANDARD, Random(1))
    assert hide_fleet(level, STANDARD, known, Random(2)) == another_layout(STANDARD, known, Random(2))


def test_the_expert_never_repeats_itself_and_leaves_no_cell_safe_to_skip():
    rng = Random(3)
    layouts = {expert_layout(STANDARD, rng) for _ in range(1_000)}
    use = np.mean([flags_of(STANDARD.grid, union(layout)) for layout in layouts], axis=0)
    assert len(layouts) == 1_000
    assert 0.09 < use.min() < use.max() < 0.3
    assert use[:10].mean() > use[40:50].mean()


def test_the_expert_hides_where_a_density_shooter_looks_last():
    chances, rng = np.array(advise(Chart.blank(STANDARD), 1, Random(1)).chances), Random(4)
    exposure = [
        np.mean([chances[flags_of(STANDARD.grid, union(hider(STANDARD, rng)))].mean() for _ in range(200)])
        for hider in (expert_layout, random_layout)
    ]
    assert exposure[0] < 0.98 * exposure[1]
