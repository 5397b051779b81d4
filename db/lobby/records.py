"""Offers, recordings and reports as plain records."""

from enum import StrEnum
from typing import Any, NamedTuple


class OfferRow(NamedTuple):
    """Somebody who is waiting for a live rival."""

    player_id: int
    serial: int
    digest: str
    rating: int
    expires_at: int
    channel_id: int
    guild_id: int | None
    screen: list[Any] | None = None


class Seeker(NamedTuple):
    player_id: int
    digest: str
    rating: int


class RecordingRow(NamedTuple):
    game_id: int
    seat: int
    owner_id: int
    digest: str
    rating: int
    by_guest: bool
    recorded_at: int


class ShownAs(StrEnum):
    """What whoever plays against a hunt knows its owner by."""

    NAME = "name"
    ALIAS = "alias"
    ONE_OFF_ALIAS = "one-off alias"


class RecordedDuelRow(NamedTuple):
    game_id: int
    source_game_id: int
    source_seat: int
    owner_id: int | None
    shown_as: str
    recorded_at: int
    rating: int | None
    own_shots: int
    level: str
    is_shared: bool


class RecordingOutcome(StrEnum):
    WON = "won"
    LOST = "lost"
    NO_RESULT = "no result"


class Score(NamedTuple):
    won: int = 0
    lost: int = 0


class TallyMessage(NamedTuple):
    game_id: int
    message_id: int
    seat: int
    channel_id: int
    guild_id: int | None
    pressed_at: int


class Reported(NamedTuple):
    """All the reports against one player for one reason."""

    player_id: int
    name: str
    handle: int
    reason: str
    reporters: int
    last_at: int
