"""Games as the service hosts them. The rules know nothing of where a game counts, or where each seat plays."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Protocol, Self

from bot.game.lobby.duels import is_owed_a_recording
from bot.game.match import duel
from bot.game.match.match import INVITED_SEAT, Clock, Match
from bot.game.match.states import Ending, Pace, PlayerKind, Seat, SeatNumber, Status, Visibility
from bot.game.match.view import MatchView, history_of, view_of
from bot.game.parsing.clock_text import DEFAULT_TURN_S
from bot.game.party import rounds
from bot.game.party.party import Party
from bot.service.core.views import NO_CHANNEL, NOWHERE, HostedHistory, HostedView, Presence
from db.core.records import PAGES


class Hosted(Protocol):
    """What the store, the clocks, the holds and the private boards need of every kind of game."""

    @property
    def id(self) -> int: ...
    @property
    def version(self) -> int: ...
    @property
    def status(self) -> Status: ...
    @property
    def seats(self) -> tuple[Seat, ...]: ...
    @property
    def clock(self) -> Clock | None: ...
    @property
    def guild_id(self) -> int | None: ...

    @property
    def awaited(self) -> frozenset[SeatNumber]:
        """The seats that have something to do."""

    @property
    def screen_progress(self) -> str:
        """Changes whenever a player's screen must change unasked."""

    def progress_of(self, seat: SeatNumber) -> str:
        """Changes when that seat's turn ends, and its holds with it."""

    @property
    def due_at(self) -> int | None:
        """When its clock next has something to do."""

    @property
    def ways_in(self) -> list[int | None]:
        """Those that must be up for its clock to run: PAGES, a server's id, or None for direct messages."""

    @property
    def cache_weight(self) -> int:
        """Its size in memory, counted in ships."""

    def as_stored(self, before: Self | None, by: int | None) -> Self:
        """With its next version, and whatever else follows from that player's move."""

    def outdates_private_boards(self, before: Self | None) -> bool:
        """Whether the move calls for redrawing its players' private messages in Discord."""


@dataclass(frozen=True, slots=True)
class HostedMatch(Match):
    """The rules take it for a plain match, and hand these fields back untouched."""

    guild_id: int | None = None  # Where it began, which is where its result counts.
    presences: tuple[Presence, ...] = ()  # By seat.

    def with_presence(self, seat: SeatNumber, **changes: Any) -> Self:
        presences = list(self.presences)
        presences[seat] = presences[seat]._replace(**changes)
        return replace(self, presences=tuple(presences))

    @property
    def due_at(self) -> int | None:
        return duel.due_at(self)

    @property
    def ways_in(self) -> list[int | None]:
        return list(dict.fromkeys(self._way_in(seat) for seat in sorted(self.awaited)))

    @property
    def cache_weight(self) -> int:
        return max(5, len(self.game.rules.fleet))

    def as_stored(self, before: "HostedMatch | None", by: int | None) -> "HostedMatch":
        return following_the_move(before, replace(self, version=before.version + 1) if before else self, by)

    def outdates_private_boards(self, before: "HostedMatch | None") -> bool:
        if not self.kind.two_players or self.kind.recorded:
            return False
        if self.pace is not Pace.OWN and Visibility.AUDIENCE in self.visibility:
            return False
        if before and before.screen_progress == self.screen_progress:
            return False
        earlier = before or self
        # One that is over has no channels any more, so it may have been played in Discord.
        return earlier.status.is_over or any(each.channel_id for each in (*earlier.presences, *self.presences))

    def _way_in(self, seat: SeatNumber) -> int | None:
        person = self.seats[seat].person or self.seats[0].person  # Whoever asked stands in for an open seat.
        channel = self.presences[seat].channel
        if (person and person.kind is not PlayerKind.DISCORD) or (channel and channel.id == NO_CHANNEL):
            return PAGES
        if channel is None and Visibility.AUDIENCE not in self.visibility:  # A challenge that was made on the page.
            return PAGES
        return channel.guild_id if channel else self.guild_id


@dataclass(frozen=True, slots=True)
class HostedParty(Party):
    guild_id: int | None = None

    @property
    def due_at(self) -> int | None:
        return rounds.due_at(self)

    @property
    def ways_in(self) -> list[int | None]:
        return list(dict.fromkeys(PAGES if seat in self.invited else self.guild_id for seat in self.people))

    @property
    def cache_weight(self) -> int:
        return 3 * len(self.seats) + 1

    def as_stored(self, before: "HostedParty | None", by: int | None) -> "HostedParty":
        return replace(self, version=before.version + 1) if before else self

    def outdates_private_boards(self, before: "HostedParty | None") -> bool:
        has_changed = before is not None and before.screen_progress != self.screen_progress
        return has_changed and Visibility.AUDIENCE in self.visibility

    def is_new_round(self, before: "HostedParty | None") -> bool:
        """Also at the start and at the end."""
        return before is not None and before.progress != self.progress


HostedGame = HostedMatch | HostedParty
"""Every kind that the store can load. Each is `Hosted`."""


_MATCH_VALUES = attrgetter(*(field.name for field in fields(Match)))
_VIEW_VALUES = attrgetter(*(field.name for field in fields(MatchView)))


def hosted(match: Match, guild_id: int | None = None, *presences: Presence) -> HostedMatch:
    """Seats after the last of `presences` are played nowhere."""
    nowhere = (NOWHERE,) * (len(match.seats) - len(presences))
    values: tuple[Any, ...] = *_MATCH_VALUES(match), guild_id, presences + nowhere
    return HostedMatch(*values)


def with_hosting(view: MatchView, match: HostedMatch) -> HostedView:
    values: tuple[Any, ...] = *_VIEW_VALUES(view), match.guild_id, match.presences
    return HostedView(*values)


def hosted_view(match: HostedMatch, seat: SeatNumber, now: int | None = None) -> HostedView:
    return with_hosting(view_of(match, seat, now), match)


def hosted_history(match: HostedMatch, seat: SeatNumber, now: int | None = None) -> HostedHistory:
    history = history_of(match, seat, now)
    return HostedHistory(with_hosting(history.view, match), history.volleys)


def _ends_unseen(before: HostedMatch, after: HostedMatch, seat: SeatNumber, by: int | None) -> bool:
    if not after.kind.two_players or after.seats[seat].player_id in (None, by) or is_owed_a_recording(after, seat):
        return False
    if before.status is Status.CHALLENGE:  # Whoever was challenged asked for nothing.
        return seat != INVITED_SEAT
    is_brisk = after.pace is Pace.LIVE and after.clock is not None and after.clock.turn_s <= DEFAULT_TURN_S
    return not (is_brisk and after.ending is Ending.SUNK)


def following_the_move(before: HostedMatch | None, after: HostedMatch, by: int | None) -> HostedMatch:
    """An ended match frees its channels and slots. A duel's new turn, or its end, asks for its player's attention."""
    if before and before.status.is_over:
        return after
    if after.status.is_over:
        freed = (
            Presence(focused_at=each.focused_at, awaits_attention=_ends_unseen(before or after, after, seat, by))
            for seat, each in enumerate(after.presences)
        )
        return replace(after, presences=tuple(freed))
    if not after.kind.two_players or after.status is not Status.LIVE:
        return after
    if after.pace is Pace.OWN:  # Only its notices call, and a shot answers them.
        fired = [seat for seat in (0, 1) if before and before.chart_of(seat).fired != after.chart_of(seat).fired]
        return after.with_presence(fired[0], awaits_attention=False) if fired else after
    if before and before.status is Status.LIVE and len(before.game.volleys) == len(after.game.volleys):
        return after
    awaited = after.awaited
    presences = (each._replace(awaits_attention=seat in awaited) for seat, each in enumerate(after.presences))
    return replace(after, presences=tuple(presences))
