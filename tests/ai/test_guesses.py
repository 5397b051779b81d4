from random import Random

import numpy as np
import pytest

from benchmarks.strength_play import edge_layout, people_layout
from bot.ai.chances.beliefs import find_beliefs, hit_chances
from bot.ai.learning.guesses import chances_given, hedge_beliefs
from bot.ai.learning.player_model import model_player
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, mask_of
from bot.game.board.rules import STANDARD, make_rules
from bot.game.placing.placement import random_layout
from tests.ai.test_learning import fleets
from tests.ai.test_people import BORDER, GRID, fleets_where, sink

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LIKE_PEOPLE = 1
EDGE = mask_of(np.flatnonzero(BORDER).tolist())
MIDDLE = sum(GRID.ship(GRID.cell(row, 3), 4, False) for row in range(3, 7))


def chance_like_people(carrier=0, misses=0):
    assert STANDARD.fleet.lengths[0] == 5
    chart = Chart(STANDARD, (carrier, 0, 0, 0, 0), misses)
    guesses = model_player(STANDARD, arranged=True).guesses
    return chances_given(guesses, GRID, chart.wrecks, find_beliefs(chart))[LIKE_PEOPLE]


def test_placing_a_fleet_inland_does_not_fool_the_expert():
    """These fleets cost 46.2 shots when it took every placed fleet to be like people's."""
    player, rng = model_player(STANDARD, arranged=True), Random(1)
    inland = fleets_where(lambda ship: not ship & EDGE, 20)
    assert np.mean([len(sink(STANDARD, layout, rng, player=player)) for layout in inland]) < 44


def test_the_last_ship_is_sought_where_the_others_were_found():
    def lean_to_a_corner(*firsts):
        wrecks = (GRID.ship(first, length, False) for first, length in zip(firsts, (5, 4, 3, 3), strict=True))
        chart = Chart(STANDARD, (*wrecks, 0))
        beliefs = hedge_beliefs(chart, find_beliefs(chart), model_player(STANDARD, arranged=True).guesses)
        return hit_chances(chart, beliefs)[9] / hit_chances(chart, find_beliefs(chart))[9]

    assert lean_to_a_corner(0, 90, 97, 40) > 1.4 * lean_to_a_corner(32, 43, 53, 64)


def test_a_stranger_starts_at_even_odds():
    assert chance_like_people() == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("inland", "coastal"),
    [
        pytest.param({"misses": EDGE}, {"misses": MIDDLE}, id="misses"),
        pytest.param({"carrier": 1 << 44}, {"carrier": 1 << 0}, id="a hit"),
        pytest.param({"carrier": GRID.ship(42, 5, False)}, {"carrier": GRID.ship(0, 5, False)}, id="a sunk ship"),
    ],
)
def test_every_answer_is_evidence(inland, coastal):
    assert chance_like_people(**inland) < 0.45
    assert chance_like_people(**coastal) > 0.55


def test_the_hedge_is_exact_but_for_collisions():
    rules = make_rules(10, 10, fleet="3,3,2")
    guesses = model_player(rules, arranged=True).guesses
    chart = Chart(rules, (0, 0, 0), mask_of(cells_of(EDGE)[::2]))
    threes, two = beliefs = find_beliefs(chart)
    rows = [guesses.positions[belief.length][:, belief.positions] for belief in (threes, threes, two)]
    every_fleet = np.einsum("g,ga,gb,gc->abc", guesses.chances, *rows)
    every_fleet /= every_fleet.sum()
    threes, two = hedge_beliefs(chart, beliefs, guesses)
    assert threes.weights == pytest.approx(every_fleet.sum(axis=(1, 2)))
    assert two.weights == pytest.approx(every_fleet.sum(axis=(0, 1)))


@pytest.mark.parametrize(("hider", "chance"), [(random_layout, 0.2), (people_layout, 0.8), (edge_layout, 0.8)])
def test_old_fleets_move_the_odds_but_never_settle_them(hider, chance):
    guesses = model_player(STANDARD, fleets(hider, 30), arranged=True).guesses
    assert guesses.chances[LIKE_PEOPLE] == pytest.approx(chance)


def test_a_reused_fleet_moves_the_odds_once():
    past = fleets(random_layout, 1)
    once, often = (model_player(STANDARD, past * times, arranged=True).guesses for times in (1, 10))
    assert often.chances == pytest.approx(once.chances)


def test_a_regular_who_places_their_own_fleet_is_still_punished_for_habits():
    layouts, rng = fleets(edge_layout, 10), Random(1)
    player = model_player(STANDARD, layouts[:5], arranged=True)
    assert np.mean([len(sink(STANDARD, layout, rng, player=player)) for layout in layouts[5:]]) < 30
    assert len(sink(STANDARD, layouts[0], rng, player=model_player(STANDARD, layouts[:1] * 4, arranged=True))) == 17
