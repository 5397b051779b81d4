"""Builds a volley from a way of scoring cells."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from bot.ai.berths import Flags, Floats, flags_of
from bot.ai.simple import ruled_out
from bot.ai.suspects import Suspect, hit_chances
from bot.game.chart import Chart

Scorer = Callable[[Chart, Sequence[Suspect]], Floats]

TIE = 1e-9
HOPELESS = 1e-6
ALREADY_SEARCHED = 0.01


def plan_volley(
    chart: Chart, suspects: Sequence[Suspect], size: int, rng: Random, score: Scorer, priority: Floats | None = None
) -> tuple[int, ...]:
    """The best cell, then the best given that one, and so on.

    Cells with a `priority` above 0 come first, highest first. Cells that can hold no ship come last.
    """
    untried = flags_of(chart.rules.grid, chart.untried)
    allowed = flags_of(chart.rules.grid, chart.untried & ~ruled_out(chart))
    hopeful = hit_chances(chart, suspects) > HOPELESS
    volley: list[int] = []
    for _ in range(size):
        if volley:
            suspects = [_searched(suspect, volley[-1]) for suspect in suspects]
        if priority is not None and priority[untried].any():
            cell = _best_cell(priority, untried, rng)
        else:
            choices = next(cells for cells in (hopeful, allowed, untried) if cells.any())
            cell = _best_cell(score(chart, suspects), choices, rng)
        untried[cell] = allowed[cell] = hopeful[cell] = False
        volley.append(cell)
    return tuple(volley)


def _best_cell(scores: Floats, allowed: Flags, rng: Random) -> int:
    scores = np.where(allowed, scores, -np.inf)
    best = scores.max()
    return int(rng.choice((scores >= best - TIE * abs(best)).nonzero()[0].tolist()))


def _searched(suspect: Suspect, cell: int) -> Suspect:
    """One shot is enough to find a ship, so a salvo spreads out; a wounded ship needs every cell hit anyway."""
    if suspect.hits:
        return suspect
    weights = suspect.weights.copy()
    weights[(suspect.cells.ravel() == cell).nonzero()[0] // suspect.length] *= ALREADY_SEARCHED
    return suspect._replace(weights=weights)
