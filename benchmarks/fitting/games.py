"""Plays a batch of games, picking cells at random by their scores, and records how each pick turned out."""

from typing import NamedTuple

import numpy as np

from benchmarks.fitting.boards import COVERS, CROSSES, LENGTHS, POSITIONS, Boards, deal
from benchmarks.fitting.clues import find_clues
from benchmarks.fitting.critic import Critic
from bot.ai.opponents.scoring import CERTAIN, FINISHING, SEEKING_LONGER, SEEKING_TWO_CELLS, WORTH_A_TRY

NO_CHOICE = -1  # The situation of a shot that the weights have no say in.


class Shots(NamedTuple):
    """A row for each shot."""

    positions: np.ndarray  # How many each ship had left.
    unfound: np.ndarray
    situation: np.ndarray
    gradient: np.ndarray  # Of the log of the chance of picking that cell, by the situation's weights.
    guess: np.ndarray  # The critic's, of the misses still to come.
    excess: np.ndarray  # The misses beyond that guess from here to the end of the game, without luck.


def play(weights: np.ndarray, critic: Critic, games: int, rng: np.random.Generator) -> tuple[Shots, float]:
    """Every shot, and the mean length of a game without luck."""
    boards, turns = Boards(deal(games, rng)), []
    while len(boards.numbers):
        turns.append((boards.numbers, _take_turn(boards, weights, critic, rng)))
    excess = np.zeros(games)
    for numbers, shots in reversed(turns):
        excess[numbers] += shots.excess
        shots.excess[:] = excess[numbers]
    opening = turns[0][1]
    return joined([shots for _, shots in turns]), float(LENGTHS.sum() + np.mean(opening.guess + opening.excess))


def joined(batches: list[Shots]) -> Shots:
    return Shots(*map(np.concatenate, zip(*batches, strict=True)))


def _take_turn(boards: Boards, weights: np.ndarray, critic: Critic, rng: np.random.Generator) -> Shots:
    """One shot in each game. The excess is of that shot alone."""
    positions, unfound, chances = boards.allowed.sum(axis=2), boards.hits == 0, boards.position_chances()
    densities = chances @ COVERS * boards.untried
    wounds = (densities * ~unfound[..., None]).sum(axis=0)
    cells = wounds.argmax(axis=1)
    situation = np.full(len(cells), NO_CHOICE)
    gradient = np.zeros((len(cells), *weights[:, 0].shape), np.float32)

    free = np.flatnonzero((wounds.max(axis=1) <= CERTAIN) & unfound.any(axis=0))
    smallest, finishing = unfound[:, free].argmax(axis=0), wounds[free].any(axis=1)
    situation[free] = np.select([finishing, LENGTHS[smallest] == 2], [FINISHING, SEEKING_TWO_CELLS], SEEKING_LONGER)
    unsearched = positions[smallest, free] / POSITIONS[smallest]
    slide = np.stack([unsearched, 1 - unsearched], axis=1)
    clues = find_clues(chances[:, free], densities[:, free], unfound[:, free], wounds[free])
    choices = np.where(finishing[:, None], wounds[free] > WORTH_A_TRY, densities[:, free].any(axis=0))
    cells[free], by_clue = _pick(clues, (weights[:, situation[free]] * slide).sum(axis=2), choices, rng)
    gradient[free] = by_clue.T[:, :, None] * slide[:, None]

    crossed = (boards.allowed * CROSSES[:, cells]).sum(axis=2)
    hit_chances = densities[:, np.arange(len(cells)), cells]
    hit_chances /= np.maximum(hit_chances.sum(axis=0), 1)
    guess = critic.misses_left(positions.T, unfound.T)
    excess = critic.misses_left_by_firing(positions.T, unfound.T, crossed.T, hit_chances.T) - guess
    boards.fire(cells)
    return Shots(positions.T, unfound.T, situation, gradient, guess, excess)


def _pick(
    clues: np.ndarray, weights: np.ndarray, choices: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """A cell for each game by the softmax of the scores, and how far its clues are from those of the average pick."""
    scores = np.einsum("kg,kgc->gc", weights.astype(np.float32), clues)
    best = scores.max(axis=1, keepdims=True, where=choices, initial=-np.inf)
    odds = np.exp(np.clip(scores - best, -40, 0)) * choices
    running = odds.cumsum(axis=1, dtype=np.float64)
    cells = (running > running[:, -1:] * rng.random((len(odds), 1))).argmax(axis=1)
    average = np.einsum("gc,kgc->kg", odds, clues) / running[:, -1]
    return cells, clues[:, np.arange(len(cells)), cells] - average
