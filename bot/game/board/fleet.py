"""Which ships take part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.game.board.grid import ShipNumber
from bot.game.errors import IncorrectInput
from bot.game.parsing.fleet_text import fleet_titles, read_fleet
from bot.i18n.messages import Message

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

    def afloat(self, damage: Iterable[int]) -> tuple[ShipNumber, ...]:
        """The ships that have not sunk, given how many hits each has taken."""
        return tuple([ship for ship, hits in enumerate(damage) if hits != self.lengths[ship]])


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
        raise IncorrectInput(Message("a ship is 1 to {most} cells long.", most=MAX_SHIP_LENGTH))
    names = tuple(f"Ship {number}" for number in range(1, len(lengths) + 1))
    return Fleet(",".join(map(str, lengths)), names, tuple(lengths))


def three_cell_fleet(ships: int) -> Fleet:
    _check_count(ships)
    return numbered_fleet([3] * ships)


def parse_fleet(text: str) -> Fleet:
    """A fleet's name, its lengths such as `4,3,3,2` or `2x3`, or anything that the bot writes for it."""
    if text in NAMED_FLEETS:
        return NAMED_FLEETS[text]
    name, groups = read_fleet(text)
    if groups:
        _check_count(sum(ships for ships, _ in groups))
    lengths = tuple(length for ships, length in groups for _ in range(ships))
    named = NAMED_FLEETS.get(name)
    # Lengths that differ from the name before them come from a suggestion that was edited.
    return named if named and (not groups or lengths == named.lengths) else numbered_fleet(lengths)


def fleet_title(fleet: Fleet) -> str:
    """Such as `classic`, in the language being spoken."""
    titles = fleet_titles()
    return titles.get(fleet.spec, titles[""])


def fleet_label(fleet: Fleet) -> str:
    """Such as `classic: 5, 4, 3, 3, 2`, which `parse_fleet` reads back."""
    return f"{fleet_title(fleet)}: {', '.join(map(str, fleet.lengths))}"


def _check_count(ships: int) -> None:
    if not 1 <= ships <= MAX_SHIPS:
        raise IncorrectInput(Message("a fleet has 1 to {most} ships.", most=MAX_SHIPS))
