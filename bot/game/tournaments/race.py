"""The scores of a race or a league: the fewest guesses win, and an unfinished board counts as all its cells."""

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
        return self.guesses + (boards - self.sunk) * rules.grid.size

    def average(self, rules: Rules) -> float:
        """Over the boards that are over. Without one, it is as bad as it can be."""
        return self.total(rules, self.played) / self.played if self.played else rules.grid.size


def ranking(cards: Iterable[tuple[int, Card]], rules: Rules, boards: int) -> list[int]:
    """The ids, best first. Of equal totals the one that was reached first wins, and after that the lower id."""

    def merit(entry: tuple[int, Card]) -> tuple[int, bool, int, int]:
        entrant_id, card = entry
        return card.total(rules, boards), not card.sunk, card.last_sunk_at, entrant_id

    return [entrant_id for entrant_id, _ in sorted(cards, key=merit)]


def ranking_so_far(cards: Iterable[tuple[int, Card]], rules: Rules) -> list[int]:
    """By average, so that two boards can be compared with five. Once all have played all, it is the `ranking`."""

    def merit(entry: tuple[int, Card]) -> tuple[float, bool, int, int, int]:
        entrant_id, card = entry
        return card.average(rules), not card.sunk, -card.played, card.last_sunk_at, entrant_id

    return [entrant_id for entrant_id, _ in sorted(cards, key=merit)]
