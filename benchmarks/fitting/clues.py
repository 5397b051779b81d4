"""The clues of `bot.ai.scoring`, for many games at once. A test holds the two to the same values."""

import numpy as np

from benchmarks.fitting.boards import COVERS, CROSSES, GRID, LENGTHS, SHIPS
from bot.ai.opponents.sweeps import TRACE, diagonal_patterns


def find_clues(chances: np.ndarray, densities: np.ndarray, unfound: np.ndarray, wounds: np.ndarray) -> np.ndarray:
    """By clue, game and cell. `chances` are of each position, and `densities` of each cell."""
    density, on_diagonals, short_auction, long_auction, next_on_diagonals, next_auction = np.zeros(
        (6, *wounds.shape), np.float32
    )
    # The first unfound ship of each length stands for all of them.
    alike = (LENGTHS[:, None] == LENGTHS).astype(np.float32)
    copies = alike @ unfound.astype(np.float32)
    first = unfound & (np.tril(alike) @ unfound == 1)
    rank = first.cumsum(axis=0) * first

    for ship in SHIPS:
        games = np.flatnonzero(rank[ship] == 1)
        stakes, own = (each[ship, games] * copies[ship, games, None] for each in (chances, densities))
        density[games] = own
        on_diagonals[games] = own * _on_short_diagonals(ship, own, tolerance=1)
        short_auction[games] = _auction(ship, stakes, own, rounds=3)
        long_auction[games] = _auction(ship, stakes, short_auction[games], rounds=5)
    for ship in SHIPS:
        games = np.flatnonzero(rank[ship] == 2)
        stakes, own = (each[ship, games] * copies[ship, games, None] for each in (chances, densities))
        next_on_diagonals[games] = own * _on_short_diagonals(ship, own, tolerance=2)
        next_auction[games] = _auction(ship, stakes, long_auction[games] + density[games] / 5, rounds=3)

    of_longer = [(densities * unfound[..., None]).sum(axis=0) - density, next_on_diagonals, next_auction]
    return np.stack([density, on_diagonals, short_auction, long_auction, *of_longer, wounds, wounds * density])


def _auction(ship: int, stakes: np.ndarray, bids: np.ndarray, rounds: int) -> np.ndarray:
    for _ in range(rounds):
        offers = (bids / bids.max(axis=1, keepdims=True)) ** 2 + 1e-9
        bids = offers * (stakes / (offers @ CROSSES[ship] + 1e-15) @ COVERS[ship])
    return bids


def _on_short_diagonals(ship: int, density: np.ndarray, tolerance: float) -> np.ndarray:
    length = int(LENGTHS[ship])
    on_pattern = np.eye(2 * length, dtype=np.float32)[diagonal_patterns(GRID, length)].sum(axis=0)
    left = (density > TRACE) @ on_pattern
    favour = np.exp((left.min(axis=1, keepdims=True) - left) / tolerance)
    return favour / favour.sum(axis=1, keepdims=True) @ on_pattern.T
