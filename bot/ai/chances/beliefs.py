"""Where each ship afloat could still be."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bot.ai.chances.positions import Floats, Indices, flags_of, positions_of, spread
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, Mask

Leanings = Mapping[int, Floats]
"""For each length of ship, how much its owner favours each position. Only the ratios matter."""


class ShipBelief(NamedTuple):
    """Where one wounded ship may lie, or all the unfound ships of one length, since nothing tells those apart."""

    length: int
    ships: int
    hits: Mask
    positions: Indices  # Those that the chart allows, as rows of `positions_of`.
    cells: Indices  # A row for each of them.
    weights: Floats  # The chance of each, for one ship.

    def density(self, size: int) -> Floats:
        """The chance that each cell of the board holds one of these ships."""
        return spread(self.cells, self.weights * self.ships, size)


def find_beliefs(chart: Chart, leanings: Leanings | None = None) -> list[ShipBelief]:
    """The weights treat each ship as if the others afloat were not in its way."""
    rules, grid = chart.rules, chart.rules.grid
    beliefs = []
    for (length, hits), ships in Counter((rules.fleet.lengths[s], chart.hits[s]) for s in chart.afloat).items():
        cells = positions_of(grid, length).cells
        fits = ~flags_of(grid, chart.water | rules.keep_out(chart.struck & ~hits)).take(cells).any(axis=1)
        if hits:
            fits &= flags_of(grid, hits).take(cells).sum(axis=1) == hits.bit_count()
        positions = np.flatnonzero(fits)
        weights = leanings[length][positions] if leanings else np.ones(len(positions))
        beliefs.append(
            ShipBelief(length, ships, hits, positions, cells[positions].astype(np.intp), weights / weights.sum())
        )
    return beliefs


def sure_hits(chart: Chart, beliefs: Sequence[ShipBelief]) -> list[Cell]:
    """The untried cells that every position of some wounded ship covers."""
    sure = []
    for belief in beliefs:
        if belief.hits:
            covered = np.flatnonzero(np.bincount(belief.cells.ravel()) == len(belief.positions))
            sure += [cell for cell in covered.tolist() if chart.untried >> cell & 1]
    return sure


def hit_chances(chart: Chart, beliefs: Sequence[ShipBelief]) -> Floats:
    """For every cell of the board; 0 where nothing can be fired."""
    grid = chart.rules.grid
    chances = sum((belief.density(grid.size) for belief in beliefs), np.zeros(grid.size))
    return np.minimum(chances, 1.0) * flags_of(grid, chart.untried)
