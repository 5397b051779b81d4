"""The live duels that the lobby begins, who has walked out of one, and who is owed another."""

from dataclasses import replace

from bot.game.board.rules import Opponent
from bot.game.match.game import Game
from bot.game.match.kinds import LOBBY
from bot.game.match.match import Clock, Match
from bot.game.match.states import Ending, Origin, Pace, Person, Seat, SeatNumber, Status, Visibility, other_seat
from bot.game.match.view import MatchView, view_of

SEEKER = 1  # The seat of whoever found the other waiting.
READY_WITHIN_S, TURN_S = 60, 120
ABANDONED_FOR_FREE, FIRST_WAIT_S, LONGEST_WAIT_S = 2, 300, 86_400


def live_duel(match_id: int, game: Game, people: tuple[Person, Person], now: int) -> Match:
    seats, clock = tuple(map(Seat, people)), Clock(TURN_S, now + READY_WITHIN_S)
    return in_the_lobby(Match(match_id, Opponent.DUEL, game, seats, now, status=Status.PLACING, clock=clock))


def in_the_lobby(match: Match) -> Match:
    return replace(match, origin=Origin.LOBBY, visibility=Visibility.SITE)


def is_owed_a_recording(game: Match | MatchView, seat: SeatNumber) -> bool:
    """They were ready for a live duel, and their rival left it without a result."""
    own, rival = game.seats[seat], game.seats[other_seat(seat)]
    return game.kind is LOBBY and game.pace is Pace.LIVE and own.ready and rival.walked_away


def replacement_of(view: MatchView) -> int | None:
    """The id of the duel that the viewer got in place of this one."""
    return view.rematch_id if is_owed_a_recording(view, view.seat) else None


def resigning_is_abandoning(view: MatchView) -> bool:
    """Giving a stranger a win before the game has taken shape."""
    is_early = view.target.chart.fired.bit_count() < view.rules.fleet.cells
    return view.kind is LOBBY and is_early and view.leaving_loses(view.seat)


def abandoned_by(before: Match, after: Match, resigner_id: int | None) -> list[SeatNumber]:
    """Nobody is kept waiting by somebody who leaves a recording."""
    if after.kind is not LOBBY:
        return []
    if after.ending is Ending.EXPIRED:
        return [seat for seat in (0, 1) if after.seats[seat].walked_away]
    if after.ending is Ending.TIMED_OUT:
        return [before.game.turn]
    if after.ending is Ending.RESIGNED and after.winner is not None and resigner_id is not None:
        seat = before.seat_of(resigner_id)
        return [seat] if resigning_is_abandoning(view_of(before, seat)) else []
    return []


def wait_after_abandoning(games: int) -> int:
    """Seconds from the last of them. A dead battery costs nothing, and a habit ever more."""
    beyond = games - ABANDONED_FOR_FREE
    return min(FIRST_WAIT_S << (beyond - 1), LONGEST_WAIT_S) if beyond > 0 else 0
