"""A knockout's bracket. It knows players only by their seeds.

Pairings are numbered as in a heap: 1 is the final, and the winners of 2n and 2n + 1 meet in n.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

from bot.game.match.states import Ending, SeatNumber, other_seat

Seed: TypeAlias = int  # 1 for the strongest.

FINAL = 1


@dataclass(frozen=True, slots=True)
class Series:
    """The games of one pairing. Its upper side has seat 0 in each of them."""

    wins: tuple[int, int] = (0, 0)
    earned: tuple[int, int] = (0, 0)  # The wins in which shots were fired.
    winner: Seed | None = None
    game_id: int | None = None  # The one being played.
    channel_id: int | None = None  # Its thread, or the tournament's channel.


@dataclass(frozen=True, slots=True)
class Bracket:
    players: int
    best_of: int
    series: Mapping[int, Series]

    @staticmethod
    def draw(players: int, best_of: int = 1) -> "Bracket":
        """The best seeds get the byes."""
        size = 1 << (players - 1).bit_length()
        bracket = Bracket(players, best_of, dict.fromkeys(range(FINAL, size), Series()))
        for number in range(size // 2, size):
            if bracket.is_bye(number):
                bracket = bracket.with_series(number, winner=bracket.sides(number)[0])
        return bracket

    @property
    def size(self) -> int:
        """The places in the first round, byes included."""
        return len(self.series) + 1

    @property
    def champion(self) -> Seed | None:
        return self.series[FINAL].winner

    def occupant(self, place: int) -> Seed | None:
        """Who has come out of a pairing. The first round's places continue the numbering, from `size`."""
        if place < self.size:
            return self.series[place].winner
        seed = _seeds_in_order(self.size)[place - self.size]
        return seed if seed <= self.players else None

    def sides(self, number: int) -> tuple[Seed | None, Seed | None]:
        return self.occupant(2 * number), self.occupant(2 * number + 1)

    def rivals(self, number: int) -> tuple[Seed, Seed]:
        upper, lower = self.sides(number)
        if upper is None or lower is None:
            raise ValueError(f"pairing {number} lacks a player")
        return upper, lower

    def is_bye(self, number: int) -> bool:
        return 2 * number >= self.size and None in self.sides(number)

    def is_walkover(self, number: int) -> bool:
        series = self.series[number]
        return series.winner is not None and not self.is_bye(number) and not any(series.earned)

    def is_under_way(self, number: int) -> bool:
        return self.series[number].winner is None and None not in self.sides(number)

    def under_way(self) -> list[int]:
        """Earliest round first."""
        return sorted(filter(self.is_under_way, self.series), key=_in_playing_order)

    def latest_pairing_of(self, seed: Seed) -> int:
        return min(number for number in self.series if seed in self.sides(number))

    def has_won_a_game(self, seed: Seed) -> bool:
        return any(
            side == seed and wins
            for number, series in self.series.items()
            for side, wins in zip(self.sides(number), series.earned, strict=True)
        )

    def first_to_fire(self, number: int) -> SeatNumber:
        """The better seed starts the first game, and then they take turns."""
        rivals = self.rivals(number)
        better = rivals.index(min(rivals))
        return other_seat(better) if sum(self.series[number].wins) % 2 else better

    def with_series(self, number: int, **changes: object) -> "Bracket":
        return replace(self, series={**self.series, number: replace(self.series[number], **changes)})  # type: ignore[arg-type]

    def after_game(self, number: int, ending: Ending, winner: SeatNumber | None, was_played: bool = True) -> "Bracket":
        """Resigning loses one game, and staying away the whole pairing. What an admin ends is played again."""
        bracket, rivals, series = self.with_series(number, game_id=None), self.rivals(number), self.series[number]
        if ending is Ending.BY_ADMIN:
            return bracket
        if winner is None:
            return bracket.with_series(number, winner=self._ahead(number))
        if ending is Ending.TIMED_OUT and not was_played:
            return bracket.with_series(number, winner=rivals[winner])
        wins = _with_one_more(series.wins, winner)
        earned = _with_one_more(series.earned, winner) if was_played else series.earned
        has_won = 2 * wins[winner] > self.best_of or ending is Ending.TIMED_OUT
        return bracket.with_series(number, wins=wins, earned=earned, winner=rivals[winner] if has_won else None)

    def without(self, gone: Collection[Seed]) -> "Bracket":
        """Gives a walkover to everybody who meets a player who has gone."""
        bracket = self
        for number in sorted(self.series, reverse=True):
            if bracket.is_under_way(number) and any(seed in gone for seed in bracket.rivals(number)):
                present = (seed for seed in bracket.rivals(number) if seed not in gone)
                bracket = bracket.with_series(number, winner=next(present, bracket._ahead(number)), game_id=None)
        return bracket

    def _ahead(self, number: int) -> Seed:
        """Who goes through when both are absent: whoever leads, or else the better seed."""
        rivals, wins = self.rivals(number), self.series[number].wins
        return min(rivals, key=lambda seed: (-wins[rivals.index(seed)], seed))


def players_in_round(number: int) -> int:
    """2 for the final, 4 for a semi-final, and so on."""
    return 1 << number.bit_length()


def _in_playing_order(number: int) -> tuple[int, int]:
    return -players_in_round(number), number


@cache
def _seeds_in_order(size: int) -> tuple[Seed, ...]:
    """From top to bottom, such that the best two can meet only in the final, and the best four in the semi-finals."""
    if size == 1:
        return (1,)
    return tuple(seed for better in _seeds_in_order(size // 2) for seed in (better, size + 1 - better))


def _with_one_more(wins: tuple[int, ...], winner: int) -> tuple[int, ...]:
    return tuple(count + 1 if seat == winner else count for seat, count in enumerate(wins))
