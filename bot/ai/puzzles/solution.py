"""The answer to a position."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ai.chances.beliefs import find_beliefs, hit_chances
from bot.ai.chances.counting import count_exactly
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.coach.analysis import NEGLIGIBLE, ROUNDS
from bot.ai.puzzles.ways import Ways, count_ways
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, cells_of


class Solution(NamedTuple):
    best: tuple[Cell, ...]  # Each of them is a right answer. The likeliest comes first.
    chances: tuple[float, ...]  # Of a hit, for every cell of the board; 0 where nothing can be fired.
    exact: bool
    ways: Ways | None  # Only where counting them leads to the same cells.

    @property
    def best_chance(self) -> float:
        return self.chances[self.best[0]]

    @property
    def next_chance(self) -> float:
        """Of the likeliest cell that is a wrong answer."""
        return max((chance for cell, chance in enumerate(self.chances) if cell not in self.best), default=0.0)


def solve(chart: Chart, tolerance: float = NEGLIGIBLE) -> Solution:
    """Every cell within `tolerance` of the likeliest is right."""
    beliefs = find_beliefs(chart)
    counted = count_exactly(chart.rules, beliefs)
    chances = tuple(hit_chances(chart, counted or propagate_beliefs(chart.rules, beliefs, ROUNDS)).tolist())
    best = _leaders(chart, chances, tolerance)
    ways = count_ways(chart) if counted else None
    if ways and set(_leaders(chart, ways.crossing, 0)) != set(best):
        ways = None
    return Solution(best, chances, bool(counted), ways)


def _leaders(chart: Chart, scores: Sequence[float], tolerance: float) -> tuple[Cell, ...]:
    least = max(scores) - tolerance
    leaders = [cell for cell in cells_of(chart.untried) if scores[cell] >= least]
    return tuple(sorted(leaders, key=lambda cell: -round(scores[cell], 6)))
