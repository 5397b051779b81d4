"""The cells that anybody would try after a hit. They are never ranked, so offering them is no hint."""

from collections.abc import Iterable

from bot.game.chart import Chart
from bot.game.grid import Cell, cells_of


def untried_neighbours(chart: Chart, hits: Iterable[Cell]) -> list[Cell]:
    """Hit by hit in the order given, and around each hit in reading order."""
    grid, left = chart.rules.grid, chart.untried
    neighbours = []
    for hit in hits:
        around = grid.beside(1 << hit) | grid.above_or_below(1 << hit)
        neighbours += cells_of(around & left)
        left &= ~around
    return neighbours
