"""Guesses the misses still to come, so that luck can be taken out of a game's result.

A game's length varies by 8 shots, and a good choice saves hundredths of one. Charging each shot its expected cost in
place of its real one leaves a spread of 1 shot, which is worth sixty times as many games. A wrong guess here only adds
noise. Arrays are indexed by position, then ship.
"""

import numpy as np

from benchmarks.fitting.boards import SHIPS

KINDS_OF_POSITION = 2 ** len(SHIPS)  # One for each set of unfound ships.
FEATURES = 1 + 3 * len(SHIPS)
FADING = 0.6  # How much a batch of games counts, against the one after it.
RIDGE = 0.03


class Critic:
    """A least-squares fit to the number of positions that each ship has left."""

    def __init__(self) -> None:
        self._gram = np.zeros((KINDS_OF_POSITION, FEATURES, FEATURES))
        self._moments = np.zeros((KINDS_OF_POSITION, FEATURES))
        self._coefficients = np.zeros((KINDS_OF_POSITION, FEATURES))

    def misses_left(self, positions: np.ndarray, unfound: np.ndarray) -> np.ndarray:
        return (self._coefficients[_kinds(unfound)] * _features(positions, unfound)).sum(axis=1)

    def misses_left_by_firing(
        self, positions: np.ndarray, unfound: np.ndarray, crossed: np.ndarray, chances: np.ndarray
    ) -> np.ndarray:
        """Averaged over answers to a shot that crosses `crossed` positions of each ship, and hits it by `chances`."""
        expected = (1 - chances.sum(axis=1)) * (1 + self.misses_left(positions - crossed, unfound))
        for ship in SHIPS:
            hit = ship == SHIPS
            expected += chances[:, ship] * self.misses_left(np.where(hit, crossed, positions - crossed), unfound & ~hit)
        return expected

    def learn(self, positions: np.ndarray, unfound: np.ndarray, misses_left: np.ndarray) -> None:
        kinds, features = _kinds(unfound), _features(positions, unfound)
        for kind in range(KINDS_OF_POSITION):
            rows = features[kinds == kind]
            self._gram[kind] = FADING * self._gram[kind] + rows.T @ rows
            self._moments[kind] = FADING * self._moments[kind] + rows.T @ misses_left[kinds == kind]
        self._coefficients = np.linalg.solve(self._gram + RIDGE * np.eye(FEATURES), self._moments[..., None])[..., 0]


def _kinds(unfound: np.ndarray) -> np.ndarray:
    return unfound @ (1 << SHIPS)


def _features(positions: np.ndarray, unfound: np.ndarray) -> np.ndarray:
    """All are 0 once every ship is placed. Otherwise the guess for a finished game drifts, and all others with it."""
    positions = np.maximum(positions, 1)
    scales = [(positions - 1) / 100, (np.sqrt(positions) - 1) / 10, np.log(positions) / 4]
    return np.hstack([unfound.any(axis=1, keepdims=True), *scales])
