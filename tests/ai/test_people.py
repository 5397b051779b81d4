import pickle
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from benchmarks.strength_play import edge_layout, people_layout
from bot.ai.chances.positions import flags_of
from bot.ai.learning.insights import HabitKind, knowledge_of
from bot.ai.learning.people import counted_chances, people_leanings
from bot.ai.learning.player_model import model_player
from bot.ai.opponents.levels import choose_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, union
from bot.game.board.rules import STANDARD, Opponent, make_rules
from bot.game.placing.placement import draw_layout, random_layout
from tests.ai.test_learning import fleets
from tests.ai.test_levels import AWKWARD

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

GRID = STANDARD.grid
BORDER = np.pad(np.zeros((8, 8), bool), 1, constant_values=True).ravel()


def border_share(chances):
    return np.asarray(chances)[BORDER].sum() / STANDARD.fleet.cells


def sink(rules, layout, rng, **options):
    chart, shots = Chart.blank(rules), []
    while chart.afloat:
        shots += choose_volley(Opponent.EXPERT, chart, 1, rng, **options)
        chart = chart.after((shots[-1],), layout)
    return shots


def fleets_where(allowed, count):
    rng = Random(3)
    choices = {length: list(filter(allowed, GRID.placements(length))) for length in STANDARD.fleet.lengths}
    return [draw_layout(STANDARD, lambda length: rng.choice(choices[length])) for _ in range(count)]


def habits(layouts):
    return {habit.kind: habit for habit in knowledge_of(STANDARD, layouts).habits}


def test_the_counts_travel_with_their_licence():
    assert border_share(counted_chances()) == pytest.approx(0.40, abs=0.005)
    assert "cliambrown" in (files("bot.ai.learning") / "people_data" / "LICENSE").read_text()


def test_synthetic_fleets_cover_the_cells_as_peoples_do():
    chances = np.mean([flags_of(GRID, union(layout)) for layout in fleets(people_layout, 8000)], axis=0)
    assert chances == pytest.approx(counted_chances(), abs=0.017)
    assert border_share(chances) == pytest.approx(0.40, abs=0.006)


def test_only_an_arranged_fleet_is_expected_on_the_edges():
    assert border_share(knowledge_of(STANDARD, ()).chances) == pytest.approx(0.285, abs=0.01)
    assert border_share(knowledge_of(STANDARD, (), arranged=True).chances) == pytest.approx(0.335, abs=0.01)


def test_one_ordinary_game_does_not_undo_what_is_expected_of_people():
    def corner_against_middle(arranged):
        guesses = model_player(STANDARD, fleets(people_layout, 1), arranged=arranged).guesses
        destroyer = guesses.chances @ guesses.positions[2]
        return destroyer[0] / destroyer[44]

    assert corner_against_middle(arranged=True) > 1.5
    assert corner_against_middle(arranged=False) < 1.3


def test_the_expert_looks_along_the_edges_sooner_for_an_arranged_fleet():
    def shots(arranged):
        player, rng = model_player(STANDARD, arranged=arranged), Random(1)
        return np.mean([len(sink(STANDARD, layout, rng, player=player)) for layout in fleets(edge_layout, 15)])

    assert shots(arranged=True) < shots(arranged=False) - 3


@pytest.mark.parametrize("name", AWKWARD)
def test_an_arranged_fleet_is_sunk_on_any_board(name):
    rules, rng = AWKWARD[name], Random(1)
    layout, other = random_layout(rules, rng), random_layout(rules, rng)
    shots = sink(rules, layout, rng, player=model_player(rules, (other,), arranged=True))
    assert len(set(shots)) == len(shots)
    assert sum(knowledge_of(rules, (other, layout, other), arranged=True).chances) <= rules.fleet.cells + 1e-6


def test_a_long_ship_is_not_all_but_certain_to_be_on_the_edge():
    leanings = people_leanings(make_rules(25, 25, fleet="25"))[25]
    assert 1 < leanings.max() / leanings.min() < 10


def test_a_model_plays_the_same_after_its_trip_to_a_worker():
    *past, layout = fleets(edge_layout, 5)
    original = model_player(STANDARD, past)
    player = pickle.loads(pickle.dumps(original))
    assert sink(STANDARD, layout, Random(1), player=player) == sink(STANDARD, layout, Random(1), player=original)
    assert player.nbytes > 8 * 600 > model_player(STANDARD).nbytes


def test_random_fleets_show_no_habit():
    assert not any(habits(fleets(random_layout, 30, seed)) for seed in range(10))


def test_hugging_the_edge_is_a_habit():
    [edge] = habits(fleets(edge_layout, 6)).values()
    assert edge[:4] == (HabitKind.EDGE, 30, 30, pytest.approx(0.2))


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        (HabitKind.DOWN, GRID.is_vertical),
        (HabitKind.ACROSS, lambda ship: not GRID.is_vertical(ship)),
        (HabitKind.INLAND, lambda ship: all(2 <= n <= 7 for cell in cells_of(ship) for n in GRID.position(cell))),
    ],
)
def test_a_direction_or_the_middle_is_a_habit(kind, allowed):
    assert habits(fleets_where(allowed, 10))[kind].times == 50


def test_a_favourite_corner_is_a_habit():
    top_right = fleets_where(lambda ship: all(cell < 50 and cell % 10 > 4 for cell in cells_of(ship)), 20)
    assert habits(top_right)[HabitKind.ZONE].zone == (0, 2)


def test_a_favourite_position_is_a_habit():
    destroyer = GRID.ship(44, 2, False)
    past = fleets_where(lambda ship: ship.bit_count() > 2 or ship == destroyer, 12)
    habit = habits(past)[HabitKind.SAME_POSITION]
    assert habit.ship == destroyer
    assert habit.times == 12
    assert habit.out_of == 12


def test_a_reused_fleet_is_one_habit_and_is_expected_again():
    [layout] = fleets(random_layout, 1)
    knowledge = knowledge_of(STANDARD, (layout,) * 8)
    assert [habit[:3] for habit in knowledge.habits] == [(HabitKind.SAME_FLEET, 8, 8)]
    assert [cell for cell, chance in enumerate(knowledge.chances) if chance > 0.9] == cells_of(union(layout))
    assert sum(knowledge.chances) == pytest.approx(17, abs=0.05)
