"""What the coach hands back."""

from typing import NamedTuple

from bot.game.board.grid import Cell

FEWEST_SHOTS_TO_GRADE = 5


class Advice(NamedTuple):
    cells: tuple[Cell, ...]  # The best volley.
    chances: tuple[float, ...]  # Of a hit, for every cell of the board; 0 where nothing can be fired.


class ReviewedShot(NamedTuple):
    number: int  # Counted from 1.
    cell: Cell
    hit: bool
    chance: float
    best_cell: Cell
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


class Review(NamedTuple):
    shots: tuple[ReviewedShot, ...]
    skill: float  # From 0 to 100.
    luck: float  # Hits above expectation, or below it when negative.
    costliest: tuple[ReviewedShot, ...]  # At most three, worst first, and only shots that cost something.

    @property
    def shows_skill(self) -> bool:
        return len(self.shots) >= FEWEST_SHOTS_TO_GRADE or self.skill > 0
