"""Games, players and moves as plain records."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypedDict

from db.core.records import Job, Write
from db.lobby.records import RecordedDuelRow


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
    origin_kind: str
    pace: str
    ahead: str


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
    by_link: bool
    has_left: bool
    shares_hunt: bool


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


class PartyShotRow(TypedDict):
    game_id: int
    round: int
    seat: int
    cell: int | None


class AttendeeRow(TypedDict):
    game_id: int
    player_id: int
    role: str
    points: int | None
    by_link: bool


class PlayerRow(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...


class StoredPlayer(NamedTuple):
    id: int
    name: str
    kind: str
    handle: int
    shows_name: bool
    alias_key: int


class StoredRecording(NamedTuple):
    """The hunt that a game is played against."""

    duel: RecordedDuelRow
    owner: StoredPlayer | None


class StoredGame(NamedTuple):
    game: GameRow
    seats: list[SeatRow]
    players: list[StoredPlayer | None]  # By seat.
    ships: list[ShipRow]
    shots: list[ShotRow]
    party_shots: list[PartyShotRow]
    attendees: list[AttendeeRow]
    recording: StoredRecording | None = None


class LiveSeat(NamedTuple):
    game_id: int
    version: int
    channel_id: int
    slot: int | None
    focused_at: int
    holds_channel: bool = False
    counts_to_limit: bool = False  # True even without a slot, for a game that a guest brought along.


class Playable(NamedTuple):
    """A game, a puzzle, or whatever else can be on a player's screen."""

    kind: str
    id: int
    number: int = 0  # Which part of it, where it has several.


class OnScreen(NamedTuple):
    playable: Playable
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
    handle: int = 0
    shows_name: bool = False
    alias_key: int = 0
    missed_a_notice: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """What one game gains. `game`, `boards` and `ships` are given only where they differ from what is stored."""

    game_id: int
    version: int | None  # The stored version that this was decided on; None for a new game.
    game: GameRow | None = None
    seats: Sequence[SeatRow] = ()
    ships: Sequence[ShipRow] = ()
    shots: Sequence[ShotRow] = ()
    party_shots: Sequence[PartyShotRow] = ()
    attendees: Sequence[AttendeeRow] = ()  # Those that are new, or have changed.
    reseats: bool = False  # `seats` replace all that are stored.


class Move(NamedTuple):
    """Everything that one interaction stores: all of it or none."""

    changes: Sequence[Change]
    players: Sequence[PlayerRow]  # Those who are new, or have a new name.
    interaction_id: int | None
    at: int
    jobs: Sequence[Job] = ()
    writes: Sequence[Write] = ()
    news: Sequence[str] = ()  # For other processes.


class FinishedGame(NamedTuple):
    id: int
    opponent: str
    rows: int
    cols: int
    won: bool | None  # None without a result.
    ended_at: int


class PastGames(NamedTuple):
    """Which of a player's finished games. Each field that is set narrows them."""

    player_id: int
    opponents: Sequence[str] = ()
    won: bool | None = None
    rival_id: int | None = None
    visibility: int | None = None
    without_visibility: int | None = None
    from_lobby: bool | None = None
    has_result: bool = False


class Bookmark(NamedTuple):
    """A finished game's place in a player's history."""

    ended_at: int
    game_id: int


class OpenChallenge(NamedTuple):
    invited_id: int | None  # None is anybody.
    from_lobby: bool


class PastGame(NamedTuple):
    id: int
    opponent: str
    origin: str
    seat: int
    rank: int | None  # None without a result.
    ended_at: int
    day: int | None
    guesses: int
    tournament_name: str | None
    edition: int | None
    rows: int
    cols: int
    fleet: str
    turns: str
    spacing: bool
    hinted: bool
    rival: StoredPlayer | None
    recording: StoredRecording | None = None
