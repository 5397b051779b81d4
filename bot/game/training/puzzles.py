"""The rules of rated puzzles: what makes one, how it is written down, and what an answer does to the ratings."""

from enum import StrEnum
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, mask_of
from bot.game.board.rules import STANDARD

MARGIN = 0.08  # The best shot's chance of a hit exceeds that of every wrong answer by at least this.
EASIEST, HARDEST = 800, 2200  # The range of first ratings.
TRIES_TO_BE_RANKED = 5

_UNTRIED, _MISS = ".", "%"


class Theme(StrEnum):
    WOUNDED = "wounded"
    LAST_SHIP = "last_ship"
    TOUCHING = "touching"


class Rating(NamedTuple):
    points: float
    deviation: float  # How unsure the points are. The larger it is, the further one answer moves them.


class Solver(NamedTuple):
    """A player's record in rated puzzles."""

    rating: Rating = Rating(1200, 300)
    tries: int = 0
    solved: int = 0
    streak: int = 0


NEW_PUZZLE_DEVIATION = 150
# With this `beta`, 400 points are odds of ten to one, as in chess. `tau` keeps a veteran's rating able to move.
_MODEL = BradleyTerryFull(beta=123, tau=8)


def after_try(solver: Solver, puzzle: Rating, solved: bool) -> tuple[Solver, Rating]:
    """A try is a game between the player and the puzzle."""
    sides = [[_MODEL.rating(*solver.rating)], [_MODEL.rating(*puzzle)]]
    (player,), (position,) = _MODEL.rate(sides, ranks=[0, 1] if solved else [1, 0])
    streak = solver.streak + 1 if solved else 0
    solved_in_all = solver.solved + 1 if solved else solver.solved
    rated = Solver(Rating(player.mu, player.sigma), solver.tries + 1, solved_in_all, streak)
    return rated, Rating(position.mu, position.sigma)


def format_position(chart: Chart) -> str:
    """One character for each cell of the standard board. A hit is its ship's number."""
    marks = [_UNTRIED] * STANDARD.grid.size
    for mark, mask in ((_MISS, chart.misses), *enumerate(chart.hits)):
        for cell in cells_of(mask):
            marks[cell] = str(mark)
    return "".join(marks)


def parse_position(text: str) -> Chart:
    def marked(wanted: str) -> int:
        return mask_of(cell for cell, mark in enumerate(text) if mark == wanted)

    return Chart(STANDARD, tuple(marked(str(ship)) for ship in range(len(STANDARD.fleet))), marked(_MISS))
