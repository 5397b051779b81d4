"""The one definition of a ranked game. Any other win is practice, which only breaks ties."""

from enum import Enum, auto

from bot.game.board.rules import Rules
from bot.game.match.kinds import SHARED_HUNT
from bot.game.match.states import other_seat
from bot.game.match.view import MatchView

FEWEST_CELLS, MOST_SHIP_SHARE = 25, 0.4
TOO_LUCKY_GUESSES = 22  # Honest play does this well in under one game of 1,000: see benchmarks/daily_luck.py.


class Unranked(Enum):
    """Why a win is not ranked."""

    EASY_BOARD = auto()
    HINTED = auto()
    THROWN = auto()
    GUEST = auto()
    TOO_LUCKY = auto()
    SHARED_HUNT = auto()


def is_a_contest(rules: Rules) -> bool:
    return rules.grid.size >= FEWEST_CELLS and rules.fleet.cells <= MOST_SHIP_SHARE * rules.grid.size


def is_too_lucky(guesses: int) -> bool:
    """Of a solved daily."""
    return guesses <= TOO_LUCKY_GUESSES


def why_practice(view: MatchView) -> Unranked | None:
    """For the winner. While there is none, for the viewer if they were to win."""
    seat = view.seat if view.winner is None else view.winner
    own, rivals = view.boards[other_seat(seat)].chart, view.boards[seat].chart
    if view.kind is SHARED_HUNT:
        return Unranked.SHARED_HUNT
    if not is_a_contest(view.rules):
        return Unranked.EASY_BOARD
    if view.seats[seat].hinted:
        return Unranked.HINTED
    if view.winner is None:
        return None
    if view.kind.two_players and view.has_guest:  # Anybody can be their own guest.
        return Unranked.GUEST
    gave_up_early = own.afloat and rivals.fired.bit_count() < view.rules.fleet.cells  # A perfect game takes as many.
    if view.kind.two_players and not view.kind.recorded and gave_up_early:
        return Unranked.THROWN
    return Unranked.TOO_LUCKY if view.day is not None and seat == 0 and is_too_lucky(own.fired.bit_count()) else None
