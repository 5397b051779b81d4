"""The levels that need no arithmetic."""

from functools import lru_cache
from random import Random

from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, Grid, Mask, ShipNumber, cells_of, mask_of, union


def easy_volley(chart: Chart, size: int, rng: Random) -> tuple[Cell, ...]:
    return tuple(rng.sample(cells_of(chart.untried), size))


def normal_volley(chart: Chart, size: int, rng: Random) -> tuple[Cell, ...]:
    """Finishes what it has hit, and otherwise hunts at random."""
    allowed = chart.untried & ~ruled_out(chart)
    return pick_in_order((next_to_wounds(chart) & allowed, allowed, chart.untried), size, rng)


def hard_volley(chart: Chart, size: int, rng: Random) -> tuple[Cell, ...]:
    """Like normal, but hunts on one colour of a chessboard, since only a one-cell ship can avoid it."""
    allowed = chart.untried & ~ruled_out(chart)
    dark = _dark_cells(chart.rules.grid)
    colours = [allowed & dark, allowed & ~dark]
    rng.shuffle(colours)
    nearest_done = min(colours, key=int.bit_count)
    return pick_in_order((next_to_wounds(chart) & allowed, nearest_done, allowed, chart.untried), size, rng)


def pick_in_order(preferences: tuple[Mask, ...], size: int, rng: Random) -> tuple[Cell, ...]:
    """Random cells from the first mask, then from the next, until there are enough."""
    volley: list[Cell] = []
    taken = 0
    for mask in preferences:
        if len(volley) < size and mask & ~taken:
            cells = cells_of(mask & ~taken)
            volley += rng.sample(cells, min(len(cells), size - len(volley)))
            taken |= mask
    return tuple(volley)


def next_to_wounds(chart: Chart) -> Mask:
    return union(_continuations(chart, ship) for ship in chart.afloat if chart.hits[ship])


def ruled_out(chart: Chart) -> Mask:
    """When ships may not touch, the cells around a wounded ship other than those that could continue it."""
    if not chart.rules.spacing:
        return 0
    excluded = claimed = 0
    for ship in chart.afloat:
        if chart.hits[ship]:
            around = chart.rules.keep_out(chart.hits[ship])
            excluded |= around & (claimed | ~_continuations(chart, ship))
            claimed |= around
    return excluded


def _continuations(chart: Chart, ship: ShipNumber) -> Mask:
    grid, hits = chart.rules.grid, chart.hits[ship]
    if hits.bit_count() == 1:
        return grid.beside(hits) | grid.above_or_below(hits)
    in_one_row = not hits & ~grid.row_mask(grid.position(hits.bit_length() - 1)[0])
    return grid.beside(hits) if in_one_row else grid.above_or_below(hits)


@lru_cache(maxsize=64)
def _dark_cells(grid: Grid) -> Mask:
    return mask_of(cell for cell in range(grid.size) if sum(grid.position(cell)) % 2)
