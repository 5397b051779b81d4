"""The battle itself: two fleets and the volleys fired so far. A move returns a new game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bot.game.board.aiming import check_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, mask_of
from bot.game.board.rules import Layout, Rules, Turns
from bot.game.errors import NotNow
from bot.game.match.states import SeatNumber, other_seat
from bot.game.placing.layout import check_layout
from bot.i18n.messages import Message


class Volley(NamedTuple):
    """Shots given and resolved together: a single one, except under the salvo rule."""

    seat: SeatNumber
    cells: tuple[Cell, ...]


# Games share their equal volleys, which would otherwise be most of the memory that a game takes.
shared_volley = lru_cache(maxsize=2048)(Volley)


@dataclass(frozen=True, slots=True)
class Game:
    """Seats are 0 and 1. In a solo game seat 0 has no ships, so seat 1 never has a turn."""

    rules: Rules
    layouts: tuple[Layout, Layout]
    charts: tuple[Chart, Chart]  # What each seat knows of the other's board.
    first: SeatNumber
    volleys: tuple[Volley, ...]

    @staticmethod
    def set_up(
        rules: Rules, layouts: tuple[Layout, Layout], first: SeatNumber = 0, volleys: Iterable[Volley] = ()
    ) -> "Game":
        """A new game, or with `volleys` one that was played legally before."""
        played, fired = tuple(volleys), [0, 0]
        for seat, cells in played:
            fired[seat] |= mask_of(cells)
        charts = Chart.of(rules, layouts[1], fired[0]), Chart.of(rules, layouts[0], fired[1])
        return Game(rules, layouts, charts, first, played)

    @property
    def winner(self) -> SeatNumber | None:
        if self.volleys and not self.charts[self.volleys[-1].seat].afloat:
            return self.volleys[-1].seat
        return None

    @property
    def turn(self) -> SeatNumber:
        if not self.volleys:
            return self.first
        seat, cells = self.volleys[-1]
        on_a_streak = self.rules.turns is Turns.STREAK and self.charts[seat].struck >> cells[0] & 1
        return seat if on_a_streak or not self.layouts[seat] else other_seat(seat)

    def volley_size(self, seat: SeatNumber) -> int:
        if self.rules.turns is not Turns.SALVO:
            return 1
        ships = len(self.charts[other_seat(seat)].afloat) if self.layouts[seat] else len(self.rules.fleet)
        return min(ships, self.charts[seat].untried.bit_count())

    def check_turn(self, seat: SeatNumber) -> None:
        if self.winner is not None:
            raise NotNow(Message("This game is over."))
        if seat != self.turn:
            raise NotNow(Message("It is not your turn."))

    def fire(self, seat: SeatNumber, cells: tuple[Cell, ...]) -> "Game":
        self.check_turn(seat)
        check_volley(self.charts[seat], self.volley_size(seat), cells)
        chart = self.charts[seat].after(cells, self.layouts[other_seat(seat)])
        charts = (self.charts[0], chart) if seat else (chart, self.charts[1])
        return Game(self.rules, self.layouts, charts, self.first, (*self.volleys, shared_volley(seat, cells)))

    def check_placeable(self, seat: SeatNumber) -> None:
        if not self.layouts[seat]:
            raise NotNow(Message("Nobody fires back in a solo game, so you have no fleet to place."))
        if self.volleys:
            raise NotNow(Message("Ships cannot move once the first shot has been fired."))

    def place(self, seat: SeatNumber, layout: Layout) -> "Game":
        self.check_placeable(seat)
        check_layout(self.rules, layout)
        return replace(self, layouts=(self.layouts[0], layout) if seat else (layout, self.layouts[1]))
