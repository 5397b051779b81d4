"""Checks, reads and writes layouts, such as `A1h C3v`: each ship's top or left cell and its direction."""

import re
from collections.abc import Sequence

from bot.game.board.grid import Cell, Mask, ShipNumber, first_cell
from bot.game.board.rules import Layout, Rules
from bot.game.board.ship_names import ship_name
from bot.game.errors import IncorrectInput, OffBoard, Unreadable
from bot.game.parsing.coordinates import cell_name, read_cell
from bot.game.parsing.layout_text import TypedShip, read_ships
from bot.game.parsing.typed_text import unknown_word
from bot.i18n.messages import Message, Plural

_STEPS = {"h": (0, 1), "right": (0, 1), "left": (0, -1), "v": (1, 0), "down": (1, 0), "up": (-1, 0)}


def format_layout(rules: Rules, layout: Layout) -> str:
    return " ".join(
        cell_name(rules, first_cell(ship)) + ("v" if rules.grid.is_vertical(ship) else "h") for ship in layout
    )


def parse_layout(rules: Rules, text: str) -> Layout:
    """Ships that are not named come in fleet order. The first mistake, from the left, is the one refused."""
    typed_ships, unread = read_ships(rules.fleet, text)
    placed: dict[ShipNumber, Mask] = {}
    named = {typed.named[0] for typed in typed_ships if len(typed.named) == 1}
    for typed in typed_ships:
        ship = _which_ship(rules, typed, set(placed), named)
        placed[ship] = _read_ship(rules, ship, typed)
    missing = [ship for ship in range(len(rules.fleet)) if ship not in placed]
    if word := re.match(r"[a-z]{2,}\b", unread):
        raise Unreadable(unknown_word(word[0]))
    if unread:
        raise _cannot_read(rules, missing[0]) if missing else _too_many(rules)
    if missing:
        name = ship_name(rules.fleet, missing[0])
        raise Unreadable(Message("{ship} is missing: give every ship, in fleet order.", ship=name))
    layout = tuple(placed[ship] for ship in range(len(rules.fleet)))
    check_layout(rules, layout)
    return layout


def layout_at(rules: Rules, ships: Sequence[tuple[Cell, bool]]) -> Layout:
    """From each ship's top or left cell, and whether it is vertical."""
    if len(ships) > len(rules.fleet):
        raise _too_many(rules)
    layout: list[Mask] = []
    for ship, (start, vertical) in enumerate(ships):
        if start >= rules.grid.size or not (cells := rules.grid.ship(start, rules.fleet.lengths[ship], vertical)):
            raise IncorrectInput(Message("for {ship}, that is off the board.", ship=ship_name(rules.fleet, ship)))
        layout.append(cells)
    check_layout(rules, tuple(layout))
    return tuple(layout)


def check_layout(rules: Rules, layout: Layout) -> None:
    fleet = rules.fleet
    if len(layout) != len(fleet):
        raise IncorrectInput(
            Plural(
                "this fleet has {count} ship, not {given}.",
                "this fleet has {count} ships, not {given}.",
                len(fleet),
                given=len(layout),
            )
        )
    for ship, cells in enumerate(layout):
        _check_shape(rules, ship, cells)
        for other, others_cells in enumerate(layout[:ship]):
            if cells & rules.keep_out(others_cells):
                raise _collision(rules, ship, other, cells & others_cells)


def _check_shape(rules: Rules, ship: ShipNumber, cells: Mask) -> None:
    grid, length = rules.grid, rules.fleet.lengths[ship]
    on_the_board = 0 < cells <= grid.everything
    if not on_the_board or cells != grid.ship(first_cell(cells), length, grid.is_vertical(cells)):
        raise IncorrectInput(
            Plural(
                "{ship} must be a straight line of {count} cell.",
                "{ship} must be a straight line of {count} cells.",
                length,
                ship=ship_name(rules.fleet, ship),
            )
        )


def _collision(rules: Rules, ship: ShipNumber, other: ShipNumber, shared: Mask) -> IncorrectInput:
    names = {"ship": ship_name(rules.fleet, ship), "other": ship_name(rules.fleet, other)}
    if shared:
        cell = cell_name(rules, first_cell(shared))
        return IncorrectInput(Message("{ship} overlaps {other} at {cell}.", cell=cell, **names))
    return IncorrectInput(Message("{ship} touches {other}, and in this game ships may not touch.", **names))


def _which_ship(rules: Rules, typed: TypedShip, placed: set[ShipNumber], named: set[ShipNumber]) -> ShipNumber:
    """The first that it can be. A ship that is `named` somewhere is kept for its name."""
    taken = placed if len(typed.named) == 1 else placed | named
    for ship in typed.named or range(len(rules.fleet)):
        if ship not in taken:
            return ship
    if typed.named:
        raise Unreadable(Message("{ship} is given twice.", ship=ship_name(rules.fleet, typed.named[-1])))
    raise _too_many(rules)


def _read_ship(rules: Rules, ship: ShipNumber, typed: TypedShip) -> Mask:
    if typed.start is None or typed.awaits_its_end:
        raise _cannot_read(rules, ship)
    name, length = ship_name(rules.fleet, ship), rules.fleet.lengths[ship]
    off_board = Message("for {ship}, that is off the board.", ship=name)
    start = read_cell(rules, typed.start, off_board)
    if typed.end:
        end = read_cell(rules, typed.end, off_board)
    elif typed.start["direction"] or length == 1:
        end = _other_end(rules, ship, start, typed.start["direction"] or "h")
    else:
        raise Unreadable(Message("{ship} needs a direction: h (horizontal) or v (vertical).", ship=name))
    first, last = sorted((start, end))
    for vertical in (False, True):
        cells = rules.grid.ship(first, length, vertical)
        if cells.bit_length() - 1 == last:
            return cells
    raise IncorrectInput(
        Plural(
            "{ship} is {count} cell in a straight line, which {start} to {end} is not.",
            "{ship} is {count} cells in a straight line, which {start} to {end} is not.",
            length,
            ship=name,
            start=cell_name(rules, start),
            end=cell_name(rules, end),
        )
    )


def _other_end(rules: Rules, ship: ShipNumber, start: Cell, direction: str) -> Cell:
    length, (row, col), (down, right) = rules.fleet.lengths[ship], rules.grid.position(start), _STEPS[direction]
    end = row + down * (length - 1), col + right * (length - 1)
    if rules.grid.contains(*end):
        return rules.grid.cell(*end)
    raise OffBoard(
        Plural(
            "{ship} is {count} cell long, so from {start} it runs off the board.",
            "{ship} is {count} cells long, so from {start} it runs off the board.",
            length,
            ship=ship_name(rules.fleet, ship),
            start=cell_name(rules, start),
        )
    )


def _cannot_read(rules: Rules, ship: ShipNumber) -> Unreadable:
    name = ship_name(rules.fleet, ship)
    return Unreadable(Message("I cannot read where {ship} goes: give its top or left cell, then h or v.", ship=name))


def _too_many(rules: Rules) -> Unreadable:
    last = ship_name(rules.fleet, len(rules.fleet) - 1)
    return Unreadable(Message("there is more after {ship}, the last ship of this fleet.", ship=last))
