from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.grid import Grid, union
from bot.game.board.rules import make_rules
from bot.game.errors import FleetDoesNotFit, IncorrectInput, PlacementGaveUp
from bot.game.placing import packing
from bot.game.placing.layout import check_layout
from bot.game.placing.packing import capacity, pack
from bot.game.placing.placement import random_layout


def all_layouts(rules, placed=()):
    if len(placed) == len(rules.fleet):
        yield placed
        return
    for ship in rules.grid.placements(rules.fleet.lengths[len(placed)]):
        if not ship & rules.keep_out(union(placed)):
            yield from all_layouts(rules, (*placed, ship))


@pytest.mark.parametrize(("rows", "cols"), [(5, 4), (4, 5)])
def test_four_has_1040_layouts_and_placement_draws_them_evenly(rows, cols):
    rules, rng = make_rules(rows, cols, fleet="four"), Random(1)
    layouts = set(all_layouts(rules))
    drawn = Counter(random_layout(rules, rng) for _ in range(10_400))
    assert len(layouts) == 1040
    assert set(drawn) <= layouts
    assert sum((drawn[layout] - 10) ** 2 / 10 for layout in layouts) < 1200  # Chi-squared, 1039 degrees of freedom.


def test_a_third_of_the_cells_is_how_many_three_cell_ships_fit():
    for rows, cols in product(range(3, 26), repeat=2):
        ships = rows * cols // 3
        assert capacity(Grid(rows, cols), 3, spacing=False) == ships
        layout = pack(Grid(rows, cols), [3] * ships, False, Random(1))
        assert union(layout).bit_count() == 3 * ships


@pytest.mark.parametrize(("rows", "cols", "ships"), [(10, 10, 33), (5, 5, 8), (8, 8, 21), (10, 15, 50), (2, 7, 4)])
def test_the_tightest_fleets_are_placed_and_vary(rows, cols, ships):
    rules, rng = make_rules(rows, cols, ships=ships), Random(1)
    layouts = [random_layout(rules, rng) for _ in range(6)]
    for layout in layouts:
        check_layout(rules, layout)
    assert len({frozenset(layout) for layout in layouts}) >= (6 if ships > 30 else 2)


@given(st.integers(1, 5), st.integers(1, 5), st.lists(st.integers(1, 5), min_size=1, max_size=5), st.booleans())
def test_packing_succeeds_exactly_when_a_layout_exists(rows, cols, lengths, spacing):
    rules = make_rules(rows, cols, fleet=",".join(map(str, sorted(lengths, reverse=True))), spacing=spacing)
    layout = pack(rules.grid, rules.fleet.lengths, spacing, Random(1))
    assert (layout is not None) == any(all_layouts(rules))
    if layout:
        check_layout(rules, layout)


@given(
    st.integers(7, 25),
    st.integers(7, 25),
    st.sampled_from(["classic", "four", "russian"]),
    st.booleans(),
    st.integers(),
)
def test_placement_is_always_legal(rows, cols, fleet, spacing, seed):
    rules = make_rules(rows, cols, fleet=fleet, spacing=spacing)
    layout = random_layout(rules, Random(seed))
    check_layout(rules, layout)
    assert union(layout).bit_count() == rules.fleet.cells


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        (make_rules(10, 10, ships=34), "At most 33 ships of 3 cells"),
        (make_rules(10, 10, ships=13, spacing=True), "At most 12 ships"),
        (make_rules(4, 4), "needs at least 5 rows or columns. The whole fleet would fit on 4×5"),
        (make_rules(2, 5), "The fleet `5,4` would fit"),
    ],
)
def test_a_refusal_says_what_would_fit(rules, advice):
    with pytest.raises(FleetDoesNotFit, match=advice):
        random_layout(rules, Random(1))


def test_a_search_that_runs_out_of_steps_admits_it(monkeypatch):
    monkeypatch.setattr(packing, "SEARCH_STEPS", (3,))
    with pytest.raises(PlacementGaveUp, match="may exist"):
        pack(Grid(6, 6), [5, 5, 4, 4, 4, 3, 3, 3, 3, 2], False, Random(1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ships": 3, "fleet": "four"}, "not both"),
        ({"ships": 10**12}, "1 to 50 ships"),
        ({"rows": 26}, "1 to 25 rows"),
        ({"fleet": "armada"}, "classic, four, russian"),
        ({"fleet": "3,0"}, "1 to 25 cells"),
        ({"fleet": "2.5"}, "ship lengths"),
        ({"fleet": "1," * 51}, "1 to 50 ships"),
        ({"origin": 2}, "1 or 0"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(IncorrectInput, match=cause):
        make_rules(**options)


def test_fleets_are_read_as_forgivingly_as_cells():
    assert make_rules(fleet=" [４, 3 3;2] ").fleet.lengths == (4, 3, 3, 2)
    assert make_rules(fleet="Russian").spacing
    assert make_rules(ships=2).fleet.names == ("Ship 1", "Ship 2")
