"""Do puzzle ratings put solvers in order? Simulated solvers of graded strength take turns at the real service.

A solver imagines some of the ways in which the ships can lie, drawn at random, and fires at the cell that most of them
cross. Its strength is how many it imagines. Run as `python -m benchmarks.puzzle_ratings`.
"""

import asyncio
from collections import Counter, defaultdict
from itertools import combinations
from random import Random
from statistics import correlation, mean, stdev
from tempfile import TemporaryDirectory

import typer
from rich.progress import track

from bot.ai.puzzles.making import as_puzzle
from bot.ai.puzzles.ways import count_ways
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, cells_of
from bot.service.core.actor import Actor
from bot.service.service import Service, open_service
from tests.support.games import run_due

STRENGTHS = (1, 3, 9, 27, 81)
TRIES_TO_JUDGE_A_PUZZLE = 200


def answer(chart: Chart, strength: int, rng: Random) -> Cell:
    imagined = rng.choices(count_ways(chart).each, k=strength)
    crossed = Counter(cell for way in imagined for cell in cells_of(way))
    return rng.choice([cell for cell, count in crossed.items() if count == max(crossed.values())])


async def compete(service: Service, per_strength: int, puzzles: int, rng: Random) -> None:
    solvers = [(Actor(n, f"Solver {n}", 1), strength) for n, strength in enumerate(STRENGTHS * per_strength, 1)]
    ratings, verdicts = {}, defaultdict(list)
    for turn in track(range(1, puzzles + 1), "Solving"):
        for actor, strength in rng.sample(solvers, len(solvers)):
            puzzle = await service.puzzles.open(actor)
            verdict = await service.puzzles.answer(actor, answer(puzzle.chart, strength, rng), puzzle.id)
            ratings[actor.id] = verdict.puzzle.solver.rating.points
            verdicts[strength].append(verdict)
            await run_due(service)
        if turn in (5, 10, 25, 50, puzzles):
            pairs = [(a, b) for a, b in combinations(sorted(solvers, key=lambda s: s[1]), 2) if a[1] < b[1]]
            ordered = mean(ratings[weak.id] < ratings[strong.id] for (weak, _), (strong, _) in pairs)
            print(f"After {turn} puzzles each, {ordered:.0%} of {len(pairs)} unequal pairs are in order")

    print("Ways imagined  Rating      Solved  Puzzles' rating")
    for strength, own in sorted(verdicts.items()):
        points = [ratings[actor.id] for actor, each in solvers if each == strength]
        solved, level = mean(v.solved for v in own), mean(v.puzzle.rating for v in own)
        print(f"{strength:13}  {mean(points):4.0f} ± {stdev(points):3.0f}  {solved:6.0%}  {level:4.0f}")
    judge_first_ratings([verdict for own in verdicts.values() for verdict in own], rng)


def judge_first_ratings(verdicts: list, rng: Random) -> None:
    distinct = {verdict.puzzle.id: verdict for verdict in verdicts}.values()
    first_ratings, failures = [], []
    for verdict in distinct:
        chart = verdict.puzzle.chart
        tries = (answer(chart, rng.choice(STRENGTHS), rng) for _ in range(TRIES_TO_JUDGE_A_PUZZLE))
        failures.append(mean(cell not in verdict.solution.best for cell in tries))
        first_ratings.append(as_puzzle(chart).difficulty)
    print(f"{len(distinct)} puzzles:", dict(Counter(verdict.puzzle.theme.value for verdict in distinct)))
    print(f"A first rating correlates with the share of failures at {correlation(first_ratings, failures):.2f}")


def main(per_strength: int = 4, puzzles: int = 50, seed: int = 1) -> None:
    async def run() -> None:
        with TemporaryDirectory() as scratch:
            async with open_service(f"sqlite:///{scratch}/games.db", Random(seed)) as service:
                await compete(service, per_strength, puzzles, Random(seed))

    asyncio.run(run())


if __name__ == "__main__":
    typer.run(main)
