"""Where people put their ships, going by C. Liam Brown's counts in people_data/: along the edges."""

from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from bot.ai.chances.beliefs import Leanings, find_beliefs, hit_chances
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.chances.positions import Floats, Indices, positions_of
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD, Rules

TRUST = 0.9  # Those who were counted knew what they faced, and others will lean less.
FITTING_STEPS = 12
FITTING_PACE = 0.4  # A position multiplies several cells' appeal, so whole steps overshoot.
ROUNDS = 6
LONGEST_COUNTED = 5


@lru_cache(maxsize=16)
def people_leanings(rules: Rules) -> Leanings:
    """On another board, a cell appeals as much as the standard board's that is as far from the edges."""
    grid = rules.grid
    appeal = _usual_appeal()[np.ix_(_depths(grid.rows), _depths(grid.cols))].ravel()
    return leanings_from(rules, appeal**TRUST)


def counted_chances() -> Floats:
    """For each cell of the standard board, the share of people's fleets that covered it."""
    table = (files("bot.ai.learning") / "people_data" / "ship-counts.csv").read_text(encoding="ascii")
    counts = np.loadtxt(table.splitlines(), delimiter=",").ravel()
    chances: Floats = counts * STANDARD.fleet.cells / counts.sum()
    return chances


def fit_appeal(chances: Floats, steps: int = FITTING_STEPS) -> Floats:
    """An appeal for each cell, such that standard fleets with `leanings_from` it cover the cells as in `chances`."""
    blank, appeal = Chart.blank(STANDARD), np.ones(STANDARD.grid.size)
    for _ in range(steps):
        beliefs = propagate_beliefs(STANDARD, find_beliefs(blank, leanings_from(STANDARD, appeal)), ROUNDS)
        appeal *= (chances / hit_chances(blank, beliefs)) ** FITTING_PACE
    return appeal


def leanings_from(rules: Rules, appeal: Floats) -> Leanings:
    """A position's weight is the product of its cells' appeal. No ship leans harder than the longest one counted."""
    return {
        length: appeal[positions_of(rules.grid, length).cells].prod(axis=1) ** min(1, LONGEST_COUNTED / length)
        for length in set(rules.fleet.lengths)
    }


@cache
def _usual_appeal() -> Floats:
    """Averaged over the board's mirror images, so that the quirks of a few regular players drop out."""
    chances = counted_chances().reshape(STANDARD.grid.rows, STANDARD.grid.cols)
    for mirror in (np.flipud, np.fliplr, np.transpose):
        chances = (chances + mirror(chances)) / 2
    return fit_appeal(chances.ravel()).reshape(chances.shape)


def _depths(side: int) -> Indices:
    """How far each row or column is from the nearer edge, up to the middle of the standard board."""
    lines = np.arange(side)
    return np.minimum(lines, lines[::-1]).clip(max=STANDARD.grid.rows // 2 - 1)
