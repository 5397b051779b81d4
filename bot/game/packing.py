"""Finds one layout for a crowded board, or shows that there is none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bot.game.errors import PlacementGaveUp
from bot.game.grid import Grid, first_cell
from bot.game.rules import Layout

SEARCH_STEPS = (4_000,) * 20 + (60_000,)  # Many short tries escape a bad opening; the long one can finish a proof.

Berth = tuple[int, int, int, bool]  # Row, column, length, vertical.


def capacity(grid: Grid, length: int, spacing: bool) -> int:
    """The most ships of one length that fit. With spacing and an even length, only an upper bound."""
    if length > max(grid.rows, grid.cols):
        return 0
    if not spacing:
        return len(_bars(grid, length))
    if length % 2:
        return len(_bars(_halved(grid), (length + 1) // 2))
    return (grid.rows + 1) * (grid.cols + 1) // (2 * (length + 1))


def cannot_fit(grid: Grid, lengths: Sequence[int], spacing: bool) -> bool:
    """True when counting alone rules the fleet out."""
    if max(lengths) > max(grid.rows, grid.cols):
        return True
    if spacing:
        too_large = sum(2 * (length + 1) for length in lengths) > (grid.rows + 1) * (grid.cols + 1)
        return too_large or cannot_fit(_halved(grid), [(length + 1) // 2 for length in lengths], False)
    # A longer ship can be cut into shorter ones, so it uses up their capacity too.
    return any(sum(length // piece for length in lengths) > capacity(grid, piece, False) for piece in {1, *lengths})


def pack(grid: Grid, lengths: Sequence[int], spacing: bool, rng: Random) -> Layout | None:
    """A layout, or None if there is none. Raises PlacementGaveUp if the search ends undecided."""
    if cannot_fit(grid, lengths, spacing):
        return None
    berths = _spaced(grid, lengths, rng) if spacing else _touching(grid, lengths, rng)
    if berths is None:
        return None
    spare: dict[int, list[int]] = {length: [] for length in lengths}
    for row, col, length, vertical in berths:
        spare[length].append(grid.ship(grid.cell(row, col), length, vertical))
    return tuple(spare[length].pop() for length in lengths)


def _touching(grid: Grid, lengths: Sequence[int], rng: Random) -> list[Berth] | None:
    bars = _bars(grid, max(lengths))
    if len(bars) < len(lengths):
        return None if len(set(lengths)) == 1 else _search(grid, lengths, 0, rng)
    chosen = zip(rng.sample(bars, len(lengths)), lengths, strict=True)
    return [(row, col, length, vertical) for (row, col, _, vertical), length in chosen]


def _spaced(grid: Grid, lengths: Sequence[int], rng: Random) -> list[Berth] | None:
    if not all(length % 2 for length in lengths):
        return _search(grid, lengths, 1, rng)
    # With its margin, a ship of odd length is a whole number of 2×2 blocks, and blocks may touch.
    blocks = _touching(_halved(grid), [(length + 1) // 2 for length in lengths], rng)
    return blocks and [(2 * row, 2 * col, 2 * length - 1, vertical) for row, col, length, vertical in blocks]


def _halved(grid: Grid) -> Grid:
    return Grid((grid.rows + 1) // 2, (grid.cols + 1) // 2)


def _bars(grid: Grid, length: int) -> list[Berth]:
    """The densest packing of equal ships: strips, and a pinwheel in one corner where that wastes less."""

    def across(rows: range, left: int, right: int) -> list[Berth]:
        return [(row, col, length, False) for row in rows for col in range(left, right - length + 1, length)]

    def down(cols: range, top: int, bottom: int) -> list[Berth]:
        return [(row, col, length, True) for col in cols for row in range(top, bottom - length + 1, length)]

    odd_rows, odd_cols = grid.rows % length, grid.cols % length
    if min(grid.rows, grid.cols) < length or odd_rows + odd_cols <= length:
        return across(range(grid.rows), 0, grid.cols) + down(range(grid.cols - odd_cols, grid.cols), 0, grid.rows)
    height, width = length + odd_rows, length + odd_cols
    return [
        *across(range(odd_rows), 0, length),
        *down(range(length, width), 0, length),
        *across(range(length, height), odd_cols, width),
        *down(range(odd_cols), odd_rows, height),
        *across(range(height), width, grid.cols),
        *down(range(grid.cols), height, grid.rows),
    ]


class _OutOfSteps(Exception):
    pass


def _search(grid: Grid, lengths: Sequence[int], margin: int, rng: Random) -> list[Berth] | None:
    for attempt, steps in enumerate(SEARCH_STEPS):
        # Filling along the short side keeps the frontier, and so the number of distinct positions, small.
        transposed = (grid.cols > grid.rows) ^ (attempt % 4 == 1)
        board = Grid(grid.cols, grid.rows) if transposed else grid
        try:
            berths = _Filler(board, lengths, margin, steps, rng if attempt > 1 else None).run()
        except _OutOfSteps:
            continue
        if berths and transposed:
            return [(col, row, length, not vertical) for row, col, length, vertical in berths]
        return berths
    raise PlacementGaveUp(
        f"I gave up searching for a way to fit that fleet on {grid}. One may exist, but it is very tight: "
        "try a larger board or one ship fewer."
    )


class _Filler:
    """Backtracking: the first free cell either starts a ship or stays empty. A margin pads ships right and below."""

    def __init__(self, grid: Grid, lengths: Sequence[int], margin: int, steps: int, rng: Random | None) -> None:
        self._grid = Grid(grid.rows + margin, grid.cols + margin)
        self._left = Counter(sorted(lengths, reverse=True))
        self._margin, self._steps, self._rng = margin, steps, rng
        self._dead_ends: set[tuple[int, ...]] = set()

    def run(self) -> list[Berth] | None:
        needed = sum((length + self._margin) * (1 + self._margin) for length in self._left.elements())
        return self._fill(self._grid.everything, needed)

    def _fill(self, free: int, needed: int) -> list[Berth] | None:
        if not needed:
            return []
        while free.bit_count() >= needed and (position := (free, *self._left.values())) not in self._dead_ends:
            self._dead_ends.add(position)
            self._steps -= 1
            if self._steps < 0:
                raise _OutOfSteps
            start = first_cell(free)
            for length, vertical, cells in self._choices(start, free):
                self._left[length] -= 1
                rest = self._fill(free & ~cells, needed - cells.bit_count())
                self._left[length] += 1
                if rest is not None:
                    return [(*self._grid.position(start), length, vertical), *rest]
            free &= free - 1
        return None

    def _choices(self, start: int, free: int) -> Iterator[tuple[int, bool, int]]:
        grid, margin, rng = self._grid, self._margin, self._rng
        options = [(length, down) for length, left in self._left.items() if left for down in (False, True)[:length]]
        if rng and rng.random() < 0.3:
            rng.shuffle(options)
        for length, vertical in options:
            cells = grid.ship(start, length + margin, vertical)
            if margin and cells:
                has_room = grid.ship(start, 2, not vertical)
                cells = has_room and cells | cells << (1 if vertical else grid.cols)
            if cells and not cells & ~free:
                yield length, vertical, cells
