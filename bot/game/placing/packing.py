"""Finds one layout for a crowded board, or shows that there is none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from bot.game.board.grid import Cell, Grid, Mask, first_cell
from bot.game.board.rules import Layout
from bot.game.errors import PlacementGaveUp
from bot.i18n.messages import Message

SEARCH_STEPS = (4_000,) * 20 + (60_000,)  # Many short tries escape a bad opening; the long one can finish a proof.
_CHANCE_OF_A_RANDOM_ORDER = 0.3

Position = tuple[int, int, int, bool]  # Row, column, length, vertical.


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
    for piece in {1, *lengths}:
        pieces = sum(length // piece for length in lengths)
        if pieces > capacity(grid, piece, spacing=False):
            return True
    return False


def pack(grid: Grid, lengths: Sequence[int], spacing: bool, rng: Random) -> Layout | None:
    """A layout, or None if there is none. Raises PlacementGaveUp if the search ends undecided."""
    if cannot_fit(grid, lengths, spacing):
        return None
    positions = _spaced(grid, lengths, rng) if spacing else _touching(grid, lengths, rng)
    if positions is None:
        return None
    ships = [grid.ship(grid.cell(row, col), length, vertical) for row, col, length, vertical in positions]
    return in_fleet_order(reversed(ships), lengths)


def in_fleet_order(ships: Iterable[Mask], lengths: Sequence[int]) -> Layout:
    """Gives each place in the fleet the next ship of its length."""
    by_length: dict[int, list[Mask]] = {length: [] for length in lengths}
    for ship in ships:
        by_length[ship.bit_count()].append(ship)
    return tuple(by_length[length].pop(0) for length in lengths)


def _touching(grid: Grid, lengths: Sequence[int], rng: Random) -> list[Position] | None:
    bars = _bars(grid, max(lengths))
    if len(bars) < len(lengths):
        all_equal = len(set(lengths)) == 1  # Then no packing beats the bars.
        return None if all_equal else _search(grid, lengths, margin=0, rng=rng)
    chosen = zip(rng.sample(bars, len(lengths)), lengths, strict=True)
    return [(row, col, length, vertical) for (row, col, _, vertical), length in chosen]


def _spaced(grid: Grid, lengths: Sequence[int], rng: Random) -> list[Position] | None:
    if not all(length % 2 for length in lengths):
        return _search(grid, lengths, margin=1, rng=rng)
    # With its margin, a ship of odd length is a whole number of 2×2 blocks, and blocks may touch.
    blocks = _touching(_halved(grid), [(length + 1) // 2 for length in lengths], rng)
    if blocks is None:
        return None
    return [(2 * row, 2 * col, 2 * length - 1, vertical) for row, col, length, vertical in blocks]


def _halved(grid: Grid) -> Grid:
    return Grid((grid.rows + 1) // 2, (grid.cols + 1) // 2)


def _bars(grid: Grid, length: int) -> list[Position]:
    """The densest packing of equal ships: strips, and a pinwheel in one corner where that wastes less."""

    def across(rows: range, left: int, right: int) -> list[Position]:
        return [(row, col, length, False) for row in rows for col in range(left, right - length + 1, length)]

    def down(cols: range, top: int, bottom: int) -> list[Position]:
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


def _search(grid: Grid, lengths: Sequence[int], margin: int, rng: Random) -> list[Position] | None:
    for attempt, steps in enumerate(SEARCH_STEPS):
        # Filling along the short side keeps the frontier, and so the number of distinct positions, small.
        transposed = grid.cols > grid.rows
        if attempt % 4 == 1:  # Yet some fleets only fall into place along the long side.
            transposed = not transposed
        shuffler = rng if attempt > 1 else None  # The first try each way round takes the longest ships first.
        board = Grid(grid.cols, grid.rows) if transposed else grid
        try:
            positions = _Filler(board, lengths, margin, steps, shuffler).run()
        except _OutOfSteps:
            continue
        if positions and transposed:
            return [(col, row, length, not vertical) for row, col, length, vertical in positions]
        return positions
    raise PlacementGaveUp(
        Message(
            "I gave up searching for a way to fit that fleet on {board}. One may exist, but it is very tight: "
            "try a larger board or one ship fewer.",
            board=grid,
        )
    )


class _Filler:
    """Backtracking: the first free cell either starts a ship or stays empty. A margin pads ships right and below."""

    def __init__(self, grid: Grid, lengths: Sequence[int], margin: int, steps: int, rng: Random | None) -> None:
        self._grid = Grid(grid.rows + margin, grid.cols + margin)
        self._left = Counter(sorted(lengths, reverse=True))
        self._margin, self._steps, self._rng = margin, steps, rng
        self._dead_ends: set[tuple[int, ...]] = set()

    def run(self) -> list[Position] | None:
        needed = sum((length + self._margin) * (1 + self._margin) for length in self._left.elements())
        return self._fill(self._grid.everything, needed)

    def _fill(self, free: Mask, needed: int) -> list[Position] | None:
        if not needed:
            return []
        while free.bit_count() >= needed:
            position = (free, *self._left.values())
            if position in self._dead_ends:
                break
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
            free &= ~(1 << start)
        return None

    def _choices(self, start: Cell, free: Mask) -> Iterator[tuple[int, bool, Mask]]:
        """The length, direction and footprint of each ship that can start here."""
        options = []
        for length, left in self._left.items():
            if left:
                options.append((length, False))
            if left and length > 1:  # A single cell is the same either way round.
                options.append((length, True))
        if self._rng and self._rng.random() < _CHANCE_OF_A_RANDOM_ORDER:
            self._rng.shuffle(options)
        for length, vertical in options:
            cells = self._footprint(start, length, vertical)
            if cells and not cells & ~free:
                yield length, vertical, cells

    def _footprint(self, start: Cell, length: int, vertical: bool) -> Mask:
        """A ship with its margin, or 0 if either would leave the board."""
        grid = self._grid
        line = grid.ship(start, length + self._margin, vertical)
        if not self._margin:
            return line
        has_room_alongside = grid.ship(start, 2, not vertical) != 0
        if not has_room_alongside:
            return 0
        step_sideways = 1 if vertical else grid.cols
        return line | line << step_sideways
