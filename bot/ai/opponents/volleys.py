"""Builds a volley from a way of scoring cells."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from bot.ai.chances.beliefs import ShipBelief, hit_chances
from bot.ai.chances.positions import Flags, Floats, flags_of
from bot.ai.opponents.simple import ruled_out
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell

Scorer = Callable[[Chart, Sequence[ShipBelief]], Floats]

TIE = 1e-9
HOPELESS = 1e-6
ALREADY_SEARCHED = 0.01


def plan_volley(
    chart: Chart, beliefs: Sequence[ShipBelief], size: int, rng: Random, score: Scorer, priority: Floats | None = None
) -> tuple[Cell, ...]:
    """The best cell, then the best given that one, and so on.

    Cells with a `priority` above 0 come first, highest first. Cells that can hold no ship come last.
    """
    untried = flags_of(chart.rules.grid, chart.untried)
    allowed = flags_of(chart.rules.grid, chart.untried & ~ruled_out(chart))
    hopeful = hit_chances(chart, beliefs) > HOPELESS
    volley: list[Cell] = []
    for _ in range(size):
        if volley:
            beliefs = [_searched(belief, volley[-1]) for belief in beliefs]
        if priority is not None and priority[untried].any():
            cell = _best_cell(priority, untried, rng)
        else:
            choices = next(cells for cells in (hopeful, allowed, untried) if cells.any())
            cell = _best_cell(score(chart, beliefs), choices, rng)
        untried[cell] = allowed[cell] = hopeful[cell] = False
        volley.append(cell)
    return tuple(volley)


def _best_cell(scores: Floats, allowed: Flags, rng: Random) -> Cell:
    scores = np.where(allowed, scores, -np.inf)
    best = scores.max()
    return int(rng.choice((scores >= best - TIE * abs(best)).nonzero()[0].tolist()))


def _searched(belief: ShipBelief, cell: Cell) -> ShipBelief:
    """One shot is enough to find a ship, so a salvo spreads out; a wounded ship needs every cell hit anyway."""
    if belief.hits:
        return belief
    weights = belief.weights.copy()
    weights[(belief.cells.ravel() == cell).nonzero()[0] // belief.length] *= ALREADY_SEARCHED
    return belief._replace(weights=weights)
