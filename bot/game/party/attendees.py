"""What a party knows of the people of its evening, besides their seats."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    PLAYER = "player"
    WAITING = "waiting"  # Came late, watches, and is seated in the next party.
    REMOVED = "removed"  # By the host, for the rest of the evening.


class Attendee(NamedTuple):
    player_id: int
    role: Role = Role.PLAYER
    points: int | None = None  # From the evening's earlier parties, if they played in any.
    by_link: bool = False  # How somebody who waits has come.
