"""The plain records that cross the storage boundary."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple, TypedDict

from sqlalchemy.ext.asyncio import AsyncConnection

Write = Callable[[AsyncConnection], Awaitable[None]]
"""More rows for the transaction of a move. If that is rolled back, it may run again."""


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
    public: bool
    salt: str
    status: str
    ending: str | None
    winner: int | None
    created_at: int
    turn_s: int | None
    deadline: int | None
    reminded: bool
    due_at: int | None
    message_channel_id: int | None
    message_id: int | None
    rematch_id: int | None
    message_guild_id: int | None
    tournament_id: int | None


class BoardRow(TypedDict):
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


class StoredGame(NamedTuple):
    game: GameRow
    boards: list[BoardRow]
    names: list[str]
    ships: list[ShipRow]
    shots: list[ShotRow]


class LiveSeat(NamedTuple):
    game_id: int
    version: int
    channel_id: int
    slot: int | None
    focused_at: int
    holds_channel: bool = False


class Profile(NamedTuple):
    name: str | None  # None for someone who is not stored.
    style: str
    live: list[LiveSeat]
    style_chosen: bool = False
    notices: str | None = None
    language: str | None = None
    locale: str | None = None


class Job(NamedTuple):
    """Work for later. There is one for each kind and key: a new one replaces the old."""

    kind: str
    key: str
    due_at: int
    guild_id: int | None = None  # The process that serves this server's shard runs it.
    payload: Mapping[str, Any] = MappingProxyType({})  # Stored as JSON.
    player_id: int | None = None  # It is deleted with this player,
    game_id: int | None = None  # or with this game.
    serial: int = 0  # Given when it is stored.
    attempts: int = 0


class Result(NamedTuple):
    """One player's share of a finished game."""

    guild_id: int | None
    player_id: int
    opponent: str
    periods: tuple[str, ...]
    won: bool
    guesses: int
    hits: int
    sets_record: bool
    at: int


class Skill(NamedTuple):
    mu: float
    sigma: float


class RatedDuel(NamedTuple):
    game_id: int
    guild_id: int
    winner_id: int
    loser_id: int
    at: int
    day_started_at: int
    daily_limit: int
    initial: Skill
    rate: Callable[[Skill, Skill], tuple[Skill, Skill]]  # Winner and loser, before and after.


@dataclass(frozen=True, slots=True)
class Change:
    """What one game gains. `game`, `boards` and `ships` are given only where they differ from what is stored."""

    game_id: int
    version: int | None  # The stored version that this was decided on; None for a new game.
    game: GameRow | None = None
    boards: Sequence[BoardRow] = ()
    ships: Sequence[ShipRow] = ()
    shots: Sequence[ShotRow] = ()


class Move(NamedTuple):
    """Everything that one interaction stores: all of it or none."""

    changes: Sequence[Change]
    names: dict[int, str]
    interaction_id: int | None
    at: int
    jobs: Sequence[Job] = ()
    writes: Sequence[Write] = ()
