"""What the expert thinks a shot is worth.

The likeliest cell is not the best one. A game lasts until the last ship is found, which is usually the smallest, so a
shot is worth most when it is part of a short search for that ship and crosses the positions of the others on the way.
"""

from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from bot.ai.chances.beliefs import ShipBelief
from bot.ai.chances.positions import Floats, flags_of, positions_of
from bot.ai.opponents.sweeps import auction, on_short_diagonals
from bot.game.board.chart import Chart
from bot.game.board.grid import Grid

SITUATIONS = ("seeking two cells", "seeking longer", "finishing")
SEEKING_TWO_CELLS, SEEKING_LONGER, FINISHING = range(len(SITUATIONS))
CLUES = (
    "density",  # Of the smallest unfound ship, as are the next three.
    "on its shortest diagonals",
    "after a short auction",
    "after a long auction",
    "density of longer ships",
    "second smallest on its shortest diagonals",
    "second smallest after an auction",  # Which starts from the cells that the smallest favours.
    "wound",  # The chance of hitting a wounded ship.
    "wound times density",
)


def parse_weights(csv: str) -> Floats:
    """A pair for each clue and situation, from below a line of comment and a line of headings."""
    rows = [row.split(",")[1:] for row in csv.splitlines()[2:]]
    return np.array(rows, np.float64).reshape(len(CLUES), len(SITUATIONS), 2)


# Written by `python -m benchmarks.fitting`.
# A weight slides from the first of its pair to the second as the smallest unfound ship runs out of positions.
WEIGHTS = parse_weights((files("bot.ai.opponents") / "weights.csv").read_text(encoding="ascii"))
WORTH_A_TRY = 0.01
CERTAIN = 0.999
FIRST = 10_000  # More than any weighted sum of clues.
WOUND_IN_A_SALVO = 200


def score_shots(chart: Chart, beliefs: Sequence[ShipBelief]) -> Floats:
    """For one shot at a time. A wounded ship is finished first, by the shots that also say most about the others."""
    wounds = _wounds(chart, beliefs)
    if wounds.max() > CERTAIN or all(belief.hits for belief in beliefs):
        return wounds
    return _weigh_clues(chart.rules.grid, beliefs, wounds) + FIRST * (wounds > WORTH_A_TRY)


def score_salvo(chart: Chart, beliefs: Sequence[ShipBelief]) -> Floats:
    """A salvo hears no answers until it ends, so it hunts rather than try every way that a wounded ship may lie."""
    wounds = _wounds(chart, beliefs)
    if all(belief.hits for belief in beliefs):
        return wounds
    hunting = _weigh_clues(chart.rules.grid, beliefs, np.zeros_like(wounds))
    return hunting + WOUND_IN_A_SALVO * wounds


def _wounds(chart: Chart, beliefs: Sequence[ShipBelief]) -> Floats:
    grid = chart.rules.grid
    chances = sum((belief.density(grid.size) for belief in beliefs if belief.hits), np.zeros(grid.size))
    return chances * flags_of(grid, chart.untried)


def find_clues(grid: Grid, beliefs: Sequence[ShipBelief], wounds: Floats) -> Floats:
    """A row for each of CLUES, and a column for each cell."""
    smallest, *longer = _unfound(beliefs)
    density = smallest.density(grid.size)
    on_diagonals = density * on_short_diagonals(grid, smallest.length, density, tolerance=1)
    short_auction = auction(smallest, density, rounds=3)
    long_auction = auction(smallest, short_auction, rounds=5)
    of_longer = _clues_of_longer(grid, longer, long_auction + density / 5)
    return np.array([density, on_diagonals, short_auction, long_auction, *of_longer, wounds, wounds * density])


def _unfound(beliefs: Sequence[ShipBelief]) -> list[ShipBelief]:
    return sorted((belief for belief in beliefs if not belief.hits), key=lambda belief: belief.length)


def _weigh_clues(grid: Grid, beliefs: Sequence[ShipBelief], wounds: Floats) -> Floats:
    smallest = _unfound(beliefs)[0]
    situation = FINISHING if wounds.any() else SEEKING_TWO_CELLS if smallest.length == 2 else SEEKING_LONGER
    unsearched = len(smallest.positions) / len(positions_of(grid, smallest.length).cells)
    weights = WEIGHTS[:, situation, :1] * unsearched + WEIGHTS[:, situation, 1:] * (1 - unsearched)
    scores: Floats = (weights * find_clues(grid, beliefs, wounds)).sum(axis=0)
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
