"""What a player's past fleets say about the kind of berth that they favour."""

from collections.abc import Iterator, Sequence
from math import exp, lgamma, log

import numpy as np

from bot.ai.berths import Floats, Indices, berth_of, berths_of, totals
from bot.ai.suspects import Leanings
from bot.game.grid import Grid
from bot.game.rules import Layout, Rules

ODDS_OF_A_HABIT = 0.1  # For each trait, before any fleet is seen.
IMAGINED_SHIPS = 1.5  # Spread evenly, for each value of a trait, so that nothing is ever thought impossible.
IMAGINED_SHIPS_PER_BERTH = 0.05
DEEPEST_RING = 3
ZONES_PER_SIDE = 3


def learn_leanings(rules: Rules, past_layouts: Sequence[Layout]) -> Leanings:
    """Each trait in turn explains what the earlier ones left, as far as chance alone would not."""
    grid, fleet = rules.grid, rules.fleet.lengths
    lengths = sorted(set(fleet))
    counts = np.array([len(berths_of(grid, length).cells) for length in lengths])
    firsts = counts.cumsum() - counts
    first_of = dict(zip(lengths, firsts.tolist(), strict=True))
    seen = [first_of[ship.bit_count()] + berth_of(grid, ship) for layout in past_layouts for ship in layout]
    ships_seen = np.array([fleet.count(length) * len(past_layouts) for length in lengths])

    by_length = (_traits(grid, length) for length in lengths)
    traits = [(np.concatenate(values), IMAGINED_SHIPS) for values in zip(*by_length, strict=True)]
    traits.append((np.arange(counts.sum()), IMAGINED_SHIPS_PER_BERTH))
    leanings = np.ones(counts.sum())
    for values, imagined in traits:
        shares = leanings * (ships_seen / np.add.reduceat(leanings, firsts)).repeat(counts)
        expected = totals(values, shares, 0)
        leanings *= _preference(np.bincount(values[seen], minlength=len(expected)), expected, imagined)[values]
    return dict(zip(lengths, np.split(leanings, firsts[1:]), strict=True))


def _traits(grid: Grid, length: int) -> Iterator[Indices]:
    """For each berth: how near the edge it stays, which way it lies, and its part of the board."""
    top, left, bottom, right = (side.astype(np.intp) for side in berths_of(grid, length)[1:])
    yield np.minimum.reduce([bottom, right, grid.rows - 1 - top, grid.cols - 1 - left]).clip(max=DEEPEST_RING)
    yield (top != bottom).astype(np.intp)
    zone_row = (top + bottom + 1) * ZONES_PER_SIDE // (2 * grid.rows)
    yield zone_row * ZONES_PER_SIDE + (left + right + 1) * ZONES_PER_SIDE // (2 * grid.cols)


def _preference(seen: Indices, expected: Floats, imagined: float) -> Floats:
    """How many times likelier than expected each value is, discounted by the chance that there is no habit."""
    ships = int(seen.sum())
    prior = np.maximum(expected / ships, 1e-12) * imagined * len(expected)
    strength = float(prior.sum())
    # The log of the Bayes factor of Dirichlet-distributed tastes against the expected ones.
    evidence = lgamma(strength) - lgamma(strength + ships)
    for count, weight in zip(seen[seen > 0].tolist(), prior[seen > 0].tolist(), strict=True):
        evidence += lgamma(weight + count) - lgamma(weight) - count * log(weight / strength)
    doubt = 1 / (1 + ODDS_OF_A_HABIT * exp(min(evidence, 50)))
    return doubt + (1 - doubt) * (1 + seen / prior) * strength / (strength + ships)
