"""What a game is played by: a board, a fleet and house rules."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bot.game.board.fleet import CLASSIC, RUSSIAN, Fleet, parse_fleet, three_cell_fleet
from bot.game.board.grid import Grid, Mask
from bot.game.errors import IncorrectInput
from bot.i18n.formats import Listed
from bot.i18n.messages import Message

MAX_SIDE = 25

Layout = tuple[Mask, ...]
"""Each ship's cells as a mask, in fleet order."""


class Turns(StrEnum):
    ALTERNATE = "alternate"
    STREAK = "streak"
    SALVO = "salvo"


class Opponent(StrEnum):
    SOLO = "solo"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
    DUEL = "duel"
    DAILY = "daily"


COMPUTERS = (Opponent.EASY, Opponent.NORMAL, Opponent.HARD, Opponent.EXPERT)


@dataclass(frozen=True)
class Rules:
    grid: Grid
    fleet: Fleet
    origin: int = 1
    turns: Turns = Turns.ALTERNATE
    spacing: bool = False

    @property
    def is_standard(self) -> bool:
        return (self.grid, self.fleet, self.turns, self.spacing) == (STANDARD.grid, CLASSIC, Turns.ALTERNATE, False)

    def keep_out(self, ships: Mask) -> Mask:
        """The cells that `ships` deny to every other ship."""
        return self.grid.with_surroundings(ships) if self.spacing else ships


STANDARD = Rules(Grid(10, 10), CLASSIC)


@lru_cache(maxsize=256)
def make_rules(
    rows: int = 10,
    cols: int = 10,
    *,
    ships: int | None = None,
    fleet: str | None = None,
    origin: int = 1,
    turns: str = Turns.ALTERNATE,
    spacing: bool | None = None,
) -> Rules:
    """Rules from a player's options. Whether the fleet fits is for placement to say."""
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise IncorrectInput(Message("a board has 1 to {most} rows and 1 to {most} columns.", most=MAX_SIDE))
    if origin not in (0, 1):
        raise IncorrectInput(Message("`origin` is 1 or 0."))
    if turns not in tuple(Turns):
        raise IncorrectInput(Message("`turns` is one of {choices}.", choices=Listed(Turns)))
    if ships is not None and fleet is not None:
        raise IncorrectInput(Message("give `ships` or `fleet`, not both: each of them chooses the whole fleet."))
    chosen = _chosen_fleet(ships, fleet)
    if spacing is None:
        spacing = chosen == RUSSIAN
    return Rules(Grid(rows, cols), chosen, origin, Turns(turns), spacing)


def _chosen_fleet(ships: int | None, fleet: str | None) -> Fleet:
    if ships is not None:
        return three_cell_fleet(ships)
    return CLASSIC if fleet is None else parse_fleet(fleet)
