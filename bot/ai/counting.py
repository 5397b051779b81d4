"""Exact chances, by counting every layout that fits a chart."""

from collections.abc import Sequence

import numpy as np

from bot.ai.beliefs import ShipBelief
from bot.ai.berths import Flags, Indices, berths_of, totals
from bot.game.rules import Rules

MOST_CHECKS = 6_000_000
MOST_PARTIAL_LAYOUTS = 60_000
MOST_SHIPS = 16


def count_exactly(rules: Rules, beliefs: Sequence[ShipBelief]) -> list[ShipBelief] | None:
    """The same beliefs with exact weights for uniform layouts, or None if that would take too long."""
    order = sorted(range(len(beliefs)), key=lambda index: len(beliefs[index].berths))
    owners = [index for index in order for _ in range(beliefs[index].ships)]
    if not owners:
        return []
    if len(owners) > MOST_SHIPS:
        return None
    placed: list[Indices] = []  # For each ship so far, its berth in each partial layout.
    partial_layouts, checks = 1, 0
    for owner in owners:
        belief = beliefs[owner]
        checks += partial_layouts * len(belief.berths) * len(placed)
        if checks > MOST_CHECKS:
            return None
        fits = np.ones((partial_layouts, len(belief.berths)), np.bool_)
        for other, berths in zip(owners, placed, strict=False):
            fits &= _apart(rules, beliefs[other], belief)[berths]
        if len(placed) == len(owners) - 1:
            break
        partial_layouts = int(np.count_nonzero(fits))
        if partial_layouts > MOST_PARTIAL_LAYOUTS:
            return None
        extended, chosen = fits.nonzero()
        placed = [*(berths[extended] for berths in placed), chosen]

    # The last ship, which has the most berths, is counted without being placed.
    completions = fits.sum(axis=1, dtype=np.float64)
    counts = {owners[-1]: fits.sum(axis=0, dtype=np.float64)}
    for owner, berths in zip(owners, placed, strict=False):
        counts[owner] = totals(berths, completions, len(beliefs[owner].berths))
    return [belief._replace(weights=counts[index] / completions.sum()) for index, belief in enumerate(beliefs)]


def _apart(rules: Rules, first: ShipBelief, second: ShipBelief) -> Flags:
    """Which berths of `first`, by row, can be taken together with which of `second`, by column."""
    top, left, bottom, right = (side[first.berths, None] for side in berths_of(rules.grid, first.length)[1:])
    other, rows, gap = berths_of(rules.grid, second.length), second.berths, int(rules.spacing)
    apart: Flags = (bottom + gap < other.top[rows]) | (top - gap > other.bottom[rows])
    return apart | (right + gap < other.left[rows]) | (left - gap > other.right[rows])
