"""A game among people and in time: who sits where, whether it counts, and how it ends.

Times are seconds since the Unix epoch, always passed in.
"""

from dataclasses import dataclass, replace
from typing import Any

from bot.game.aiming import check_cells
from bot.game.errors import NotNow
from bot.game.game import Game
from bot.game.kinds import Kind, kind_of
from bot.game.rules import COMPUTERS, Layout, Opponent
from bot.game.states import Ending, Seat, Status


@dataclass(frozen=True, slots=True)
class Clock:
    turn_s: int
    deadline: int
    reminded: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    opponent: Opponent
    game: Game
    seats: tuple[Seat, Seat]
    created_at: int
    guild_id: int | None = None  # Where it began, which is where its result counts.
    public: bool = False
    salt: str = ""
    status: Status = Status.LIVE
    version: int = 0
    ending: Ending | None = None
    winner: int | None = None
    ended_at: int | None = None
    day: int | None = None  # A daily puzzle's day, counted from the Unix epoch.
    clock: Clock | None = None
    message: tuple[int, int] | None = None  # The channel and id of a duel's public board.
    rematch_id: int | None = None
    tournament_id: int | None = None

    @property
    def kind(self) -> Kind:
        return kind_of(self.opponent, self.tournament_id is not None)

    def seat_of(self, player_id: int) -> int:
        for index, seat in enumerate(self.seats):
            if seat.player_id == player_id:
                return index
        raise NotNow("This is someone else's game. Start your own with `/start`.")

    def with_seat(self, index: int, **changes: Any) -> "Match":
        seat = replace(self.seats[index], **changes)
        return replace(self, seats=(self.seats[0], seat) if index else (seat, self.seats[1]))

    @property
    def computer_to_move(self) -> bool:
        return self.status is Status.LIVE and self.opponent in COMPUTERS and self.game.turn == 1

    def sets_record(self, seat: int) -> bool:
        """Duels and daily puzzles set none, since a friend can tell you where those ships are."""
        honest = self.opponent not in (Opponent.DUEL, Opponent.DAILY) and not self.seats[seat].hinted
        return honest and self.winner == seat and self.game.rules.is_standard

    def check_not_over(self) -> None:
        if self.status.is_over:
            what = "This challenge has expired" if self.ending is Ending.EXPIRED else "This game is over"
            raise NotNow(f"{what}. Start another with `/{'duel' if self.opponent is Opponent.DUEL else 'start'}`.")

    def check_turn(self, seat: int) -> None:
        self.check_not_over()
        if self.status is not Status.LIVE:
            raise NotNow("The duel begins when both players have pressed Ready.")
        self.game.check_turn(seat)

    def fire(self, seat: int, cells: tuple[int, ...], now: int) -> "Match":
        self.check_turn(seat)
        clock = self.clock and Clock(self.clock.turn_s, now + self.clock.turn_s)
        match = replace(self, game=self.game.fire(seat, cells), clock=clock)
        if match.seats[seat].aim:
            match = match.with_seat(seat, aim=())
        return match if match.game.winner is None else match.end(Ending.SUNK, seat, now)

    def tap(self, seat: int, cell: int, now: int) -> "Match":
        """Add a cell to the volley, and fire once the volley is whole."""
        self.check_turn(seat)
        cells = (*self.seats[seat].aim, cell)
        if len(cells) == self.game.volley_size(seat):
            return self.fire(seat, cells, now)
        check_cells(self.game.charts[seat], cells)
        return self.with_seat(seat, aim=cells)

    def place(self, seat: int, layout: Layout) -> "Match":
        self.check_not_over()
        return replace(self, game=self.game.place(seat, layout))

    def take_hint(self, seat: int) -> "Match":
        if self.opponent in (Opponent.DUEL, Opponent.DAILY):
            where = "a duel" if self.opponent is Opponent.DUEL else "the daily puzzle"
            raise NotNow(f"There are no hints in {where}. `/review` coaches you once it is over.")
        self.check_turn(seat)
        return self.with_seat(seat, hinted=True)

    def concede(self, seat: int, ending: Ending, now: int) -> "Match":
        """A loss once this seat has fired, and no result before that."""
        self.check_not_over()
        return self.end(ending, 1 - seat if self.game.charts[seat].fired else None, now)

    def end(self, ending: Ending, winner: int | None, now: int) -> "Match":
        first, second = (replace(seat, channel_id=None, slot=None, aim=()) for seat in self.seats)
        status = Status.VOID if winner is None else Status.FINISHED
        return replace(self, seats=(first, second), status=status, ending=ending, winner=winner, ended_at=now)
