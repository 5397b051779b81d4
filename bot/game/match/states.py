"""The words for where a match stands and who sits at it, shared by matches and their views."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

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


@dataclass(frozen=True, slots=True)
class Seat:
    """One side of a match. The computer, an open seat and a player who was forgotten have no `player_id`."""

    player_id: int | None = None
    name: str = ""
    channel_id: int | None = None  # Where this player's typed commands reach the match, while it lasts.
    slot: int | None = None  # Which of the player's limited places for live games it takes up.
    focused_at: int = 0  # Highest for the game that this player last played in that channel.
    ready: bool = False
    hinted: bool = False
    aim: tuple[Cell, ...] = ()  # The cells tapped so far for a salvo.
    guild_id: int | None = None  # The server of `channel_id`.
    arranged: bool = False  # The player placed this fleet, rather than taking a random one.
    called: bool = False  # It has become this player's turn since they last chose a game in that channel.
