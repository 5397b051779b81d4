"""The one definition of a ranked game. Any other win is practice, which only breaks ties."""

from enum import Enum, auto
from fractions import Fraction
from math import comb

from bot.game.board.rules import Rules
from bot.game.match.kinds import BOT_DUEL, SHARED_HUNT
from bot.game.match.states import other_seat
from bot.game.match.view import MatchView

FEWEST_CELLS, MOST_SHIP_SHARE = 25, 0.4
MOST_SHARE_WITH_SPACING = 0.5
BLIND_CHANCE = Fraction(1, 20)
TOO_LUCKY_GUESSES = 22  # Honest play does this well in under one game of 1,000: see benchmarks/daily_luck.py.


class Unranked(Enum):
    """Why a win is not ranked."""

    EASY_BOARD = auto()
    CROWDED_BY_SPACING = auto()
    HINTED = auto()
    THROWN = auto()
    GUEST = auto()
    TOO_LUCKY = auto()
    BLIND = auto()
    SHARED_HUNT = auto()
    BOT = auto()


def is_a_contest(rules: Rules) -> bool:
    """Where a fleet has few places to hide, one fixed pattern beats random fire without any thought."""
    return rules.grid.size >= FEWEST_CELLS and rules.fleet.cells <= MOST_SHIP_SHARE * rules.grid.size


def is_crowded_by_spacing(rules: Rules) -> bool:
    """Each ship keeps half a cell of water all round it, and that may overhang the board's edge."""
    taken = sum(2 * (length + 1) for length in rules.fleet.lengths)
    return rules.spacing and taken > MOST_SHARE_WITH_SPACING * (rules.grid.rows + 1) * (rules.grid.cols + 1)


def blind_chance(rules: Rules, guesses: int, hits: int) -> Fraction:
    """That as many shots at random cells hit at least as often. It is the same for every layout."""
    ship_cells, water = rules.fleet.cells, rules.grid.size - rules.fleet.cells
    as_many_or_more = range(hits, min(ship_cells, guesses) + 1)
    as_good = sum(comb(ship_cells, count) * comb(water, guesses - count) for count in as_many_or_more)
    return Fraction(as_good, comb(rules.grid.size, guesses))


def is_too_lucky(guesses: int) -> bool:
    """Of a solved daily."""
    return guesses <= TOO_LUCKY_GUESSES


def why_practice(view: MatchView) -> Unranked | None:
    """For the winner. While there is none, for the viewer if they were to win."""
    seat = view.seat if view.winner is None else view.winner
    own, rivals = view.boards[other_seat(seat)].chart, view.boards[seat].chart
    if view.kind is SHARED_HUNT:
        return Unranked.SHARED_HUNT
    if view.kind is BOT_DUEL:
        return Unranked.BOT
    if not is_a_contest(view.rules):
        return Unranked.EASY_BOARD
    if is_crowded_by_spacing(view.rules):
        return Unranked.CROWDED_BY_SPACING
    if view.seats[seat].hinted:
        return Unranked.HINTED
    if view.winner is None:
        return None
    if view.kind.two_players and view.has_guest:  # Anybody can be their own guest.
        return Unranked.GUEST
    gave_up_early = own.afloat and rivals.fired.bit_count() < view.rules.fleet.cells  # A perfect game takes as many.
    if view.kind.two_players and not view.kind.recorded and gave_up_early:
        return Unranked.THROWN
    guesses = own.fired.bit_count()
    if view.day is not None:  # With one try a day, blind fire gains nothing.
        return Unranked.TOO_LUCKY if seat == 0 and is_too_lucky(guesses) else None
    return Unranked.BLIND if blind_chance(view.rules, guesses, own.struck.bit_count()) >= BLIND_CHANCE else None
