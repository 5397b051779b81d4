"""A league's divisions and tables. It knows players only by their ids as entrants.

Whoever leaves, or has not played every game by the deadline, is absent. They come last, and every game against them
counts as a win, whatever its result. So the order of the others is the same as if they had never entered.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

LARGEST_DIVISION = 8


@dataclass(frozen=True, slots=True)
class Fixture:
    """A pairing whose game one of its players has opened. The others are stored nowhere."""

    sides: tuple[int, int]  # By seat.
    game_id: int
    done: tuple[bool, bool] = (False, False)  # Who has nothing left to fire.
    winner: int | None = None
    guesses: int = 0  # The winner's.

    def is_done_for(self, entrant_id: int) -> bool:
        return self.done[self.sides.index(entrant_id)]


class Line(NamedTuple):
    entrant_id: int
    points: int
    played: int
    games: int  # That they have to play.
    wins: int  # That were played for.
    is_absent: bool


def divisions_of(players: int) -> list[int]:
    """The division of each place on the ladder, from 1. They are as equal in size as they can be."""
    divisions = ceil(players / LARGEST_DIVISION)
    return sorted(place % divisions + 1 for place in range(players))


def table(ids: Sequence[int], gone: Collection[int], fixtures: Sequence[Fixture], *, is_final: bool) -> list[Line]:
    """Of one division, whose `ids` come best seed first."""
    rivals = {own: [other for other in ids if other != own and other not in gone] for own in ids}
    played = {
        own: sum(each.is_done_for(own) for each in fixtures if own in each.sides and not set(each.sides) & set(gone))
        for own in ids
    }
    absent = {own for own in ids if own in gone or (is_final and played[own] < len(rivals[own]))}

    def wins(own: int, among: Collection[int]) -> list[Fixture]:
        return [each for each in fixtures if each.winner == own and all(side in among for side in each.sides)]

    present = [own for own in ids if own not in absent]
    points = {own: len(wins(own, ids)) if own in absent else len(wins(own, present)) + len(absent) for own in ids}

    def merit(own: int) -> tuple[bool, int, int, int]:
        level = [other for other in present if points[other] == points[own]]
        return own in absent, -points[own], -len(wins(own, level)), sum(each.guesses for each in wins(own, present))

    return [
        Line(own, points[own], played[own], len(rivals[own]), len(wins(own, ids)), own in absent)
        for own in sorted(ids, key=merit)
    ]


def next_ladder(tables: Sequence[Sequence[Line]]) -> list[int]:
    """The last of each division changes places with the first of the one below. Whoever played nothing drops out."""
    orders = [list(lines) for lines in tables]
    for upper, lower in pairwise(orders):
        if not lower[0].is_absent:
            upper[-1], lower[0] = lower[0], upper[-1]
    return [line.entrant_id for lines in orders for line in lines if line.played]
