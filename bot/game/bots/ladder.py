"""How a bot is measured: by its mean guesses on freshly dealt standard boards."""

from collections.abc import Collection
from math import sqrt
from typing import NamedTuple, Self

from bot.game.board.rules import STANDARD, Layout, Opponent
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Origin, Person, Seat, Visibility

BOARDS_FOR_A_PLACE, BOARDS_COUNTED = 200, 1000
GUESSES_IF_LEFT = STANDARD.grid.size  # Also while it is open, or a bot could sit on its bad boards.
MOST_OPEN_BOARDS = 100
BOARD_LIFE_S = 3600


class Figure(NamedTuple):
    """The sums from which a mean and its standard error follow."""

    boards: int = 0
    guesses: int = 0
    squares: int = 0

    @classmethod
    def of(cls, results: Collection[int]) -> Self:
        return cls(len(results), sum(results), sum(guesses * guesses for guesses in results))

    @property
    def has_place(self) -> bool:
        return self.boards >= BOARDS_FOR_A_PLACE

    @property
    def mean(self) -> float | None:
        return self.guesses / self.boards if self.boards else None

    @property
    def standard_error(self) -> float | None:
        if self.boards < 2:
            return None
        variance = (self.squares - self.guesses**2 / self.boards) / (self.boards - 1)
        return sqrt(variance / self.boards)


def new_board(match_id: int, bot: Person, fleet: Layout, salt: str, now: int) -> Match:
    return Match(
        id=match_id,
        opponent=Opponent.SOLO,
        game=Game.set_up(STANDARD, ((), fleet)),
        seats=(Seat(bot), Seat(Computer())),
        created_at=now,
        visibility=Visibility.SITE,
        salt=salt,
        origin=Origin.LADDER,
    )


def counted_guesses(board: Match) -> int:
    return board.game.charts[0].fired.bit_count() if board.ending is Ending.SUNK else GUESSES_IF_LEFT


def has_expired(board: Match, now: int) -> bool:
    return now >= board.created_at + BOARD_LIFE_S
