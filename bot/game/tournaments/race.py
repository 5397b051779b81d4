"""A race's scores: the fewest guesses win, and an unfinished board counts as all its cells."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.game.board.rules import Rules


@dataclass(frozen=True, slots=True)
class Card:
    """One player's boards."""

    played: int = 0  # Those that are over, however they ended.
    sunk: int = 0
    guesses: int = 0  # On the boards that they sank.
    last_sunk_at: int = 0

    def total(self, rules: Rules, boards: int) -> int:
        return self.guesses + (boards - self.sunk) * rules.grid.rows * rules.grid.cols


def ranking(cards: Iterable[tuple[int, Card]], rules: Rules, boards: int) -> list[int]:
    """The ids, best first. Of equal totals the one that was reached first wins, and after that the lower id."""

    def merit(entry: tuple[int, Card]) -> tuple[int, bool, int, int]:
        entrant_id, card = entry
        return card.total(rules, boards), not card.sunk, card.last_sunk_at, entrant_id

    return [entrant_id for entrant_id, _ in sorted(cards, key=merit)]
