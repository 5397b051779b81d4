from random import Random

import numpy as np
import pytest

from bot.ai.chances.beliefs import find_beliefs, hit_chances
from bot.ai.chances.counting import count_exactly
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.coach.advice import Review
from bot.ai.coach.analysis import ROUNDS, advise, review
from bot.game.board.aiming import check_volley
from bot.game.board.chart import Chart
from bot.game.board.rules import COMPUTERS, STANDARD, Opponent, make_rules
from bot.game.placing.placement import random_layout
from tests.ai.support import brute_force_chances, play
from tests.support.games import drawn

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def charts(rules, seed, level=Opponent.EASY):
    rng = Random(seed)
    return [chart for chart, _ in play(level, rules, random_layout(rules, rng), rng)]


@pytest.mark.parametrize(
    "rules",
    [
        make_rules(1, 1, fleet="1"),
        make_rules(1, 8, fleet="3,2"),
        make_rules(4, 4, fleet="3,2,2"),
        make_rules(3, 3, fleet="2,2,1,1"),
        make_rules(5, 4, fleet="four"),
        make_rules(4, 5, fleet="3,2,1", spacing=True),
    ],
    ids=lambda rules: f"{rules.fleet.spec} on {rules.grid}",
)
def test_chances_on_small_boards_match_brute_force(rules):
    for chart in charts(rules, 1) + charts(rules, 2):
        assert advise(chart, 1, Random(1)).chances == pytest.approx(brute_force_chances(chart), abs=1e-12)


@pytest.mark.parametrize(("fleet", "worst"), [("classic", 0.04), ("russian", 0.1)])
def test_the_estimate_is_close_to_the_count(fleet, worst):
    rules, errors = make_rules(fleet=fleet), []
    for chart in charts(rules, 3, Opponent.NORMAL) + charts(rules, 4, Opponent.NORMAL):
        suspects = find_beliefs(chart)
        if counted := count_exactly(rules, suspects):
            estimate = hit_chances(chart, propagate_beliefs(rules, suspects, ROUNDS))
            errors.append(abs(estimate - hit_chances(chart, counted)).max())
    assert len(errors) > 30
    assert max(errors) < worst
    assert np.mean(errors) < worst / 5


@pytest.mark.parametrize("spacing", [False, True])
def test_chances_on_the_largest_board_add_up_to_the_fleet(spacing):
    chart = Chart.blank(make_rules(25, 25, ships=50, spacing=spacing))
    advice = advise(chart, 50, Random(1))
    check_volley(chart, 50, advice.cells)
    assert sum(advice.chances) == pytest.approx(150)


def test_a_review_by_hand():
    rules, layout = drawn(". . a a .")
    result = review(rules, layout, [(0,), (2,), (1,), (3,)], Random(1))
    assert [(shot.number, shot.cell, shot.hit) for shot in result.shots] == [
        (1, 0, False),
        (2, 2, True),
        (3, 1, False),
        (4, 3, True),
    ]
    assert [shot.chance for shot in result.shots] == pytest.approx([1 / 4, 2 / 3, 1 / 2, 1])
    assert [shot.best_chance for shot in result.shots] == pytest.approx([1 / 2, 2 / 3, 1 / 2, 1])
    assert result.luck == pytest.approx(2 - 29 / 12)
    best, blind = 1 / 2 + 2 / 3 + 1 / 2 + 1, 2 / 5 + 2 / 4 + 1 / 3 + 1 / 2
    assert result.skill == pytest.approx(100 * (1 - 1 / 4 / (best - blind)))
    assert result.costliest == result.shots[:1]


def test_a_salvo_is_judged_on_the_chart_before_it_against_cells_left_out():
    rules, layout = drawn("a a a . .")
    shots = review(rules, layout, [(0, 1)], Random(1)).shots
    assert [(shot.cell, shot.best_cell) for shot in shots] == [(0, 2), (1, 1)]
    assert [shot.chance for shot in shots] == pytest.approx([1 / 3, 2 / 3])


def test_reviews_of_games_with_nothing_to_choose():
    rules, layout = drawn("a")
    assert review(rules, layout, [], Random(1)) == Review((), 0, 0, ())
    assert review(rules, layout, [(0,)], Random(1))[1:] == (100, 0, ())


def test_skill_ranks_the_levels_in_order():
    rng, skills = Random(5), []
    for level in COMPUTERS:
        reviews = []
        for _ in range(12 if level in (Opponent.NORMAL, Opponent.HARD) else 3):
            layout = random_layout(STANDARD, rng)
            reviews.append(review(STANDARD, layout, [volley for _, volley in play(level, STANDARD, layout, rng)], rng))
        for each in reviews:
            assert [shot.cost for shot in each.costliest] == sorted((s.cost for s in each.shots), reverse=True)[:3]
        skills.append(np.mean([each.skill for each in reviews]))
    easy, normal, hard, expert = skills
    assert easy < 10 < normal < hard < expert


@pytest.mark.parametrize(("size", "least_skill"), [(1, 100), (5, 85)])
def test_following_every_hint_scores_highly(size, least_skill):
    rng = Random(6)
    chart, layout, volleys = Chart.blank(STANDARD), random_layout(STANDARD, rng), []
    while chart.afloat:
        volleys.append(advise(chart, size, rng).cells)
        chart = chart.after(volleys[-1], layout)
    assert review(STANDARD, layout, volleys, rng).skill >= least_skill
