"""A party's battle: every fleet in one grid, and the rounds that have landed."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, Mask, mask_of, union
from bot.game.board.rules import Layout, Rules
from bot.game.errors import AlreadyTried, IncorrectInput
from bot.game.match.states import SeatNumber
from bot.game.parsing.coordinates import cell_in_full
from bot.game.party.results import CELL_POINTS, Hit, Landing, RoundResult, points_from
from bot.game.party.sizes import owner_of, rules_for, ships_of
from bot.i18n.messages import Message

Round = tuple[Cell | None, ...]
"""Each seat's shot, or None where it fired nothing."""


@dataclass(frozen=True)
class Sea:
    players: int
    ships: Layout  # Seat after seat.
    rounds: tuple[Round, ...] = ()

    @property
    def rules(self) -> Rules:
        return rules_for(self.players)

    @cached_property
    def chart(self) -> Chart:
        fired = mask_of(cell for shots in self.rounds for cell in shots if cell is not None)
        return Chart.of(self.rules, self.ships, fired)

    def fleet(self, seat: SeatNumber) -> Layout:
        return tuple(self.ships[ship] for ship in ships_of(seat, self.players))

    def unhit_cells(self, seat: SeatNumber) -> int:
        return (union(self.fleet(seat)) & ~self.chart.struck).bit_count()

    @property
    def is_decided(self) -> bool:
        return sum(1 for seat in range(self.players) if self.unhit_cells(seat)) <= 1

    def check_pick(self, seat: SeatNumber, cell: Cell) -> None:
        """A refusal depends only on what that seat knows."""
        if not 0 <= cell < self.rules.grid.size:
            raise IncorrectInput(Message("that is off the board."))
        name = cell_in_full(self.rules, cell)
        if self.chart.fired >> cell & 1:
            raise AlreadyTried(Message("{cell} has been fired at already. Pick another cell.", cell=name))
        if union(self.fleet(seat)) >> cell & 1:
            raise AlreadyTried(Message("Your own ship is at {cell}. Pick another cell.", cell=name))

    def after(self, shots: Round) -> "Sea":
        return replace(self, rounds=(*self.rounds, shots))

    def rounds_missed(self, seat: SeatNumber) -> int:
        """In a row, up to now."""
        latest_first = enumerate(reversed(self.rounds))
        return next((ago for ago, shots in latest_first if shots[seat] is not None), len(self.rounds))

    @cached_property
    def results(self) -> tuple[RoundResult, ...]:
        results, fired = [], 0
        for shots in self.rounds:
            cells = sorted({cell for cell in shots if cell is not None})
            fired |= mask_of(cells)
            results.append(tuple(self._landing(cell, shots, fired) for cell in cells))
        return tuple(results)

    @cached_property
    def points_for_hits(self) -> tuple[int, ...]:
        return tuple(points_from(self.results, self.players))

    def points_afloat(self, seat: SeatNumber) -> int:
        return CELL_POINTS * self.unhit_cells(seat)

    @property
    def final_points(self) -> tuple[int, ...]:
        """Were it to end now."""
        return tuple(hits + self.points_afloat(seat) for seat, hits in enumerate(self.points_for_hits))

    def _landing(self, cell: Cell, shots: Round, fired: Mask) -> Landing:
        shooters = tuple(seat for seat, shot in enumerate(shots) if shot == cell)
        for ship, cells in enumerate(self.ships):
            if cells >> cell & 1:
                return Landing(cell, shooters, Hit(ship, owner_of(ship, self.players), not cells & ~fired))
        return Landing(cell, shooters, None)


def deal(players: int, rng: Random) -> Sea:
    """Long ships go first, and those of one length in random order, so that no seat is favoured."""
    rules = rules_for(players)
    lengths = rules.fleet.lengths
    order = sorted(range(len(lengths)), key=lambda ship: (-lengths[ship], rng.random()))
    ships, free = [0] * len(lengths), rules.grid.everything
    for ship in order:
        if not (places := rules.grid.placements_within(lengths[ship], free)):
            return deal(players, rng)
        ships[ship] = rng.choice(places)
        free &= ~ships[ship]
    return Sea(players, tuple(ships))
