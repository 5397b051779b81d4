"""The words for where a match stands and who sits at it, shared by matches and their views."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from bot.game.board.grid import Cell

SeatNumber: TypeAlias = int  # 0 for whoever began the match, and 1 for their opponent.


def other_seat(seat: SeatNumber) -> SeatNumber:
    return 1 - seat


class Status(StrEnum):
    CHALLENGE = "challenge"
    PLACING = "placing"
    LIVE = "live"
    FINISHED = "finished"
    VOID = "void"  # Over, without a result.

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.VOID)


class Ending(StrEnum):
    SUNK = "sunk"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    BY_ADMIN = "by_admin"


class Visibility(IntEnum):
    """Who may look at a match. Each level includes those below it."""

    PLAYERS = 0
    AUDIENCE = 1  # Whoever is where it is played.
    WORLD = 2


class Outcome(Enum):
    """How a match stands for one seat."""

    UNDECIDED = auto()
    WON = auto()
    LOST = auto()
    NO_RESULT = auto()


class PlayerKind(StrEnum):
    DISCORD = "discord"
    GUEST = "guest"
    LOCAL = "local"  # Whoever sits at the host's own computer.


class Person(NamedTuple):
    id: int
    name: str = ""
    kind: PlayerKind = PlayerKind.DISCORD


@dataclass(frozen=True, slots=True)
class Computer:
    """In a solo game it only hides a fleet."""


@dataclass(frozen=True, slots=True)
class Open:
    """Anybody may take this seat."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    """The person who sat here has had their data erased."""


Occupant = Person | Computer | Open | Forgotten


@dataclass(frozen=True, slots=True)
class Seat:
    """One side of a match."""

    occupant: Occupant
    ready: bool = False
    hinted: bool = False
    aim: tuple[Cell, ...] = ()  # The cells tapped so far for a salvo.
    arranged: bool = False  # The player placed this fleet, rather than taking a random one.
    rank: int | None = None  # From 1, once the match has a result.

    @property
    def person(self) -> Person | None:
        return self.occupant if isinstance(self.occupant, Person) else None

    @property
    def player_id(self) -> int | None:
        return self.occupant.id if isinstance(self.occupant, Person) else None

    @property
    def name(self) -> str:
        return self.occupant.name if isinstance(self.occupant, Person) else ""

    @property
    def is_open(self) -> bool:
        return isinstance(self.occupant, Open)


def winner_among(seats: Sequence[Seat]) -> SeatNumber | None:
    """The seat that has first place to itself."""
    first = [number for number, seat in enumerate(seats) if seat.rank == 1]
    return first[0] if len(first) == 1 else None
