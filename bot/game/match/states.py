"""The words for where a match stands and who sits at it, shared by matches and their views."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntFlag, StrEnum, auto
from hmac import digest
from typing import NamedTuple, TypeAlias

from bot.game.board.grid import Cell
from bot.game.board.rules import Opponent
from bot.game.lobby.aliases import alias_of
from bot.game.parsing.names import told_apart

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
    SAME_PLAYER = "same_player"  # A guest has signed in to the account that they played against.


class Pace(StrEnum):
    LIVE = "live"  # The players take turns.
    OWN = "own"  # Each fires their whole hunt when they like.


class Origin(StrEnum):
    """How its players came together, where that changes what a match allows."""

    CHOSEN = "chosen"
    LOBBY = "lobby"
    LEAGUE = "league"  # Of the finished leagues that were played as duels.
    # A guest began it, and has signed in since.
    AS_A_GUEST = "as_a_guest"
    LOBBY_AS_A_GUEST = "lobby_as_a_guest"
    LOBBY_REMATCH = "lobby_rematch"  # Two who met in the lobby chose each other. They are still strangers.
    LADDER = "ladder"  # A bot's board, or a person's duel against a recording of one.

    @property
    def is_lobby(self) -> bool:
        """Its players know each other only by their aliases."""
        return self.is_paired or self is Origin.LOBBY_REMATCH

    @property
    def is_paired(self) -> bool:
        """The lobby chose the rival."""
        return self in (Origin.LOBBY, Origin.LOBBY_AS_A_GUEST)


class Visibility(IntFlag):
    """Who may look at a match, besides its players."""

    PLAYERS = 0
    AUDIENCE = 1  # Whoever is in the channel where it is played.
    SITE = 2  # Whoever the host lets into its site.
    WORLD = 4  # Whoever has its link.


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
    BOT = "bot"  # A program that somebody has written, which plays through the API.


def shown_name(name: str, kind: PlayerKind) -> str:
    """A bot's mark is part of its name, so no screen can forget it. Like an alias, it is the same in every language."""
    return f"{name} [bot]" if kind is PlayerKind.BOT else name


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str = ""
    kind: PlayerKind = PlayerKind.DISCORD
    handle: int = field(default=0, compare=False)  # Random. Strangers get this in place of the id.
    shows_name: bool = field(default=False, compare=False)
    alias_key: int = field(default=0, compare=False, repr=False)  # Random, and shown to nobody.
    is_stranger: bool = False  # To the viewer, who must not learn the id.

    def as_a_stranger(self, in_game: int = 0) -> "Person":
        """`in_game` is the id of a game that friends may see. They get a one-off alias, and no handle."""
        if not in_game or self.kind is PlayerKind.BOT:  # A bot has no friends to hide its alias from.
            alias = shown_name(alias_of(self.handle), self.kind)
            return replace(self, name=self.name if self.shows_name else alias, is_stranger=True)
        one_off = int.from_bytes(digest(self.alias_key.to_bytes(8), str(in_game).encode(), "sha256")[:4])
        return replace(self, name=self.name if self.shows_name else alias_of(one_off), handle=0, is_stranger=True)


@dataclass(frozen=True, slots=True)
class Computer:
    """In a solo game it only hides a fleet."""


@dataclass(frozen=True, slots=True)
class Open:
    """Anybody may take this seat."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    """The person who sat here has had their data erased."""


@dataclass(frozen=True, slots=True)
class Recorded:
    """A hunt that somebody fired earlier. Its owner does not sit here, and the match is none of theirs."""

    owner: Person | None  # None once they have been forgotten.
    at: int
    rating: int | None = None  # The owner's at the time. A guest has none.


class Takeover(NamedTuple):
    """Where the computer goes on with a recording that stops short."""

    after_shots: int
    level: Opponent


Occupant = Person | Recorded | Computer | Open | Forgotten


@dataclass(frozen=True, slots=True)
class Seat:
    """One side of a match."""

    occupant: Occupant
    ready: bool = False
    hinted: bool = False
    aim: tuple[Cell, ...] = ()  # The cells tapped so far for a salvo.
    arranged: bool = False  # The player placed this fleet, rather than taking a random one.
    rank: int | None = None  # From 1, once the match has a result.
    by_link: bool = False  # Its player did not come from the game's channel, and may be a stranger there.
    walked_away: bool = False  # Of a duel without a result: this player left it, or never came.
    shares_hunt: bool = False  # Whoever has the match's link may play against this seat's hunt.

    @property
    def person(self) -> Person | None:
        return self.occupant if isinstance(self.occupant, Person) else None

    @property
    def player_id(self) -> int | None:
        return self.occupant.id if isinstance(self.occupant, Person) else None

    @property
    def recording(self) -> Recorded | None:
        return self.occupant if isinstance(self.occupant, Recorded) else None

    @property
    def shooter(self) -> Person | None:
        """Whose shots these are, whether they sit here or were recorded."""
        return self.occupant.owner if isinstance(self.occupant, Recorded) else self.person

    @property
    def name(self) -> str:
        return self.shooter.name if self.shooter else ""

    @property
    def is_outsider(self) -> bool:
        """Not known to belong where the game was posted. They learn nothing of that place, and post nothing in it."""
        return self.by_link or (self.person is not None and self.person.kind is PlayerKind.GUEST)

    @property
    def is_open(self) -> bool:
        return isinstance(self.occupant, Open)


def winner_among(seats: Sequence[Seat]) -> SeatNumber | None:
    """The seat that has first place to itself."""
    first = [number for number, seat in enumerate(seats) if seat.rank == 1]
    return first[0] if len(first) == 1 else None


def among_strangers(seats: Sequence[Seat], *known: SeatNumber | None, in_game: int = 0) -> tuple[Seat, ...]:
    """The seats as somebody sees them who knows only the people in the `known` ones."""
    return tuple(seat if number in known else _as_a_strangers(seat, in_game) for number, seat in enumerate(seats))


def with_names_apart(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """As in a party, a member keeps their name before a guest, who can type any."""
    people = {seat.shooter.id: seat.shooter for seat in seats if seat.shooter}
    if len(people) < 2:
        return tuple(seats)
    in_order = sorted(people.values(), key=lambda person: person.kind is PlayerKind.GUEST)
    names = told_apart(person.name for person in in_order)
    name_of = {person.id: name for person, name in zip(in_order, names, strict=True)}
    return tuple(_named(seat, name_of[seat.shooter.id]) if seat.shooter else seat for seat in seats)


def _named(seat: Seat, name: str) -> Seat:
    if seat.shooter is None or seat.name == name:
        return seat
    return _with_shooter(seat, replace(seat.shooter, name=name))


def _with_shooter(seat: Seat, person: Person) -> Seat:
    return replace(seat, occupant=replace(seat.recording, owner=person) if seat.recording else person)


def _as_a_strangers(seat: Seat, in_game: int) -> Seat:
    if seat.shooter is None or (seat.shooter.is_stranger and not in_game):
        return seat
    return _with_shooter(seat, seat.shooter.as_a_stranger(in_game))
