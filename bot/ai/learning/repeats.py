"""Spots a player who has laid out a whole fleet as before."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log

import numpy as np

from bot.ai.chances.beliefs import ShipBelief
from bot.ai.chances.positions import Floats, flags_of, positions_of
from bot.game.board.chart import Chart
from bot.game.board.grid import Mask, union
from bot.game.board.rules import Layout

IMAGINED_REPEATS = 0.25
FADING = 0.85  # How much a game counts, against the one after it.

RepeatOdds = Mapping[frozenset[Mask], float]
"""For each past fleet, the odds of seeing it again against seeing a new one."""


def chances_if_repeated(chart: Chart, repeats: RepeatOdds, beliefs: Sequence[ShipBelief]) -> Floats | None:
    """Each cell's chance of a hit if the fleet is an old one, or None unless that is likelier than a new one."""
    grid = chart.rules.grid
    fitting = {fleet: odds for fleet, odds in repeats.items() if _fits(chart, fleet)}
    total = sum(fitting.values())
    if total <= _chance_of_chart(chart, beliefs):
        return None
    chances = np.zeros(grid.size)
    for fleet, odds in fitting.items():
        chances[flags_of(grid, union(fleet) & chart.untried)] += odds / total
    return chances


def odds_of_repeating(past_layouts: Sequence[Layout]) -> RepeatOdds:
    """Swapping two ships of one length changes nothing, so a fleet is a set."""
    uses: dict[frozenset[Mask], float] = {}
    repeats, novelties = IMAGINED_REPEATS, 0.0
    for age, layout in reversed(list(enumerate(past_layouts))):
        fleet, weight = frozenset(layout), FADING**age
        if fleet in uses:
            repeats += weight
        else:
            novelties += weight
        uses[fleet] = uses.get(fleet, 0.0) + weight
    scale = repeats / novelties / sum(uses.values())
    return {fleet: weight * scale for fleet, weight in uses.items()}


def _fits(chart: Chart, fleet: frozenset[Mask]) -> bool:
    ships = union(fleet)
    if ships & chart.water or chart.struck & ~ships:
        return False
    would_show = {(ship.bit_count(), ship & chart.struck) for ship in fleet}
    return would_show == set(zip(chart.rules.fleet.lengths, chart.hits, strict=True))


def _chance_of_chart(chart: Chart, beliefs: Sequence[ShipBelief]) -> float:
    """Roughly, that a new fleet would have answered every shot as this one has."""
    grid, lengths = chart.rules.grid, chart.rules.fleet.lengths
    log_chance = sum(belief.ships * log(len(belief.positions)) for belief in beliefs)
    for length, ships in Counter(lengths).items():
        log_chance -= ships * log(len(positions_of(grid, length).cells))
    return exp(log_chance)
