"""Rival guesses at how a player lays out a fleet, weighed against each other by Bayes' rule after every shot."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from bot.ai.chances.beliefs import Leanings, ShipBelief
from bot.ai.chances.positions import Floats, position_of
from bot.game.board.chart import Chart
from bot.game.board.grid import Grid, Mask


class Guesses(NamedTuple):
    chances: Floats  # Of each guess, before the first shot.
    positions: dict[int, Floats]  # For each length of ship, a row for each guess with the chance of each position.

    @staticmethod
    def evenly(leanings: Sequence[Leanings]) -> "Guesses":
        positions = {
            length: np.array([each[length] / each[length].sum() for each in leanings]) for length in leanings[0]
        }
        return Guesses(np.full(len(leanings), 1 / len(leanings)), positions)


def chances_given(guesses: Guesses, grid: Grid, ships: Iterable[Mask], beliefs: Sequence[ShipBelief] = ()) -> Floats:
    """The chance of each guess, given `ships` that were seen whole and the positions that are left to `beliefs`.

    A miss counts against the guess that expected more there, and a hit for it. Each ship is judged as if it were alone.
    """
    evidence = np.log(guesses.chances)
    for ship in ships:
        evidence += np.log(guesses.positions[ship.bit_count()][:, position_of(grid, ship)])
    for belief in beliefs:
        evidence += belief.ships * np.log(_left_to(belief, guesses).sum(axis=1))
    odds: Floats = np.exp(evidence - evidence.max())
    odds /= odds.sum()
    return odds


def hedge_beliefs(chart: Chart, beliefs: Sequence[ShipBelief], guesses: Guesses | None) -> list[ShipBelief]:
    """The same beliefs, weighted by each guess as far as it explains the chart."""
    if guesses is None:
        return list(beliefs)
    chances = chances_given(guesses, chart.rules.grid, chart.wrecks, beliefs)
    hedged = []
    for belief in beliefs:
        left = _left_to(belief, guesses)
        hedged.append(belief._replace(weights=(chances / left.sum(axis=1)) @ left))
    return hedged


def _left_to(belief: ShipBelief, guesses: Guesses) -> Floats:
    return guesses.positions[belief.length].take(belief.positions, axis=1)
