"""Estimates how ships push each other aside, by belief propagation, in bounded time.

Each ship claims a rectangle, and no two claims may overlap. Two rectangles that do overlap share exactly one more
cell and corner than they share edges. So every cell, inner edge and inner corner is a *site* that holds at most one
ship, and counting the edges negatively charges for each collision once, however long it is.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.ai.chances.beliefs import ShipBelief
from bot.ai.chances.positions import Floats, positions_of, totals
from bot.game.board.grid import Grid
from bot.game.board.rules import Rules

MOST_SITE_VISITS = 1_500_000
FEWEST_ROUNDS = 3
SETTLED = 1e-3
NEARLY_ONE = 1 - 1e-9
LARGEST_ODDS = 1e12
STEP = 0.6  # Whole steps oscillate on a crowded board.


def propagate_beliefs(rules: Rules, beliefs: Sequence[ShipBelief], rounds: int) -> list[ShipBelief]:
    """The same beliefs, with weights that allow for each other, after at most `rounds` rounds of messages."""
    if sum(belief.ships for belief in beliefs) < 2:
        return list(beliefs)
    signs = _site_signs(rules.grid, rules.spacing)
    claims = [_sites(rules.grid, belief.length, rules.spacing)[belief.positions] for belief in beliefs]
    counts = np.array([len(claim) for claim in claims])
    widths = np.array([claim.shape[1] for claim in claims]).repeat(counts)
    sites = np.concatenate([claim.ravel().astype(np.intp) + n * len(signs) for n, claim in enumerate(claims)])
    first_positions, first_sites = counts.cumsum() - counts, widths.cumsum() - widths
    ships = np.array([[belief.ships] for belief in beliefs], np.float64)

    weights = alone = np.concatenate([belief.weights for belief in beliefs])
    rivalry = np.ones((len(beliefs), len(signs)))  # One plus the odds that some other ship wants the site.
    affordable = max(FEWEST_ROUNDS, MOST_SITE_VISITS // (len(sites) + rivalry.size))
    for _ in range(min(rounds, affordable)):
        held = np.minimum(totals(sites, weights.repeat(widths), rivalry.size), NEARLY_ONE).reshape(rivalry.shape)
        odds = np.minimum(held / (1 - held) * rivalry, LARGEST_ODDS)
        rivalry = 1 + ((odds * ships).sum(axis=0) - odds)
        cost = np.add.reduceat((np.log(rivalry) * signs).take(sites), first_sites)
        fresh = alone * np.exp(np.minimum.reduceat(cost, first_positions).repeat(counts) - cost)
        change = fresh / np.add.reduceat(fresh, first_positions).repeat(counts) - weights
        weights = weights + STEP * change
        if abs(change).sum() < SETTLED:
            break
    return [
        belief._replace(weights=weights[first : first + len(belief.positions)])
        for belief, first in zip(beliefs, first_positions, strict=True)
    ]


def _site_shape(grid: Grid, spacing: bool) -> tuple[int, int]:
    """Where ships may not touch, each also claims the cells to its right and below, on a board one cell larger."""
    return 2 * (grid.rows + spacing) - 1, 2 * (grid.cols + spacing) - 1


@lru_cache(maxsize=16)
def _site_signs(grid: Grid, spacing: bool) -> Floats:
    height, width = _site_shape(grid, spacing)
    return np.where(np.arange(height * width) % 2, -1.0, 1.0)


@lru_cache(maxsize=32)
def _sites(grid: Grid, length: int, spacing: bool) -> NDArray[np.int16]:
    """A row for each position."""
    positions, width = positions_of(grid, length), _site_shape(grid, spacing)[1]
    along, across = np.indices((2 * (length + spacing) - 1, 1 + 2 * spacing)).reshape(2, -1)
    offsets = np.where((positions.top == positions.bottom)[:, None], across * width + along, along * width + across)
    sites: NDArray[np.int16] = (2 * (positions.top * width + positions.left)[:, None] + offsets).astype(np.int16)
    return sites
