"""Streaks of dailies. They follow the player's own days, wherever midnight UTC falls in those."""

from collections.abc import Mapping
from itertools import pairwise, takewhile

LONGEST_GAP_S, DAY_S = 48 * 3600, 86_400

Solves = Mapping[int, int]
"""When each day's board was solved."""


def streak_ending_on(day: int, solves: Solves) -> int:
    if day not in solves:
        return 0
    days = sorted((each for each in solves if each <= day), reverse=True)
    gaps = (_follows(earlier, later, solves[later] - solves[earlier]) for later, earlier in pairwise(days))
    return 1 + sum(1 for _ in takewhile(bool, gaps))


def current_streak(solves: Solves, now: int) -> int:
    """Nothing once it is too late to continue it."""
    last = max(solves, default=0)
    return streak_ending_on(last, solves) if solves and _follows(last, now // DAY_S, now - solves[last]) else 0


def _follows(earlier_day: int, later_day: int, gap_s: int) -> bool:
    return later_day - earlier_day <= 1 or (later_day - earlier_day == 2 and gap_s < LONGEST_GAP_S)
