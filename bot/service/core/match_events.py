"""What a move brought about. Events hold whole matches, hidden ships included, so they stay in the service."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.game.match.states import Pace, SeatNumber, Status
from bot.service.core.hosted import Hosted, HostedMatch

AnyHosted = TypeVar("AnyHosted", bound=Hosted)


@dataclass(frozen=True, slots=True)
class MatchEvent:
    match: HostedMatch
    before: HostedMatch | None  # None for a match that is new.
    by: int | None  # The player who moved. None for the clock, or for the service itself.
    at: int

    def caused_by(self, seat: SeatNumber) -> bool:
        return self.by is not None and self.match.seats[seat].player_id == self.by


class Challenged(MatchEvent):
    pass


class Accepted(MatchEvent):
    pass


class Paired(MatchEvent):
    """The service seated two players, with no challenge."""


class Readied(MatchEvent):
    """One player is ready, and waits for the other."""


class Started(MatchEvent):
    """The first shot may be fired."""


class TurnPassed(MatchEvent):
    """A volley was fired, and the game goes on. On a streak the turn passes to the same seat."""


class Reminded(MatchEvent):
    """The turn's time is running out."""


class Ended(MatchEvent):
    """With a result or without: see `match.status`."""


@dataclass(frozen=True, slots=True)
class Changed(Generic[AnyHosted]):
    """The last event of every move, in any kind of game. A small move, such as aiming, has no other."""

    game: AnyHosted
    before: AnyHosted | None  # None for a game that is new.
    at: int


@dataclass(frozen=True, slots=True)
class PlayerForgotten:
    """The player is being erased. What is written for this event is written while they still exist."""

    player_id: int
    at: int


Event = MatchEvent | Changed[Any] | PlayerForgotten

_ON_ARRIVAL = {Status.CHALLENGE: Challenged, Status.PLACING: Paired, Status.LIVE: Started}
_ON_ENTERING = {Status.PLACING: Accepted, Status.LIVE: Started, Status.FINISHED: Ended, Status.VOID: Ended}


def events_between(before: Hosted | None, after: Hosted, by: int | None, at: int) -> Iterator[Event]:
    if isinstance(after, HostedMatch) and isinstance(before, HostedMatch | None):
        yield from (event(after, before, by, at) for event in _what_happened(before, after))
    yield Changed(after, before, at)


def _what_happened(before: HostedMatch | None, after: HostedMatch) -> Iterator[type[MatchEvent]]:
    if before is None:
        yield _ON_ARRIVAL.get(after.status, Ended)
    elif after.status is not before.status:
        yield _ON_ENTERING[after.status]
    elif after.pace is Pace.LIVE and len(after.game.volleys) > len(before.game.volleys):
        yield TurnPassed
    elif _players_ready(after) > _players_ready(before):
        yield Readied
    elif _was_reminded(after) and not _was_reminded(before):
        yield Reminded


def _players_ready(match: HostedMatch) -> int:
    return sum(seat.ready for seat in match.seats)


def _was_reminded(match: HostedMatch) -> bool:
    return match.clock is not None and match.clock.reminded
