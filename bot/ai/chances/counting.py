"""Exact chances, by counting every layout that fits a chart."""

from collections.abc import Sequence

import numpy as np

from bot.ai.chances.beliefs import ShipBelief
from bot.ai.chances.positions import Flags, Indices, positions_of, totals
from bot.game.board.rules import Rules

MOST_CHECKS = 6_000_000
MOST_PARTIAL_LAYOUTS = 60_000
MOST_SHIPS = 16


def count_exactly(rules: Rules, beliefs: Sequence[ShipBelief]) -> list[ShipBelief] | None:
    """The same beliefs with exact weights for uniform layouts, or None if that would take too long."""
    order = sorted(range(len(beliefs)), key=lambda index: len(beliefs[index].positions))
    owners = [index for index in order for _ in range(beliefs[index].ships)]
    if not owners:
        return []
    if len(owners) > MOST_SHIPS:
        return None
    placed: list[Indices] = []  # For each ship so far, its position in each partial layout.
    partial_layouts, checks = 1, 0
    for owner in owners:
        belief = beliefs[owner]
        checks += partial_layouts * len(belief.positions) * len(placed)
        if checks > MOST_CHECKS:
            return None
        fits = np.ones((partial_layouts, len(belief.positions)), np.bool_)
        for other, positions in zip(owners, placed, strict=False):
            fits &= _apart(rules, beliefs[other], belief)[positions]
        if len(placed) == len(owners) - 1:
            break
        partial_layouts = int(np.count_nonzero(fits))
        if partial_layouts > MOST_PARTIAL_LAYOUTS:
            return None
        extended, chosen = fits.nonzero()
        placed = [*(positions[extended] for positions in placed), chosen]

    # The last ship, which has the most positions, is counted without being placed.
    completions = fits.sum(axis=1, dtype=np.float64)
    counts = {owners[-1]: fits.sum(axis=0, dtype=np.float64)}
    for owner, positions in zip(owners, placed, strict=False):
        counts[owner] = totals(positions, completions, len(beliefs[owner].positions))
    return [belief._replace(weights=counts[index] / completions.sum()) for index, belief in enumerate(beliefs)]


def _apart(rules: Rules, first: ShipBelief, second: ShipBelief) -> Flags:
    """Which positions of `first`, by row, can be taken together with which of `second`, by column."""
    top, left, bottom, right = (side[first.positions, None] for side in positions_of(rules.grid, first.length)[1:])
    other, rows, gap = positions_of(rules.grid, second.length), second.positions, int(rules.spacing)
    apart: Flags = (bottom + gap < other.top[rows]) | (top - gap > other.bottom[rows])
    return apart | (right + gap < other.left[rows]) | (left - gap > other.right[rows])
