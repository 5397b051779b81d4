"""What a player's past fleets say about the kind of position that they favour."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import exp, lgamma, log
from typing import NamedTuple

import numpy as np

from bot.ai.chances.beliefs import Leanings
from bot.ai.chances.positions import Floats, Indices, position_of, positions_of, totals
from bot.game.board.grid import Grid, Mask
from bot.game.board.rules import Layout, Rules

ODDS_OF_A_HABIT = 0.1  # For each trait, before any fleet is seen.
IMAGINED_SHIPS = 1.5  # Spread evenly, for each value of a trait, so that nothing is ever thought impossible.
IMAGINED_SHIPS_PER_POSITION = 0.05
DEEPEST_RING = 3
ZONES_PER_SIDE = 3


class Trait(Enum):
    RING = auto()
    DIRECTION = auto()
    ZONE = auto()
    POSITION = auto()


class Taste(NamedTuple):
    trait: Trait
    values: Indices  # The trait's value for each position.
    preference: Floats  # For each value, how many times likelier than expected it is.
    certainty: float  # That this is a habit and not chance, from 0 to 1.


class Sightings:
    """How often each position was used. The positions of all lengths share one array, shortest ships first."""

    def __init__(self, rules: Rules, layouts: Sequence[Layout]) -> None:
        grid, fleet = rules.grid, rules.fleet.lengths
        self.grid, self.lengths = grid, sorted(set(fleet))
        self._counts = np.array([len(positions_of(grid, length).cells) for length in self.lengths])
        self._firsts = self._counts.cumsum() - self._counts
        self._ships = np.array([fleet.count(length) * len(layouts) for length in self.lengths])
        first_of = dict(zip(self.lengths, self._firsts.tolist(), strict=True))
        used = [first_of[ship.bit_count()] + position_of(grid, ship) for layout in layouts for ship in layout]
        self.seen = np.bincount(used, minlength=self._counts.sum())

    def expected(self, weights: Floats) -> Floats:
        """How often each position would be used by as many ships, placed by `weights`."""
        uses: Floats = weights * (self._ships / np.add.reduceat(weights, self._firsts)).repeat(self._counts)
        return uses

    def joined(self, leanings: Leanings | None) -> Floats:
        return np.concatenate([leanings[length] for length in self.lengths]) if leanings else np.ones(len(self.seen))

    def by_length(self, weights: Floats) -> Leanings:
        return dict(zip(self.lengths, np.split(weights, self._firsts[1:]), strict=True))

    def ship(self, position: int) -> Mask:
        return [ship for length in self.lengths for ship in self.grid.placements(length)][position]


def learn_leanings(rules: Rules, past_layouts: Sequence[Layout], usual: Leanings | None = None) -> Leanings:
    """`usual` is what to expect of a stranger."""
    sightings = Sightings(rules, past_layouts)
    weights = sightings.joined(usual)
    for taste in learn_tastes(sightings, usual):
        weights *= taste.preference[taste.values]
    return sightings.by_length(weights)


def learn_tastes(sightings: Sightings, usual: Leanings | None = None) -> Iterator[Taste]:
    """Each trait in turn explains what the earlier ones left, as far as chance alone would not."""
    by_length = (_traits(sightings.grid, length) for length in sightings.lengths)
    traits = [np.concatenate(values) for values in zip(*by_length, strict=True)]
    traits.append(np.arange(len(sightings.seen)))
    weights = sightings.joined(usual)
    for trait, values in zip(Trait, traits, strict=True):
        seen = np.bincount(values, sightings.seen).astype(np.intp)
        expected = totals(values, sightings.expected(weights), len(seen))
        imagined = IMAGINED_SHIPS_PER_POSITION if trait is Trait.POSITION else IMAGINED_SHIPS
        preference, certainty = _preference(seen, expected, imagined)
        weights *= preference[values]
        yield Taste(trait, values, preference, certainty)


def _traits(grid: Grid, length: int) -> Iterator[Indices]:
    """For each position: how near the edge it stays, which way it lies, and its part of the board."""
    top, left, bottom, right = (side.astype(np.intp) for side in positions_of(grid, length)[1:])
    yield np.minimum.reduce([bottom, right, grid.rows - 1 - top, grid.cols - 1 - left]).clip(max=DEEPEST_RING)
    yield (top != bottom).astype(np.intp)
    zone_row = (top + bottom + 1) * ZONES_PER_SIDE // (2 * grid.rows)
    yield zone_row * ZONES_PER_SIDE + (left + right + 1) * ZONES_PER_SIDE // (2 * grid.cols)


def _preference(seen: Indices, expected: Floats, imagined: float) -> tuple[Floats, float]:
    """How many times likelier than expected each value is, discounted by the chance that there is no habit; and
    the chance that there is one."""
    ships = int(seen.sum())
    prior = np.maximum(expected / ships, 1e-12) * imagined * len(expected)
    strength = float(prior.sum())
    # The log of the Bayes factor of Dirichlet-distributed tastes against the expected ones.
    evidence = lgamma(strength) - lgamma(strength + ships)
    for count, weight in zip(seen[seen > 0].tolist(), prior[seen > 0].tolist(), strict=True):
        evidence += lgamma(weight + count) - lgamma(weight) - count * log(weight / strength)
    doubt = 1 / (1 + ODDS_OF_A_HABIT * exp(min(evidence, 50)))
    return doubt + (1 - doubt) * (1 + seen / prior) * strength / (strength + ships), 1 - doubt
