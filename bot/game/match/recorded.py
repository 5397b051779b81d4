"""Duels against a hunt that has been fired already. The whole hunt waits ahead, as at one's own pace."""

from typing import NamedTuple

from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, mask_of
from bot.game.board.rules import Layout, Opponent, Rules, Turns
from bot.game.match.game import Game, shared_volley
from bot.game.match.match import Clock, Match
from bot.game.match.states import Computer, Pace, Person, Recorded, Seat, SeatNumber, other_seat

RECORDED_SEAT = 1
IDLE_S = 2 * 86_400

# What each level settles at among the others: see benchmarks/ratings.py.
LEVEL_RATINGS = {Opponent.EASY: 600, Opponent.NORMAL: 1000, Opponent.HARD: 1100, Opponent.EXPERT: 1275}


class Hunt(NamedTuple):
    """One player's shots at one fleet."""

    rules: Rules
    fleet: Layout
    shots: tuple[Cell, ...] = ()

    @property
    def chart(self) -> Chart:
        return Chart.of(self.rules, self.fleet, mask_of(self.shots))


def hunt_of(match: Match, seat: SeatNumber) -> Hunt:
    game = match.game
    shots = tuple(cell for volley in game.volleys if volley.seat == seat for cell in volley.cells)
    return Hunt(game.rules, game.layouts[other_seat(seat)], shots)


def can_be_played_against(match: Match, seat: SeatNumber) -> bool:
    """A salvo depends on the rival's hits, and an arranged fleet would show its owner's habits."""
    rules, shooter = match.game.rules, match.seats[seat]
    if not match.status.is_over or shooter.person is None or shooter.hinted:
        return False
    if rules.turns is Turns.SALVO or match.seats[other_seat(seat)].arranged:
        return False
    return match.game.charts[seat].fired.bit_count() >= rules.fleet.cells


def level_nearest(rating: int) -> Opponent:
    return min(LEVEL_RATINGS, key=lambda level: abs(LEVEL_RATINGS[level] - rating))


def duel_against(
    match_id: int, person: Person, rival: Recorded | Computer, whole: Hunt, target: Layout, first: SeatNumber, now: int
) -> Match:
    """`whole` sinks its fleet, which becomes the person's own."""
    return Match(
        id=match_id,
        opponent=Opponent.DUEL,
        game=Game.set_up(whole.rules, (whole.fleet, target), first),
        seats=(Seat(person, ready=True), Seat(rival, ready=True)),
        created_at=now,
        clock=Clock(IDLE_S, now + IDLE_S),
        pace=Pace.OWN,
        ahead=tuple(shared_volley(RECORDED_SEAT, (cell,)) for cell in whole.shots),
    )
