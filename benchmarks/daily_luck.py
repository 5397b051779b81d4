"""How often honest play solves a daily board in very few guesses. It calibrates `TOO_LUCKY_GUESSES`.

Run as `python -m benchmarks.daily_luck [GAMES]`. Every run gives the same counts.
"""

import sys
from collections import Counter
from functools import lru_cache
from random import Random
from time import process_time

from benchmarks.strength_play import DENSITY, Shooter, level_shooter
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD, Opponent
from bot.game.placing.placement import random_layout

MOST_GUESSES = 23  # A game is dropped as soon as it must take more, which is what makes so many affordable.
SHOOTERS = {"likeliest cell": DENSITY, "expert": level_shooter(Opponent.EXPERT), "hard": level_shooter(Opponent.HARD)}


def short_games(shooter: Shooter, games: int) -> Counter[int]:
    """How many of `games` random fleets fell in each number of guesses."""
    fleets, ties = Random(1), Random(2)
    most_misses = MOST_GUESSES - STANDARD.fleet.cells

    @lru_cache(maxsize=200_000)  # Most games open alike.
    def shoot(hits: tuple[int, ...], misses: int) -> tuple[int, ...]:
        return shooter(Chart(STANDARD, hits, misses), 1, ties)

    lengths: Counter[int] = Counter()
    for _ in range(games):
        layout, chart = random_layout(STANDARD, fleets), Chart.blank(STANDARD)
        while chart.afloat and chart.misses.bit_count() <= most_misses:
            chart = chart.after(shoot(chart.hits, chart.misses), layout)
        if not chart.afloat:
            lengths[chart.fired.bit_count()] += 1
    return lengths


def main(games: int) -> None:
    limits = range(STANDARD.fleet.cells, MOST_GUESSES + 1)
    print(f"Of {games:,} games, solved within {', '.join(map(str, limits))} guesses:")
    for name, shooter in SHOOTERS.items():
        started, lengths = process_time(), short_games(shooter, games)
        within = [sum(count for length, count in lengths.items() if length <= limit) for limit in limits]
        print(f"{name:15} {within} ({process_time() - started:.0f} s of CPU)", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 150_000)
