"""Checks, reads and writes layouts, such as `A1h C3v`: each ship's top or left cell and its direction."""

import re

from bot.game.coordinates import CELL_PATTERN, cell_name, read_cell, scan, without_brackets
from bot.game.errors import IncorrectInput, OffBoard, Unreadable
from bot.game.grid import first_cell
from bot.game.rules import Layout, Rules

# After a gap, the H of "H2" is the next ship's row rather than a direction.
_DIRECTION = r"(?:(?:[ ,;/-]+(?![hv]\d))?(?P<direction>horizontal|vertical|h|v))?"
_SHIP = re.compile(CELL_PATTERN + _DIRECTION)


def format_layout(rules: Rules, layout: Layout) -> str:
    return " ".join(cell_name(rules, first_cell(ship)) + "hv"[rules.grid.is_vertical(ship)] for ship in layout)


def parse_layout(rules: Rules, text: str) -> Layout:
    names, entries = rules.fleet.names, list(scan(_SHIP, without_brackets(text)))
    if len(entries) > len(names):
        raise Unreadable(f"there is more after {names[-1]}, the last ship of this fleet.")
    layout = tuple(_read_ship(rules, ship, entry) for ship, entry in enumerate(entries))
    if len(layout) < len(names):
        raise Unreadable(f"{names[len(layout)]} is missing: give every ship, in fleet order.")
    check_layout(rules, layout)
    return layout


def check_layout(rules: Rules, layout: Layout) -> None:
    grid, fleet = rules.grid, rules.fleet
    if len(layout) != len(fleet):
        raise IncorrectInput(f"this fleet has {len(fleet)} ships, not {len(layout)}.")
    for index, (name, length, ship) in enumerate(zip(fleet.names, fleet.lengths, layout, strict=True)):
        if not 0 < ship <= grid.everything or ship != grid.ship(first_cell(ship), length, grid.is_vertical(ship)):
            raise IncorrectInput(f"{name} must be a straight line of {length} cells.")
        for other_name, other in zip(fleet.names, layout[:index], strict=False):
            if ship & other:
                raise IncorrectInput(f"{name} overlaps {other_name} at {cell_name(rules, first_cell(ship & other))}.")
            if ship & rules.keep_out(other):
                raise IncorrectInput(f"{name} touches {other_name}, and in this game ships may not touch.")


def _read_ship(rules: Rules, ship: int, entry: re.Match[str] | None) -> int:
    name, length = rules.fleet.names[ship], rules.fleet.lengths[ship]
    if entry is None:
        raise Unreadable(f"I cannot read where {name} goes: give its top or left cell, then h or v.")
    try:
        start = read_cell(rules, entry)
    except OffBoard as error:
        raise OffBoard(f"for {name}, {error.cause}") from None
    if not entry["direction"] and length > 1:
        raise Unreadable(f"{name} needs a direction: h (horizontal) or v (vertical).")
    cells = rules.grid.ship(start, length, (entry["direction"] or "h").startswith("v"))
    if not cells:
        raise OffBoard(f"{name} is {length} cells long, so from {cell_name(rules, start)} it runs off the board.")
    return cells
