"""Board geometry. A cell is `row * cols + col`, counted from 0; a set of cells is a bit mask."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import TypeAlias

Cell: TypeAlias = int
Mask: TypeAlias = int  # A set of cells, such as one ship's: bit `cell` is set for each.
ShipNumber: TypeAlias = int  # A ship's position in its fleet, from 0.

_FEW_CELLS = 30
_DIGITS_AS_FLAGS = bytes.maketrans(b"01", bytes([False, True]))


def cells_of(mask: Mask) -> list[Cell]:
    if mask.bit_count() > _FEW_CELLS:  # Reading every digit is then quicker than picking out each cell.
        return list(compress(count(), f"{mask:b}".encode()[::-1].translate(_DIGITS_AS_FLAGS)))
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return cells


def mask_of(cells: Iterable[Cell]) -> Mask:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def union(masks: Iterable[Mask]) -> Mask:
    total = 0
    for mask in masks:
        total |= mask
    return total


def first_cell(mask: Mask) -> Cell:
    return (mask & -mask).bit_length() - 1


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int

    def __str__(self) -> str:
        return f"{self.rows}×{self.cols}"

    @cached_property
    def size(self) -> int:
        return self.rows * self.cols

    @cached_property
    def everything(self) -> Mask:
        return (1 << self.size) - 1

    @cached_property
    def _first_column(self) -> Mask:
        return mask_of(range(0, self.size, self.cols))

    def cell(self, row: int, col: int) -> Cell:
        return row * self.cols + col

    def position(self, cell: Cell) -> tuple[int, int]:
        return divmod(cell, self.cols)

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def row_mask(self, row: int) -> Mask:
        return ((1 << self.cols) - 1) << row * self.cols

    def ship(self, start: Cell, length: int, vertical: bool) -> Mask:
        """The cells of a ship whose top or left cell is `start`, or 0 if it would leave the board."""
        row, col = self.position(start)
        if vertical:
            column = self._first_column & ((1 << length * self.cols) - 1)
            return column << start if row + length <= self.rows else 0
        return ((1 << length) - 1) << start if col + length <= self.cols else 0

    def is_vertical(self, ship: Mask) -> bool:
        return bool(ship & ship >> self.cols)

    def placements(self, length: int) -> tuple[Mask, ...]:
        """Every way to lay one ship on the empty board."""
        return _placements(self, length)

    def placements_within(self, length: int, free: Mask) -> list[Mask]:
        across = down = free  # The cells from which `length` cells in a line are free.
        for step in range(1, length):
            across &= free >> step
            down &= free >> step * self.cols
        ships = [self.ship(start, length, False) for start in cells_of(across)]
        if length > 1:
            ships += [self.ship(start, length, True) for start in cells_of(down)]
        return [ship for ship in ships if ship]

    def beside(self, mask: Mask) -> Mask:
        """The cells directly left or right of any in `mask`."""
        left = (mask & ~self._first_column) >> 1
        right = (mask << 1) & ~self._first_column  # What leaves the last column must not enter the next row.
        return (left | right) & self.everything

    def above_or_below(self, mask: Mask) -> Mask:
        return (mask >> self.cols | mask << self.cols) & self.everything

    def with_surroundings(self, mask: Mask) -> Mask:
        """`mask` and every cell that touches it, corners included."""
        wide = mask | self.beside(mask)
        return wide | self.above_or_below(wide)


@lru_cache(maxsize=64)
def _placements(grid: Grid, length: int) -> tuple[Mask, ...]:
    return tuple(grid.placements_within(length, grid.everything))
