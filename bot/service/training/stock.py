"""Keeps puzzles in stock near the ratings of those who ask for them."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from random import Random

from bot.ai.puzzles.making import NEAR, MadePuzzle, make_puzzles
from bot.game.puzzles import EASIEST, HARDEST, NEW_PUZZLE_DEVIATION, format_position
from bot.service.computer import Computer
from bot.service.workers.lanes import Lane
from db.rated_puzzles import PuzzleRow

RESERVE = 10  # More are made once a player has fewer unseen puzzles than this near their rating.
BATCH, GAMES_PER_BATCH = 40, 100
GAMES_WHILE_WAITED_FOR = 3


def wanted_rating(points: float) -> float:
    """Few puzzles are found at the ends of the scale, so a player beyond them gets the nearest that are plentiful."""
    return min(max(points, EASIEST + NEAR), HARDEST - 2 * NEAR)


def is_low(unseen: Sequence[PuzzleRow], rating: float) -> bool:
    return sum(abs(puzzle.points - rating) <= NEAR for puzzle in unseen) < RESERVE


def choose(unseen: Sequence[PuzzleRow], points: float, rng: Random) -> PuzzleRow:
    """One near the player's rating, with each theme on offer equally likely. Failing that, the nearest."""
    near = [puzzle for puzzle in unseen if abs(puzzle.points - points) <= NEAR]
    if not near:
        return min(unseen, key=lambda puzzle: abs(puzzle.points - points))
    theme = rng.choice(sorted({puzzle.theme for puzzle in near}))
    return rng.choice([puzzle for puzzle in near if puzzle.theme == theme])


async def make_batch(computer: Computer, rating: float) -> list[PuzzleRow]:
    work = partial(make_puzzles, computer.rng.getrandbits(64), rating, BATCH, GAMES_PER_BATCH)
    return [_row(made) for made in await computer.workers.run(Lane.BACKGROUND, work)]


async def make_one_now(computer: Computer, rating: float) -> PuzzleRow:
    """For a player who has seen the whole stock, as the very first player has."""
    work = partial(make_puzzles, computer.rng.getrandbits(64), rating, 1, GAMES_WHILE_WAITED_FOR)
    (made,) = await computer.workers.run(Lane.QUICK, work)
    return _row(made)


def _row(made: MadePuzzle) -> PuzzleRow:
    position = format_position(made.chart)
    puzzle_id = int.from_bytes(sha256(position.encode()).digest()[:8]) >> 1
    return PuzzleRow(puzzle_id, position, made.theme, made.difficulty, NEW_PUZZLE_DEVIATION)
