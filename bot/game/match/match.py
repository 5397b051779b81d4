"""A game among people and in time: who sits where, whether it counts, and how it ends.

Times are seconds since the Unix epoch, always passed in.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from bot.game.board.aiming import check_cells
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.board.rules import COMPUTERS, Layout, Opponent
from bot.game.errors import NextStep, NotNow
from bot.game.match import hunts
from bot.game.match.game import Game
from bot.game.match.kinds import Kind, kind_of
from bot.game.match.states import (
    Ending,
    Origin,
    Pace,
    Seat,
    SeatNumber,
    Status,
    Takeover,
    Visibility,
    other_seat,
    winner_among,
)
from bot.i18n.messages import Message

INVITED_SEAT = 1
TIME_TO_PLACE_S = 120  # At one's own pace, for whoever has just accepted. The first shot fixes both fleets.


@dataclass(frozen=True, slots=True)
class Clock:
    turn_s: int  # At one's own pace, for the whole hunt.
    deadline: int
    reminded: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    opponent: Opponent
    game: Game
    seats: tuple[Seat, ...]
    created_at: int
    visibility: Visibility = Visibility.PLAYERS
    salt: str = ""
    status: Status = Status.LIVE
    version: int = 0
    ending: Ending | None = None
    ended_at: int | None = None
    day: int | None = None  # A daily board's day, counted from the Unix epoch.
    clock: Clock | None = None
    rematch_id: int | None = None
    tournament_id: int | None = None
    origin: Origin = Origin.CHOSEN
    pace: Pace = Pace.LIVE
    ahead: hunts.Ahead = ()  # At one's own pace, the shots whose turn has not come.
    takeover: Takeover | None = None  # As secret as those, since it tells a recording's length.

    @property
    def kind(self) -> Kind:
        return kind_of(self.opponent, self.tournament_id is not None, self.origin, self.seats[1].recording is not None)

    @property
    def winner(self) -> SeatNumber | None:
        return winner_among(self.seats)

    @property
    def awaited(self) -> frozenset[SeatNumber]:
        """The seats that have something to do: answer, get ready, or fire."""
        if self.status is Status.LIVE and self.pace is Pace.OWN:
            return self.still_placing or frozenset(seat for seat in (0, 1) if self.chart_of(seat).afloat)
        if self.status is Status.LIVE:
            return frozenset([self.game.turn])
        if self.status is Status.PLACING:
            return frozenset(number for number, seat in enumerate(self.seats) if not seat.ready)
        return frozenset([INVITED_SEAT] if self.status is Status.CHALLENGE else [])

    @property
    def from_lobby(self) -> bool:
        return self.origin.is_lobby

    @property
    def still_placing(self) -> frozenset[SeatNumber]:
        """At one's own pace, whoever has just accepted. They may fire at once, and their rival waits for them."""
        if self.status is not Status.LIVE or self.pace is not Pace.OWN:
            return frozenset()
        return frozenset(number for number, seat in enumerate(self.seats) if not seat.ready)

    @property
    def has_shots(self) -> bool:
        """A recording's shots count only once they land."""
        return bool(self.game.volleys) or (bool(self.ahead) and not self.kind.recorded)

    @property
    def shots_landed(self) -> int:
        return sum(chart.fired.bit_count() for chart in self.game.charts)

    @property
    def progress(self) -> str:
        """Changes whenever what a player was told is no longer news. Posts and jobs store it, so its form is fixed."""
        if self.pace is Pace.OWN:  # Its players are told of no single shot.
            return f"{self.status}:{self.pace}"
        return f"{self.status}:{self.shots_landed}"

    @property
    def screen_progress(self) -> str:
        """Changes whenever a player's screen must change unasked. Private boards store it."""
        if self.still_placing:
            return Status.PLACING
        if self.status is Status.VOID and self.from_lobby and self.rematch_id:
            return "replaced"
        # At one's own pace, a rival's shot is shown only with one's own.
        if self.pace is Pace.OWN or self.status is not Status.LIVE:
            return self.status
        return self.progress

    @property
    def public_state(self) -> tuple[object, ...]:
        """Differs whenever a duel's public board would, and at the reminder: only an edit finds that it was deleted."""
        deadline = self.clock.deadline if self.clock else None
        if self.pace is Pace.OWN:
            return self.progress, deadline
        is_reminded = self.clock is not None and self.clock.reminded
        return self.progress, deadline, is_reminded, *((seat.ready, seat.aim) for seat in self.seats)

    def progress_of(self, seat: SeatNumber) -> str:
        """Changes when that seat moves. Holds store it."""
        return f"{self.status}:{self.chart_of(seat).fired.bit_count()}"

    def check_reviewable(self) -> None:
        """A hunt is kept even where a rival left it without a result."""
        if self.status is not Status.FINISHED and not (self.status.is_over and self.has_shots):
            raise NotNow(Message("That game has no result to look back on."))

    def chart_of(self, seat: SeatNumber) -> Chart:
        """What that seat's player knows of the other's board."""
        return hunts.chart_of(self.game, self.ahead, seat)

    def seat_of(self, player_id: int) -> SeatNumber:
        for index, seat in enumerate(self.seats):
            if seat.player_id == player_id:
                return index
        raise NotNow(Message("This is someone else's game."), NextStep.START_GAME)

    def with_seat(self, index: SeatNumber, **changes: Any) -> Self:
        seats = list(self.seats)
        seats[index] = replace(seats[index], **changes)
        return replace(self, seats=tuple(seats))

    @property
    def computer_to_move(self) -> bool:
        is_live = self.status is Status.LIVE and self.pace is Pace.LIVE
        return is_live and self.opponent in COMPUTERS and self.game.turn == 1

    def may_fire(self, seat: SeatNumber) -> bool:
        return self.status is Status.LIVE and seat in self.awaited

    def sets_record(self, seat: SeatNumber) -> bool:
        honest = self.kind.sets_records and not self.seats[seat].hinted
        return honest and self.winner == seat and self.game.rules.is_standard

    def check_not_over(self) -> None:
        if not self.status.is_over:
            return
        next_step = NextStep.START_DUEL if self.kind.two_players else NextStep.START_GAME
        if self.ending is Ending.EXPIRED:
            raise NotNow(Message("This challenge has expired."), next_step)
        raise NotNow(Message("This game is over."), next_step)

    def check_turn(self, seat: SeatNumber) -> None:
        self.check_not_over()
        if self.pace is Pace.OWN:
            self._check_hunting(seat)
            return
        if self.status is not Status.LIVE:
            raise NotNow(Message("The duel begins when both players have pressed Ready."))
        self.game.check_turn(seat)

    def _check_hunting(self, seat: SeatNumber) -> None:
        if self.status is not Status.LIVE:
            raise NotNow(Message("The duel begins when the challenge has been accepted."))
        if other_seat(seat) in self.still_placing:
            raise NotNow(Message("Your rival is placing their ships. You can fire once they do, or in two minutes."))
        if seat not in self.awaited:
            raise NotNow(Message("Your hunt is done. The result comes when your rival has caught up."))

    def _fire_at_own_pace(self, seat: SeatNumber, cells: tuple[Cell, ...], now: int) -> Self:
        game, ahead = hunts.fire(self.game, self.ahead, seat, cells)
        match = replace(self, game=game, ahead=ahead)
        if seat in self.still_placing:
            match = match.with_seat(seat, ready=True)
        if self.kind.recorded and self.clock:  # Nobody is waiting, so only idleness ends it.
            match = replace(match, clock=Clock(self.clock.turn_s, now + self.clock.turn_s))
        return match if game.winner is None else match.end(Ending.SUNK, game.winner, now)

    def fire(self, seat: SeatNumber, cells: tuple[Cell, ...], now: int) -> Self:
        self.check_turn(seat)
        if self.pace is Pace.OWN:
            return self._fire_at_own_pace(seat, cells, now)
        clock = self.clock and Clock(self.clock.turn_s, now + self.clock.turn_s)
        match = replace(self, game=self.game.fire(seat, cells), clock=clock)
        if match.game.winner is not None:
            return match.end(Ending.SUNK, seat, now)
        return match.with_seat(seat, aim=()) if match.seats[seat].aim else match

    def tap(self, seat: SeatNumber, cell: Cell, now: int) -> Self:
        """Adds a cell to the volley, or takes back one that is in it. Fires once the volley is whole."""
        self.check_turn(seat)
        aim = self.seats[seat].aim
        if cell in aim:
            return self.with_seat(seat, aim=tuple(aimed for aimed in aim if aimed != cell))
        cells = (*aim, cell)
        if len(cells) == self.game.volley_size(seat):
            return self.fire(seat, cells, now)
        check_cells(self.game.charts[seat], cells)
        return self.with_seat(seat, aim=cells)

    def check_placeable(self, seat: SeatNumber) -> None:
        self.check_not_over()
        if self.kind.recorded:
            raise NotNow(Message("Your rival's shots were fired at this very fleet, so it cannot move."))
        self.game.check_placeable(seat)
        if self.has_shots:
            raise NotNow(Message("Ships cannot move once the first shot has been fired."))

    def place(self, seat: SeatNumber, layout: Layout, arranged: bool = False) -> Self:
        """`arranged` says that the player chose this layout, rather than shuffling to it."""
        self.check_placeable(seat)
        return replace(self, game=self.game.place(seat, layout)).with_seat(seat, arranged=arranged)

    def take_hint(self, seat: SeatNumber) -> Self:
        if self.kind.no_hints:
            raise NotNow(self.kind.no_hints, NextStep.REVIEW_LATER)
        self.check_turn(seat)
        return self.with_seat(seat, hinted=True)

    def concede(self, seat: SeatNumber, ending: Ending, now: int) -> Self:
        self.check_not_over()
        rival = other_seat(seat)
        if self.kind.leaving_loses(self.chart_of(seat), self.game.charts[rival]):
            return self.end(ending, rival, now)
        return self.call_off(ending, [seat], now)

    def call_off(self, ending: Ending, walked_away: Iterable[SeatNumber], now: int) -> Self:
        """Without a result, because of those seats."""
        match = self
        for seat in walked_away:
            match = match.with_seat(seat, walked_away=True)
        return match.end(ending, None, now)

    def end(self, ending: Ending, winner: SeatNumber | None, now: int) -> Self:
        def rank(number: SeatNumber) -> int | None:
            if winner is None:
                return None
            return 1 if number == winner else 2

        seats = tuple(replace(seat, aim=(), rank=rank(number)) for number, seat in enumerate(self.seats))
        status = Status.VOID if winner is None else Status.FINISHED
        game = self.game
        if self.ahead and not self.kind.recorded:  # What is left of a recording stays secret, for its next rival.
            game = hunts.with_shots_ahead(game, self.ahead, self.ahead[0].seat)
        return replace(self, game=game, ahead=(), seats=seats, status=status, ending=ending, ended_at=now)


AnyMatch = TypeVar("AnyMatch", bound=Match)
"""A rule hands back whatever else its caller keeps with a match."""
