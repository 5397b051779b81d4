"""What a perfect search of the endgame would save the expert: `python -m benchmarks.endgames`.

Each game is played until few layouts fit the chart. From there the expert and an exhaustive search are both scored on
every one of those layouts, so that luck has no part in the difference.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from random import Random
from time import thread_time
from typing import Annotated

import numpy as np
import typer
from rich.progress import track

from bot.ai.chances.beliefs import find_beliefs
from bot.ai.opponents.expert import expert_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, cells_of, union
from bot.game.board.rules import STANDARD, Layout
from bot.game.placing.placement import random_layout

MISS = -1


def layouts_fitting(chart: Chart) -> tuple[Layout, ...]:
    rules = chart.rules
    choices = [
        [ship for ship in rules.grid.placements(length) if ship & chart.fired == hits]
        for length, hits in zip(rules.fleet.lengths, chart.hits, strict=True)
    ]
    return tuple(layout for layout in product(*choices) if union(layout).bit_count() == rules.fleet.cells)


def by_answer(layouts: Sequence[Layout], cell: Cell) -> dict[int, tuple[Layout, ...]]:
    """The layouts, by the number of the ship that a shot would hit in them, or MISS."""
    groups: dict[int, tuple[Layout, ...]] = defaultdict(tuple)
    for layout in layouts:
        groups[next((number for number, ship in enumerate(layout) if ship >> cell & 1), MISS)] += (layout,)
    return groups


def fewest_misses(layouts: tuple[Layout, ...]) -> int:
    """Summed over the layouts, with perfect play. Every ship's cell is hit once anyway, so only misses count."""
    everyone = (1 << len(layouts)) - 1
    bit_of = {layout: 1 << number for number, layout in enumerate(layouts)}
    shots = set()  # Each as the set of layouts where it misses, and the sets that its answers tell apart.
    for cell in cells_of(union(map(union, layouts))):
        answers = {answer: union(map(bit_of.get, group)) for answer, group in by_answer(layouts, cell).items()}
        shots.add((answers.get(MISS, 0), tuple(answers.values())))

    @cache
    def search(left: int) -> int:
        costs = [
            (left & missed).bit_count() + sum(search(left & answer) for answer in answers)
            for missed, answers in shots
            if all(left & ~answer for answer in answers)
        ]
        return min(costs, default=0)

    return search(everyone)


def experts_misses(chart: Chart, layouts: Sequence[Layout], rng: Random) -> int:
    if len(layouts) == 1:
        return 0
    volley = expert_volley(chart, 1, rng)
    groups = by_answer(layouts, volley[0])
    later = sum(experts_misses(chart.after(volley, group[0]), group, rng) for group in groups.values())
    return len(groups.get(MISS, ())) + later


def play_to_endgame(most_layouts: int, rng: Random) -> Chart:
    chart, layout = Chart.blank(STANDARD), random_layout(STANDARD, rng)
    while prod(len(belief.positions) ** belief.ships for belief in find_beliefs(chart)) > most_layouts:
        chart = chart.after(expert_volley(chart, 1, rng), layout)
    return chart


def main(
    games: Annotated[int, typer.Option(min=2)] = 150,
    layouts: Annotated[int, typer.Option(min=1, max=16, help="The search takes over when so few are left.")] = 10,
    seed: Annotated[str, typer.Option(help="Chooses the layouts and breaks the ties.")] = "endgames",
) -> None:
    """Compares the expert with perfect play, at the end of standard games."""
    rng, saved, seconds = Random(seed), [], []
    for _ in track(range(games), "Endgames", transient=True):
        chart = play_to_endgame(layouts, rng)
        fitting, start = layouts_fitting(chart), thread_time()
        perfect = fewest_misses(fitting)
        seconds.append(thread_time() - start)
        saved.append((experts_misses(chart, fitting, rng) - perfect) / len(fitting))
    print(f"Shots saved a game: {np.mean(saved):.4f} ± {np.std(saved, ddof=1) / np.sqrt(games):.4f}")
    print(f"A search takes {1000 * np.mean(seconds):.0f} ms on average, and at most {1000 * max(seconds):.0f} ms")


if __name__ == "__main__":
    typer.run(main)
