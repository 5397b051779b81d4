"""Ratings of players of known strength, under this game's luck. Run as `python -m benchmarks.ratings`.

Each player fires like one of the computer's levels. A duel draws a real hunt of each, and a coin for who starts.
"""

import statistics
from random import Random

from bot.ai.opponents.levels import choose_volley
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD, Opponent
from bot.game.placing.placement import random_layout
from bot.game.standings.rating import NEWCOMER, after_duel

LEVELS = (Opponent.EASY, Opponent.NORMAL, Opponent.HARD, Opponent.EXPERT)
HUNTS, CLUBS, PLAYERS_OF_A_LEVEL, DUELS_EACH = 400, 100, 5, (10, 50, 200)


def hunt(level: Opponent, rng: Random) -> int:
    layout, chart = random_layout(STANDARD, rng), Chart.blank(STANDARD)
    while chart.afloat:
        chart = chart.after(choose_volley(level, chart, 1, rng), layout)
    return chart.fired.bit_count()


def season(players: list[list[int]], duels_each: int, rng: Random) -> list[float]:
    """`players` are each one's possible totals. Returns their ratings."""
    ratings = [NEWCOMER] * len(players)
    for _ in range(duels_each * len(players) // 2):
        first, second = rng.sample(range(len(players)), 2)
        first_wins = rng.choice(players[first]) <= rng.choice(players[second])
        winner, loser = (first, second) if first_wins else (second, first)
        ratings[winner], ratings[loser] = after_duel(ratings[winner], ratings[loser])
    return [rating.points for rating in ratings]


def main() -> None:
    rng = Random(1)
    hunts = {level: [hunt(level, rng) for _ in range(HUNTS)] for level in LEVELS}
    club = [level for level in LEVELS for _ in range(PLAYERS_OF_A_LEVEL)]
    print("Mean shots:", {level.value: round(statistics.mean(shots), 1) for level, shots in hunts.items()})
    for duels in DUELS_EACH:
        seasons = [season([hunts[level] for level in club], duels, rng) for _ in range(CLUBS)]
        by_level = {
            level: [each[n] for each in seasons for n, own in enumerate(club) if own is level] for level in LEVELS
        }
        spread = (
            f"{level} {statistics.mean(all):.0f} ± {statistics.stdev(all):.0f}" for level, all in by_level.items()
        )
        print(f"After {duels} duels each:", ", ".join(spread))
    equals = [rating for _ in range(10 * CLUBS) for rating in season([hunts[Opponent.HARD]] * 2, 200, rng)]
    print(f"Two equals after 200 duels: {statistics.mean(equals):.0f} ± {statistics.stdev(equals):.0f}")


if __name__ == "__main__":
    main()
