"""Moving one ship at a time. Each move turns a legal layout into a legal one, or says that there is no room."""

from enum import Enum

from bot.game.board.grid import Cell, Mask, ShipNumber, first_cell, union
from bot.game.board.rules import Layout, Rules
from bot.game.board.ship_names import ship_name
from bot.game.errors import Refusal
from bot.i18n.messages import Message


class Direction(Enum):
    """As a step in rows and columns."""

    LEFT = (0, -1)
    UP = (-1, 0)
    DOWN = (1, 0)
    RIGHT = (0, 1)


class ShipMoves:
    """Where one ship could go while the others stay. A method returns the ship's new cells, or 0 for no room."""

    def __init__(self, rules: Rules, layout: Layout, ship: ShipNumber) -> None:
        if not 0 <= ship < len(layout):
            raise Refusal(Message("This fleet has no such ship."))
        self._rules, self._layout, self._ship = rules, layout, ship
        self._grid, self._length = rules.grid, rules.fleet.lengths[ship]
        self._start, self._vertical = first_cell(layout[ship]), rules.grid.is_vertical(layout[ship])
        others = union(cells for number, cells in enumerate(layout) if number != ship)
        self._free = rules.grid.everything & ~rules.keep_out(others)
        self._legal = rules.grid.placements_within(self._length, self._free)

    def reachable(self) -> Mask:
        """The cells that the ship can be put on."""
        return union(self._legal)

    def put(self, cell: Cell) -> Mask:
        """From `cell` rightwards or down. Failing that it slides back along its line, and failing that it turns."""
        if not 0 <= cell < self._grid.size:
            return 0
        covering = [cells for cells in self._legal if cells >> cell & 1]
        same_way = [cells for cells in covering if self._grid.is_vertical(cells) == self._vertical]
        return max(same_way or covering, key=first_cell, default=0)

    def nudged(self, direction: Direction) -> Mask:
        """One step, or over whatever is in the way."""
        (row, col), (down, across) = self._grid.position(self._start), direction.value
        while self._grid.contains(row := row + down, col := col + across):
            cells = self._grid.ship(self._grid.cell(row, col), self._length, self._vertical)
            if cells and not cells & ~self._free:
                return cells
        return 0

    def rotated(self) -> Mask:
        """About its top or left cell, or as near to that as there is room."""
        turned = [cells for cells in self._legal if self._grid.is_vertical(cells) != self._vertical]
        return min(turned, key=self._steps_to, default=0)

    def layout_with(self, cells: Mask) -> Layout:
        if not cells:
            raise Refusal(Message("{ship} has no room there.", ship=ship_name(self._rules.fleet, self._ship)))
        return (*self._layout[: self._ship], cells, *self._layout[self._ship + 1 :])

    def _steps_to(self, cells: Mask) -> int:
        row, col = self._grid.position(self._start)
        new_row, new_col = self._grid.position(first_cell(cells))
        return abs(new_row - row) + abs(new_col - col)
