"""The reason for an answer, as a count that a beginner can check: the ways in which one or two ships can lie."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.game.board.chart import Chart
from bot.game.board.grid import Mask, ShipNumber, cells_of

MOST_SHIPS_NAMED = 2
MOST_WAYS = 99  # Nobody follows a larger count.


class Ways(NamedTuple):
    ships: tuple[ShipNumber, ...]
    each: tuple[Mask, ...]  # The cells of each way that have not been fired at.
    crossing: tuple[int, ...]  # For every cell of the board, how many of them it is in.

    @property
    def total(self) -> int:
        return len(self.each)


def wounded_ships(chart: Chart) -> tuple[ShipNumber, ...]:
    return tuple(ship for ship in chart.afloat if chart.hits[ship])


def count_ways(chart: Chart) -> Ways | None:
    """For the wounded ships, or else for the last ship. None where there is no such short count.

    A way counts only if it leaves room for the other ships. That is quick to tell where the chances are exact.
    """
    ships = wounded_ships(chart) or (chart.afloat if len(chart.afloat) == 1 else ())
    if not 1 <= len(ships) <= MOST_SHIPS_NAMED:
        return None
    positions = {ship: _positions(chart, ship) for ship in chart.afloat}
    others = sorted((positions[ship] for ship in chart.afloat if ship not in ships), key=len)
    fitting = (
        way & chart.untried
        for way in _arrangements(chart, [positions[ship] for ship in ships], 0)
        if any(_arrangements(chart, others, way))
    )
    each = tuple(islice(fitting, MOST_WAYS + 1))
    if len(each) > MOST_WAYS:
        return None
    crossed = Counter(cell for way in each for cell in cells_of(way))
    return Ways(ships, each, tuple(crossed.get(cell, 0) for cell in range(chart.rules.grid.size)))


def _positions(chart: Chart, ship: ShipNumber) -> list[Mask]:
    rules, hits = chart.rules, chart.hits[ship]
    free = (chart.untried | hits) & ~rules.keep_out(chart.struck & ~hits)
    return [
        position
        for position in rules.grid.placements_within(rules.fleet.lengths[ship], free)
        if position & hits == hits
    ]


def _arrangements(chart: Chart, positions_by_ship: Sequence[Sequence[Mask]], taken: Mask) -> Iterator[Mask]:
    """`taken` and one position for each ship, in every combination in which none is in another's way."""
    if not positions_by_ship:
        yield taken
        return
    blocked = chart.rules.keep_out(taken)
    for position in positions_by_ship[0]:
        if not position & blocked:
            yield from _arrangements(chart, positions_by_ship[1:], taken | position)
