"""Streaks of dailies. They follow the player's own days, wherever midnight UTC falls in those."""

import math
from collections.abc import Mapping

LONGEST_GAP_S, DAY_S = 48 * 3600, 86_400

Solves = Mapping[int, int]
"""When each day's board was solved."""


def streak_ending_on(day: int, solves: Solves, up_to: float = math.inf) -> int:
    if day not in solves:
        return 0
    streak = 1
    while streak < up_to:
        earlier = day - 1 if day - 1 in solves else day - 2
        if earlier not in solves or not _follows(earlier, day, solves[day] - solves[earlier]):
            break
        streak, day = streak + 1, earlier
    return streak


def current_streak(solves: Solves, now: int) -> int:
    """Nothing once it is too late to continue it."""
    last = max(solves, default=0)
    return streak_ending_on(last, solves) if solves and _follows(last, now // DAY_S, now - solves[last]) else 0


def _follows(earlier_day: int, later_day: int, gap_s: int) -> bool:
    return later_day - earlier_day <= 1 or (later_day - earlier_day == 2 and gap_s < LONGEST_GAP_S)
