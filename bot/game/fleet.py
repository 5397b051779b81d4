"""Which ships take part."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.game.errors import IncorrectInput, Unreadable
from bot.game.typed_text import plain_text

MAX_SHIPS = 50
MAX_SHIP_LENGTH = 25


@dataclass(frozen=True)
class Fleet:
    spec: str  # The text that `parse_fleet` turns back into this fleet.
    names: tuple[str, ...]
    lengths: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def cells(self) -> int:
        return sum(self.lengths)


CLASSIC = Fleet("classic", ("Carrier", "Battleship", "Destroyer", "Submarine", "Patrol Boat"), (5, 4, 3, 3, 2))
FOUR = Fleet("four", ("Carrier", "Battleship", "Submarine", "Patrol Boat"), (5, 4, 3, 2))
RUSSIAN = Fleet(
    "russian",
    (
        "Battleship",
        *(f"Cruiser {number}" for number in (1, 2)),
        *(f"Destroyer {number}" for number in (1, 2, 3)),
        *(f"Patrol Boat {number}" for number in (1, 2, 3, 4)),
    ),
    (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
)
NAMED_FLEETS = {fleet.spec: fleet for fleet in (CLASSIC, FOUR, RUSSIAN)}


def numbered_fleet(lengths: Sequence[int]) -> Fleet:
    _check_count(len(lengths))
    if not all(1 <= length <= MAX_SHIP_LENGTH for length in lengths):
        raise IncorrectInput(f"a ship is 1 to {MAX_SHIP_LENGTH} cells long.")
    names = tuple(f"Ship {number}" for number in range(1, len(lengths) + 1))
    return Fleet(",".join(map(str, lengths)), names, tuple(lengths))


def three_cell_fleet(ships: int) -> Fleet:
    _check_count(ships)
    return numbered_fleet([3] * ships)


def parse_fleet(text: str) -> Fleet:
    plain = plain_text(text).strip("()[] ,")
    if plain in NAMED_FLEETS:
        return NAMED_FLEETS[plain]
    if not re.fullmatch(r"\d+(?:(?: ?[,;/+-] ?| )\d+)*", plain):
        raise Unreadable(f"a fleet is {', '.join(NAMED_FLEETS)}, or ship lengths such as `4,3,3,2`.")
    return numbered_fleet([int(length) for length in re.findall(r"\d+", plain)])


def _check_count(ships: int) -> None:
    if not 1 <= ships <= MAX_SHIPS:
        raise IncorrectInput(f"a fleet has 1 to {MAX_SHIPS} ships.")
