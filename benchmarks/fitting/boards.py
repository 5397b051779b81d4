"""Hundreds of standard games at once, as dense matrices: fifteen times as fast as playing them one by one.

Arrays are indexed by ship, then game, then position or cell.
"""

import numpy as np

from bot.ai.chances.positions import positions_of
from bot.game.board.rules import STANDARD

GRID = STANDARD.grid
LENGTHS = np.array(sorted(STANDARD.fleet.lengths))
SHIPS = np.arange(len(LENGTHS))
POSITIONS = np.array([len(GRID.placements(length)) for length in LENGTHS.tolist()])
WATER = -1
CROWDING = 0.8  # Two ships in one line collide on several cells, which should count as one collision.


def _covers() -> np.ndarray:
    covers = np.zeros((len(LENGTHS), POSITIONS.max(), GRID.size), np.float32)
    for ship, length in enumerate(LENGTHS.tolist()):
        np.put_along_axis(covers[ship, : POSITIONS[ship]], positions_of(GRID, length).cells, 1, axis=1)
    return covers


COVERS = _covers()  # By ship, position and cell. Long ships have fewer positions, and are padded with empty ones.
CROSSES = np.ascontiguousarray(COVERS.transpose(0, 2, 1))  # By ship, cell and position.


def deal(games: int, rng: np.random.Generator) -> np.ndarray:
    """Uniformly random layouts: for each game and cell, the ship that is there, or WATER."""
    layouts = np.empty((0, GRID.size), np.intp)
    while len(layouts) < games:
        ships = np.stack([COVERS[ship, rng.integers(POSITIONS[ship], size=games)] for ship in SHIPS])
        drawn = np.where(ships.any(axis=0), ships.argmax(axis=0), WATER)
        layouts = np.concatenate([layouts, drawn[ships.sum(axis=0).max(axis=1) == 1]])
    return layouts[:games]


class Boards:
    """The games that are not over yet."""

    def __init__(self, layouts: np.ndarray) -> None:
        self.layouts = layouts
        self.numbers = np.arange(len(layouts))
        self.untried = np.ones(layouts.shape, np.bool_)
        self.hits = np.zeros((len(LENGTHS), len(layouts)), np.intp)
        self.allowed = COVERS.max(axis=2)[:, None].repeat(len(layouts), axis=1)  # 1 for a position that fits the chart.

    def position_chances(self) -> np.ndarray:
        """A cheap stand-in for belief propagation: a position loses weight for each cell that another ship may hold."""
        alone = self.allowed @ COVERS / self.allowed.sum(axis=2, keepdims=True)
        log_free = np.log(np.maximum(1 - alone, 1e-4)) * self.untried
        log_free_of_others = log_free.sum(axis=0) - log_free
        weights = self.allowed * np.exp(np.maximum(CROWDING * (log_free_of_others @ CROSSES), -25))
        return weights / weights.sum(axis=2, keepdims=True)

    def fire(self, cells: np.ndarray) -> None:
        games = np.arange(len(cells))
        hit = self.layouts[games, cells] == SHIPS[:, None]
        self.allowed *= CROSSES[:, cells] == hit[..., None]
        self.hits += hit
        self.untried[games, cells] = False
        live = self.hits.sum(axis=0) < LENGTHS.sum()
        if not live.all():
            self.layouts, self.numbers, self.untried = self.layouts[live], self.numbers[live], self.untried[live]
            self.hits, self.allowed = self.hits[:, live], self.allowed[:, live]
