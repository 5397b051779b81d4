"""A party among people and in time. It has a match's seats, statuses and clock, and a sea in place of a game."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from bot.game.errors import NextStep, NotNow
from bot.game.match.match import Clock
from bot.game.match.states import Computer, Ending, Seat, SeatNumber, Status, Visibility
from bot.game.party.attendees import Attendee
from bot.game.party.sea import Sea
from bot.i18n.messages import Message

ROUNDS_WAITED_FOR = 2  # After missing this many in a row, a player holds nobody up.


@dataclass(frozen=True, slots=True)
class Party:
    """While it gathers, its status is CHALLENGE. A seat's `aim` is its secret pick for this round."""

    id: int
    seats: tuple[Seat, ...]
    created_at: int
    clock: Clock
    visibility: Visibility = Visibility.AUDIENCE | Visibility.SITE
    status: Status = Status.CHALLENGE
    sea: Sea | None = None  # From the start on.
    left: frozenset[SeatNumber] = frozenset()  # After the start. Their ships stay in the sea.
    version: int = 0
    ending: Ending | None = None
    ended_at: int | None = None
    rematch_id: int | None = None
    attendees: tuple[Attendee, ...] = ()  # By id.

    @property
    def people(self) -> list[SeatNumber]:
        """Those who are still in it, in order of arrival."""
        return [number for number, seat in enumerate(self.seats) if seat.person and number not in self.left]

    @property
    def progress(self) -> str:
        """Changes with every round, and at the start and the end. Posts and jobs store it, so its form is fixed."""
        return f"{self.status}:{len(self.sea.rounds) if self.sea else 0}"

    @property
    def screen_progress(self) -> str:
        return f"{self.progress}:last call" if self.is_last_call else self.progress

    @property
    def is_last_call(self) -> bool:
        """Most have picked, and the round has been cut short for the others."""
        return self.status is Status.LIVE and self.clock.reminded

    def has_player(self, player_id: int | None) -> bool:
        """They have a seat, and have not left."""
        return self.find_seat(player_id) in self.people

    def progress_of(self, seat: SeatNumber) -> str:
        """All seats move in the same round."""
        return self.progress

    @property
    def invited(self) -> list[SeatNumber]:
        """Those who came by a link, rather than from its channel."""
        return [number for number, seat in enumerate(self.seats) if seat.by_link]

    @property
    def computers(self) -> list[SeatNumber]:
        return [number for number, seat in enumerate(self.seats) if isinstance(seat.occupant, Computer)]

    @property
    def host(self) -> SeatNumber | None:
        return next(iter(self.people), None)

    @property
    def absent(self) -> frozenset[SeatNumber]:
        """The people whom nobody waits for, until they pick again."""
        if self.sea is None or self.status.is_over:
            return frozenset()
        silent = (seat for seat in self.people if not self.seats[seat].aim)
        return frozenset(seat for seat in silent if self.sea.rounds_missed(seat) >= ROUNDS_WAITED_FOR)

    @property
    def awaited(self) -> frozenset[SeatNumber]:
        if self.status is not Status.LIVE:
            return frozenset()
        return frozenset(seat for seat in self.people if not self.seats[seat].aim) - self.absent

    def find_seat(self, player_id: int | None) -> SeatNumber | None:
        seated = (number for number, seat in enumerate(self.seats) if seat.person and seat.player_id == player_id)
        return next(seated, None)

    def seat_of(self, player_id: int) -> SeatNumber:
        """Refuses somebody who never joined, or has left."""
        if (seat := self.find_seat(player_id)) is None or seat in self.left:
            raise NotNow(Message("You are not in this party."), NextStep.START_PARTY)
        return seat

    def with_seat(self, index: SeatNumber, **changes: Any) -> Self:
        seats = list(self.seats)
        seats[index] = replace(seats[index], **changes)
        return replace(self, seats=tuple(seats))

    def check_not_over(self) -> None:
        if self.status.is_over:
            raise NotNow(Message("This party is over."), NextStep.START_PARTY)

    def called_off(self, ending: Ending, now: int) -> Self:
        seats = tuple(replace(seat, aim=()) for seat in self.seats)
        return replace(self, seats=seats, status=Status.VOID, ending=ending, ended_at=now)


AnyParty = TypeVar("AnyParty", bound=Party)
"""A rule hands back whatever else its caller keeps with a party."""
