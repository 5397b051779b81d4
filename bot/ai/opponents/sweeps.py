"""Finds cells that belong to an economical search: few shots that between them cross every position of a ship."""

from functools import lru_cache

import numpy as np

from bot.ai.chances.beliefs import ShipBelief
from bot.ai.chances.positions import Floats, Indices, totals
from bot.game.board.grid import Grid

TRACE = 1e-5


def auction(suspect: ShipBelief, bids: Floats, rounds: int) -> Floats:
    """Each position shares its chance among its cells, mostly to those that won most in the round before.

    A position need only be crossed once, so a cell's density overstates its worth when its neighbours will be fired at
    anyway. Round by round the chance gathers on a sparse set of cells that still crosses every position.
    """
    cells = np.ascontiguousarray(suspect.cells.T)
    stakes = suspect.weights * suspect.ships
    for _ in range(rounds):
        offers = ((bids / bids.max()) ** 2 + 1e-9)[cells]
        offers *= stakes / offers.sum(axis=0)
        bids = totals(cells.ravel(), offers.ravel(), len(bids))
    return bids


def on_short_diagonals(grid: Grid, length: int, density: Floats, tolerance: float) -> Floats:
    """From 0 to 1, how far each cell belongs to the patterns of diagonals that have the fewest cells left to try.

    A ship lies on exactly one cell of any pattern of diagonals that are its length apart.
    """
    patterns = diagonal_patterns(grid, length)
    left = totals(patterns.ravel(), np.concatenate([density > TRACE] * 2).astype(np.float64), 2 * length)
    favour = np.exp((left.min() - left) / tolerance)
    belonging: Floats = favour[patterns].sum(axis=0) / favour.sum()
    return belonging


@lru_cache(maxsize=32)
def diagonal_patterns(grid: Grid, length: int) -> Indices:
    """The rising and the falling pattern that each cell is on."""
    row, col = np.divmod(np.arange(grid.size), grid.cols)
    return np.stack([(row + col) % length, length + (row - col) % length])
