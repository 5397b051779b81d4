"""The board as arrays. A position is one place where a ship could lie."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.board.grid import Grid, Mask, first_cell

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Positions(NamedTuple):
    """Every position for one length of ship, in the order of `Grid.placements`."""

    cells: NDArray[np.int16]  # A row for each position.
    top: NDArray[np.int16]
    left: NDArray[np.int16]
    bottom: NDArray[np.int16]
    right: NDArray[np.int16]


@lru_cache(maxsize=64)
def positions_of(grid: Grid, length: int) -> Positions:
    ships = grid.placements(length)
    starts = np.array([first_cell(ship) for ship in ships])
    steps = np.array([grid.cols if grid.is_vertical(ship) else 1 for ship in ships])
    cells = (starts[:, None] + steps[:, None] * np.arange(length)).astype(np.int16)
    return Positions(cells, *np.divmod(cells[:, 0], grid.cols), *np.divmod(cells[:, -1], grid.cols))


def position_of(grid: Grid, ship: Mask) -> int:
    """The row of `positions_of` for a ship's mask: the horizontal ones come first, and each kind in reading order."""
    (row, col), length = grid.position(first_cell(ship)), ship.bit_count()
    in_a_row = max(0, grid.cols - length + 1)
    return grid.rows * in_a_row + grid.cell(row, col) if grid.is_vertical(ship) else row * in_a_row + col


def flags_of(grid: Grid, mask: Mask) -> Flags:
    packed = np.frombuffer(mask.to_bytes(grid.size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=grid.size, bitorder="little").view(np.bool_)


def totals(bins: Indices, weights: Floats, size: int) -> Floats:
    """The sum of the weights that fall in each bin."""
    return np.bincount(bins, weights, size).astype(np.float64, copy=False)


def spread(cells: Indices, weights: Floats, size: int) -> Floats:
    """For each cell of the board, the total weight of the positions that cover it."""
    return totals(cells.ravel(), weights.repeat(cells.shape[1]), size)
