"""Games, players and moves as plain records."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from db.core.records import Job, Write


class GameRow(TypedDict):
    id: int
    version: int
    opponent: str
    rows: int
    cols: int
    fleet: str
    origin: int
    turns: str
    spacing: bool
    first_seat: int
    guild_id: int | None
    visibility: int
    salt: str
    status: str
    ending: str | None
    winner: int | None
    created_at: int
    turn_s: int | None
    deadline: int | None
    reminded: bool
    due_at: int | None
    rematch_id: int | None
    tournament_id: int | None


class SeatRow(TypedDict):
    game_id: int
    seat: int
    player_id: int | None
    channel_id: int | None
    slot: int | None
    focused_at: int
    ready: bool
    hinted: bool
    aim: str
    day: int | None
    ended_at: int | None
    channel_guild_id: int | None
    arranged: bool
    called: bool
    holds_channel: bool
    occupant: str
    rank: int | None


class ShipRow(TypedDict):
    game_id: int
    seat: int
    number: int
    length: int
    cell: int
    vertical: bool


class ShotRow(TypedDict):
    game_id: int
    seat: int
    cell: int
    volley: int
    position: int


PlayerRow = tuple[int, str, str]
"""An id, a name and a kind."""


class StoredGame(NamedTuple):
    game: GameRow
    seats: list[SeatRow]
    players: list[PlayerRow | None]  # By seat.
    ships: list[ShipRow]
    shots: list[ShotRow]


class LiveSeat(NamedTuple):
    game_id: int
    version: int
    channel_id: int
    slot: int | None
    focused_at: int
    holds_channel: bool = False


class Thing(NamedTuple):
    """A game, a puzzle, or whatever else can be on a player's screen."""

    kind: str
    id: int
    number: int = 0  # Which part of it, where it has several.


class OnScreen(NamedTuple):
    thing: Thing
    at: int
    interrupted: bool = False  # News of something else has arrived in that channel since.


class Profile(NamedTuple):
    name: str | None  # None for someone who is not stored.
    style: str
    live: list[LiveSeat]
    on_screen: dict[int, OnScreen]  # By channel.
    style_chosen: bool = False
    notices: str | None = None
    language: str | None = None
    locale: str | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """What one game gains. `game`, `boards` and `ships` are given only where they differ from what is stored."""

    game_id: int
    version: int | None  # The stored version that this was decided on; None for a new game.
    game: GameRow | None = None
    seats: Sequence[SeatRow] = ()
    ships: Sequence[ShipRow] = ()
    shots: Sequence[ShotRow] = ()


class Move(NamedTuple):
    """Everything that one interaction stores: all of it or none."""

    changes: Sequence[Change]
    players: Sequence[PlayerRow]  # Those who are new, or have a new name.
    interaction_id: int | None
    at: int
    jobs: Sequence[Job] = ()
    writes: Sequence[Write] = ()


class FinishedGame(NamedTuple):
    id: int
    opponent: str
    rows: int
    cols: int
    won: bool
    ended_at: int
