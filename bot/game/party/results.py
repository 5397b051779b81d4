"""What landed shots did, and what they are worth. Everybody may know all of this."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bot.game.board.grid import Cell, ShipNumber
from bot.game.match.states import SeatNumber

CELL_POINTS = 60  # Up to six players share it without a remainder. More than that round down.


class Hit(NamedTuple):
    ship: ShipNumber
    owner: SeatNumber
    sank: bool


class Landing(NamedTuple):
    """One cell of one round."""

    cell: Cell
    shooters: tuple[SeatNumber, ...]
    hit: Hit | None

    @property
    def points_each(self) -> int:
        return CELL_POINTS // len(self.shooters) if self.hit else 0


RoundResult = tuple[Landing, ...]
"""In the order of the cells, which says nothing of who picked first."""


def points_from(rounds: Iterable[RoundResult], players: int) -> list[int]:
    """By seat."""
    points = [0] * players
    for landings in rounds:
        for landing in landings:
            for seat in landing.shooters:
                points[seat] += landing.points_each
    return points


def places(points: Sequence[int], left: Collection[SeatNumber]) -> list[int]:
    """By seat, from 1. Equal points share a place, and whoever left comes after all who stayed."""
    merits = [(seat not in left, each) for seat, each in enumerate(points)]
    return [1 + sum(other > merit for other in merits) for merit in merits]
