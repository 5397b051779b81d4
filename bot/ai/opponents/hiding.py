"""The expert's placement: a mixture that leans towards the cells that uniform layouts use least."""

from itertools import accumulate
from random import Random

import numpy as np

from bot.ai.chances.beliefs import Leanings
from bot.ai.chances.positions import positions_of, spread
from bot.game.board.grid import Mask
from bot.game.board.rules import Layout, Rules
from bot.game.placing.placement import another_layout, draw_layout

SHYNESS = 2  # Any more, and a shooter who knows the mixture starts to gain from it.


def hiding_leanings(rules: Rules) -> Leanings:
    """A position's weight falls with how often a ship of its length, dropped at random, covers its cells."""
    leanings = {}
    for length in set(rules.fleet.lengths):
        cells = positions_of(rules.grid, length).cells.astype(np.intp)
        traffic = spread(cells, np.ones(len(cells)), rules.grid.size)
        leanings[length] = traffic[cells].mean(axis=1) ** -SHYNESS
    return leanings


def hide_expertly(rules: Rules, known: Layout, rng: Random) -> Layout:
    """A board too crowded to draw from the mixture has no quiet corner anyway."""
    running_totals = {length: list(accumulate(weights.tolist())) for length, weights in hiding_leanings(rules).items()}

    def pick(length: int) -> Mask:
        return rng.choices(rules.grid.placements(length), cum_weights=running_totals[length])[0]

    return draw_layout(rules, pick) or another_layout(rules, known, rng)
