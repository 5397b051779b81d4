"""What a shooter knows of one board. It holds no unhit ship, so whatever works from it cannot cheat or leak."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.game.board.grid import Cell, Mask, ShipNumber, cells_of, mask_of, union
from bot.game.board.rules import Layout, Rules


@dataclass(frozen=True)
class Chart:
    rules: Rules
    hits: tuple[Mask, ...]  # A mask for each ship, since a hit names its ship.
    misses: Mask = 0

    @staticmethod
    def blank(rules: Rules) -> "Chart":
        return Chart(rules, (0,) * len(rules.fleet))

    @staticmethod
    def of(rules: Rules, layout: Layout, fired: Mask) -> "Chart":
        """What shots at the cells in `fired` reveal of `layout`."""
        return Chart(rules, tuple(ship & fired for ship in layout), fired & ~union(layout))

    def after(self, cells: tuple[Cell, ...], layout: Layout) -> "Chart":
        return Chart.of(self.rules, layout, self.fired | mask_of(cells))

    @cached_property
    def struck(self) -> Mask:
        return union(self.hits)

    @property
    def fired(self) -> Mask:
        return self.struck | self.misses

    def is_sunk(self, ship: ShipNumber) -> bool:
        return self.hits[ship].bit_count() == self.rules.fleet.lengths[ship]

    @cached_property
    def afloat(self) -> tuple[ShipNumber, ...]:
        """The fleet positions of the ships that have not sunk."""
        return self.rules.fleet.afloat(map(int.bit_count, self.hits))

    @property
    def wrecks(self) -> Layout:
        """The cells of each ship that has sunk."""
        lengths = self.rules.fleet.lengths
        return tuple([hits for ship, hits in enumerate(self.hits) if hits.bit_count() == lengths[ship]])

    @cached_property
    def water(self) -> Mask:
        """The misses and, when ships may not touch, the cells around each wreck."""
        if not self.rules.spacing:
            return self.misses
        wrecks = union(self.wrecks)
        return self.misses | (self.rules.keep_out(wrecks) & ~wrecks)

    @cached_property
    def untried(self) -> Mask:
        """The cells that may still be fired at."""
        return self.rules.grid.everything & ~self.struck & ~self.water


def untried_neighbours(chart: Chart, hits: Iterable[Cell]) -> list[Cell]:
    """Hit by hit in the order given, and around each hit in reading order."""
    grid, left = chart.rules.grid, chart.untried
    neighbours = []
    for hit in hits:
        around = grid.beside(1 << hit) | grid.above_or_below(1 << hit)
        neighbours += cells_of(around & left)
        left &= ~around
    return neighbours
