"""Reads a layout as typed: `A1h C3v`, `A1-A5 C3-F3`, `Carrier A1 right, Battleship C3 down`."""

import re
from dataclasses import dataclass

from bot.game.board.fleet import Fleet
from bot.game.board.grid import ShipNumber
from bot.game.board.ship_names import ship_class, ship_name
from bot.game.parsing.cell_text import cell_meanings, short_form
from bot.game.parsing.coordinates import CELL_PATTERN, scan, without_brackets
from bot.game.parsing.typed_text import folded
from bot.game.parsing.typed_words import Glossary, in_both_languages, meanings
from bot.i18n.languages import cached_per_language

# After a gap, the H of "H2" is the next ship's row rather than a direction. Nor is the H of "hello" one.
_DIRECTION = r"(?: to)?(?:[ ,;/-]+(?![hv]\d))?(?P<direction>right|down|left|up|[hv](?![a-z](?!\d)))"
_TO_ITS_OTHER_END = r"(?P<joiner> ?-| to\b)"
_NAME = r"<(?P<name>\d+)>(?: ?-(?!\d))?"
_PIECE = re.compile(f"{_NAME}|{CELL_PATTERN}(?:{_DIRECTION}|{_TO_ITS_OTHER_END})?")
_LIKE_A_DASH = re.compile(r"(?<=\d) ?(?::|~|\.\.+) ?(?=[a-z]\d)")
_JOINED_TO_A_CELL = re.compile(r"(?:horizontal|vertical)(?=[a-z]\d|[^a-z]|$)")
_ARROWS = {"→": "right", "↓": "down", "←": "left", "↑": "up"}


@dataclass
class TypedShip:
    """What was typed about one ship. `start` and `end` are matches of `CELL_PATTERN`."""

    named: tuple[ShipNumber, ...] = ()  # The ships that its name can mean: "Cruiser" can be either of two.
    start: re.Match[str] | None = None
    end: re.Match[str] | None = None

    @property
    def awaits_its_end(self) -> bool:
        return bool(self.start and self.start["joiner"] and not self.end)


def read_ships(fleet: Fleet, text: str) -> tuple[list[TypedShip], str]:
    """The ships in the order typed, and the text from the first thing that cannot be read."""
    glossary, names = _vocabulary(fleet)
    plain = _LIKE_A_DASH.sub("-", _JOINED_TO_A_CELL.sub(r" \g<0> ", folded(text)))
    plain = without_brackets(short_form(plain, glossary))
    found = list(scan(_PIECE, plain))
    pieces = [piece for piece in found if piece]
    unread = plain[pieces[-1].end() if pieces else 0 :] if None in found else ""
    names_follow = bool(pieces and not pieces[0]["name"] and pieces[-1]["name"] and not unread)
    ships: list[TypedShip] = []
    for piece in pieces:
        if piece["name"] and names_follow and not ships[-1].named:
            ships[-1].named = names[int(piece["name"])]
        elif piece["name"]:
            ships.append(TypedShip(names[int(piece["name"])]))
        elif ships and ships[-1].start is None:
            ships[-1].start = piece
        elif ships and ships[-1].awaits_its_end:
            ships[-1].end = piece
        else:
            ships.append(TypedShip(start=piece))
    return ships, unread.lstrip(" ,;/")


@cached_per_language(32)
def _vocabulary(fleet: Fleet) -> tuple[Glossary, list[tuple[ShipNumber, ...]]]:
    """The glossary rewrites a ship's name as `<n>`, and the list gives the ships that each `n` can mean."""
    ships_by_name: dict[str, tuple[ShipNumber, ...]] = {}
    for names in in_both_languages(lambda: _names(fleet)):
        ships_by_name |= names
    tokens = {name: f"<{number}>" for number, name in enumerate(ships_by_name)}
    words = cell_meanings() | meanings("to", "right", "down", "left", "up") | _ARROWS | tokens
    return Glossary(words, letters_are_rows=True), list(ships_by_name.values())


def _names(fleet: Fleet) -> dict[str, tuple[ShipNumber, ...]]:
    names: dict[str, tuple[ShipNumber, ...]] = {}
    for ship, length in enumerate(fleet.lengths):
        name = ship_name(fleet, ship).translated()
        for spelling in dict.fromkeys((name, f"{name} ({length})", ship_class(fleet, ship).translated())):
            names[spelling] = (*names.get(spelling, ()), ship)
    return names
