"""What the expert thinks a shot is worth.

The likeliest cell is not the best one. A game lasts until the last ship is found, which is usually the smallest, so a
shot is worth most when it is part of a short search for that ship and crosses the berths of the others on the way.
"""

from collections.abc import Sequence

import numpy as np

from bot.ai.beliefs import ShipBelief
from bot.ai.berths import Floats, berths_of, flags_of
from bot.ai.sweeps import auction, on_short_diagonals
from bot.game.chart import Chart
from bot.game.grid import Grid

SEEKING_TWO_CELLS, SEEKING_LONGER, FINISHING = range(3)

# Fitted by policy gradient on standard games. There is a row for each clue and a column for each situation above.
# A weight slides from the first of its pair to the second as the smallest unfound ship runs out of berths.
WEIGHTS = np.array(
    [
        [(41, 63), (129, 171), (141, 43)],  # The density of the smallest unfound ship
        [(99, -21), (95, 43), (133, 87)],  # ... on its shortest diagonals
        [(289, 261), (58, 50), (144, 104)],  # ... after a short auction
        [(-11, 70), (144, 107), (188, 141)],  # ... after a long auction
        [(84, 51), (75, 144), (57, 152)],  # The density of every longer unfound ship
        [(116, 122), (85, 129), (109, -46)],  # The second smallest, on its shortest diagonals
        [(54, 192), (16, 50), (-42, 60)],  # ... auctioned to the cells that the smallest favours
        [(0, 0), (0, 0), (20, 48)],  # The chance of hitting a wounded ship
        [(0, 0), (0, 0), (816, 646)],  # ... times the density of the smallest unfound ship
    ]
)
WORTH_A_TRY = 0.01
CERTAIN = 0.999
FIRST = 10_000  # More than any weighted sum of clues.
WOUND_IN_A_SALVO = 200


def score_shots(chart: Chart, suspects: Sequence[ShipBelief]) -> Floats:
    """For one shot at a time. A wounded ship is finished first, by the shots that also say most about the others."""
    wounds = _wounds(chart, suspects)
    if wounds.max() > CERTAIN or all(belief.hits for belief in suspects):
        return wounds
    return _weigh_clues(chart.rules.grid, suspects, wounds) + FIRST * (wounds > WORTH_A_TRY)


def score_salvo(chart: Chart, suspects: Sequence[ShipBelief]) -> Floats:
    """A salvo hears no answers until it ends, so it hunts rather than try every way that a wounded ship may lie."""
    wounds = _wounds(chart, suspects)
    if all(belief.hits for belief in suspects):
        return wounds
    hunting = _weigh_clues(chart.rules.grid, suspects, np.zeros_like(wounds))
    return hunting + WOUND_IN_A_SALVO * wounds


def _wounds(chart: Chart, beliefs: Sequence[ShipBelief]) -> Floats:
    grid = chart.rules.grid
    chances = sum((belief.density(grid.size) for belief in beliefs if belief.hits), np.zeros(grid.size))
    return chances * flags_of(grid, chart.untried)


def _weigh_clues(grid: Grid, beliefs: Sequence[ShipBelief], wounds: Floats) -> Floats:
    smallest, *longer = sorted((belief for belief in beliefs if not belief.hits), key=lambda ship: ship.length)
    density = smallest.density(grid.size)
    on_diagonals = density * on_short_diagonals(grid, smallest.length, density, tolerance=1)
    short_auction = auction(smallest, density, rounds=3)
    long_auction = auction(smallest, short_auction, rounds=5)
    of_longer = _clues_of_longer(grid, longer, long_auction + density / 5)
    clues = np.array([density, on_diagonals, short_auction, long_auction, *of_longer, wounds, wounds * density])

    situation = FINISHING if wounds.any() else SEEKING_TWO_CELLS if smallest.length == 2 else SEEKING_LONGER
    unsearched = len(smallest.berths) / len(berths_of(grid, smallest.length).cells)
    weights = WEIGHTS[:, situation, :1] * unsearched + WEIGHTS[:, situation, 1:] * (1 - unsearched)
    scores: Floats = (weights * clues).sum(axis=0)
    return scores


def _clues_of_longer(grid: Grid, longer: Sequence[ShipBelief], favoured: Floats) -> list[Floats]:
    if not longer:
        return [np.zeros(grid.size)] * 3
    density = longer[0].density(grid.size)
    return [
        sum((belief.density(grid.size) for belief in longer[1:]), density),
        density * on_short_diagonals(grid, longer[0].length, density, tolerance=2),
        auction(longer[0], favoured, rounds=3),
    ]
