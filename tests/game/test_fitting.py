from random import Random

import pytest

from bot.game.board.grid import Grid
from bot.game.board.rules import make_rules
from bot.game.placing.fitting import fleet_that_fits
from bot.game.placing.layout import check_layout
from bot.game.placing.placement import random_layout


@pytest.mark.parametrize("spacing", [False, True])
def test_the_fleet_offered_for_a_small_board_can_be_placed(spacing):
    for rows in range(1, 8):
        for cols in (*range(1, 8), 25):
            fleet = fleet_that_fits(Grid(rows, cols), spacing)
            rules = make_rules(rows, cols, fleet=fleet.spec, spacing=spacing)
            check_layout(rules, random_layout(rules, Random(1)))


@pytest.mark.parametrize(
    ("rows", "cols", "spacing", "spec"),
    [
        (10, 10, False, "classic"),
        (6, 6, False, "four"),
        (4, 4, False, "3,2,2"),
        (4, 4, True, "3,2"),
        (3, 3, False, "2,2"),
        (1, 1, False, "1"),
    ],
)
def test_the_fleet_offered_is_the_largest_that_leaves_room_to_miss(rows, cols, spacing, spec):
    assert fleet_that_fits(Grid(rows, cols), spacing).spec == spec
