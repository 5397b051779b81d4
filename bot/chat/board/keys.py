"""Keys for picking a cell of any grid: to fire, to put a ship, or to answer a puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.chat.core.screen import BUTTONS_PER_ROW, Button, Menu, Row, in_rows
from bot.game.board.grid import Cell, Mask
from bot.game.board.rules import Rules
from bot.game.parsing.coordinates import cell_name, row_letter
from bot.i18n.messages import _

MOST_ROWS = 5  # Of buttons, in a message.
KEY_ROWS = MOST_ROWS - 1  # The last one is for the controls.


@dataclass(frozen=True)
class Keys:
    """A row's key adds its number to `row_id`, and a cell's key adds its number to `cell_id`.

    Keys that need more than the `room` given, in rows of buttons, become a menu. A menu's value arrives as the last
    part of its id, so both reach the same handler.
    """

    rules: Rules
    available: Mask
    row_id: str
    cell_id: str
    chosen: Mask = 0
    cell_style: ButtonStyle = ButtonStyle.danger

    def first(self, room: int = KEY_ROWS, shortcuts: Sequence[Cell] = ()) -> list[Row]:
        """Every cell if they all fit. Otherwise the `shortcuts` that there is room for, and then the rows."""
        grid = self.rules.grid
        if self.all_fit(room):
            return self.all_cells(room)
        room_for_rows = _rows_needed(grid.rows)
        room_for_shortcuts = 1 if shortcuts else 0
        if room_for_rows + room_for_shortcuts > room:
            room_for_rows = 1
        shortcuts = shortcuts[: (room - room_for_rows) * BUTTONS_PER_ROW]
        return [*in_rows([self.cell(cell) for cell in shortcuts]), *self.rows(room_for_rows)]

    def all_fit(self, room: int = KEY_ROWS) -> bool:
        return _rows_needed(self.rules.grid.size) <= room

    def all_cells(self, room: int = KEY_ROWS) -> list[Row]:
        grid = self.rules.grid
        in_its_own_shape = grid.cols <= BUTTONS_PER_ROW and grid.rows <= room
        keys = [self.cell(cell) for cell in range(grid.size)]
        return in_rows(keys, grid.cols if in_its_own_shape else BUTTONS_PER_ROW)

    def rows(self, room: int = KEY_ROWS) -> list[Row]:
        keys = [self._row(row) for row in range(self.rules.grid.rows)]
        return _fitted(keys, room, _("Pick a row"), self.row_id)

    def cells_in(self, row: int) -> list[Row]:
        grid = self.rules.grid
        keys = [self.cell(grid.cell(row, col)) for col in range(grid.cols)]
        return _fitted(keys, KEY_ROWS, _("Pick a cell"), self.cell_id)

    def back(self) -> Button:
        """From a row's cells to the first keys: `row_id` without a row."""
        return Button(_("Back"), self.row_id)

    def cell(self, cell: Cell) -> Button:
        style = ButtonStyle.success if self.chosen >> cell & 1 else self.cell_style
        return _key(cell_name(self.rules, cell), f"{self.cell_id}:{cell}", style, self.available & 1 << cell)

    def _row(self, row: int) -> Button:
        available = self.available & self.rules.grid.row_mask(row)
        return _key(row_letter(row), f"{self.row_id}:{row}", ButtonStyle.primary, available)


def _key(label: str, key_id: str, style: ButtonStyle, available: Mask) -> Button:
    return Button(label, key_id, style) if available else Button(label, key_id, disabled=True)


def _rows_needed(keys: int) -> int:
    return -(-keys // BUTTONS_PER_ROW)


def _fitted(keys: Sequence[Button], room: int, prompt: str, menu_id: str) -> list[Row]:
    if _rows_needed(len(keys)) <= room:
        return in_rows(keys)
    options = [(key.label, key.custom_id.removeprefix(f"{menu_id}:")) for key in keys if not key.disabled]
    return [[Menu(prompt, menu_id, options)]] if options else []
