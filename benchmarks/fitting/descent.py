"""Natural policy gradient: finds which clues go with fewer misses, and moves the weights towards them."""

from collections.abc import Callable

import numpy as np

from benchmarks.fitting.critic import Critic
from benchmarks.fitting.games import Shots, joined, play
from bot.ai.opponents.scoring import CLUES, SITUATIONS

GAMES_AT_ONCE = 500
GAMES_PER_STEP = 1_000
WARM_UP_STEPS = 4  # For the critic alone.
SLOWING = 0.3  # The last step's pace, against the first's.
DECAY = 0.002  # Keeps the picks random enough to learn from. Any more, and it pays to be greedy.
DAMPING = 0.0015  # A mix of clues that varies less than this between cells is mostly noise.
GREEDY = {"density": 100, "density of longer ships": 100, "wound": 20}


def greedy_weights() -> np.ndarray:
    """A start from scratch: a shooter who knows only that likely cells are good."""
    return np.array([np.full((len(SITUATIONS), 2), GREEDY.get(clue, 0), np.float64) for clue in CLUES])


def fit(weights: np.ndarray, steps: int, first_pace: float, seed: int, report: Callable[[float], None]) -> np.ndarray:
    """Better weights, averaged over the second half of the steps. `report` hears each step's mean length of a game."""
    rng, critic, history = np.random.default_rng(seed), Critic(), []
    for pace in [0.0] * WARM_UP_STEPS + np.geomspace(first_pace, first_pace * SLOWING, steps).tolist():
        batches = [play(weights, critic, GAMES_AT_ONCE, rng) for _ in range(GAMES_PER_STEP // GAMES_AT_ONCE)]
        shots = joined([shots for shots, _ in batches])
        critic.learn(shots.positions, shots.unfound, shots.guess + shots.excess)
        if pace:
            weights = weights - pace * _natural_gradient(weights, shots)
            history.append(weights)
            report(float(np.mean([length for _, length in batches])))
    return np.mean(history[steps // 2 :], axis=0)


def _natural_gradient(weights: np.ndarray, shots: Shots) -> np.ndarray:
    """For each situation, the least-squares fit of a shot's excess misses to its clues."""
    slopes = np.zeros_like(weights)
    for situation in range(len(SITUATIONS)):
        rows, own = shots.situation == situation, weights[:, situation]
        gradient, excess = shots.gradient[rows].reshape(-1, own.size).astype(np.float64), shots.excess[rows]
        target = excess - excess.mean() + DECAY * gradient @ own.ravel()
        fisher = gradient.T @ gradient + len(gradient) * DAMPING**2 * np.eye(own.size)
        slopes[:, situation] = np.linalg.solve(fisher, gradient.T @ target).reshape(own.shape)
    return slopes
