"""How well the computer plays: `python -m benchmarks.strength`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from time import thread_time
from typing import Annotated

import numpy as np
import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from benchmarks.strength_play import (
    DENSITY,
    INFORMED_DENSITY,
    INFORMED_EXPERT,
    Hider,
    Series,
    Shooter,
    edge_layout,
    expert_layout,
    level_shooter,
    people_layout,
    play_regulars,
    play_series,
)
from benchmarks.strength_plot import draw_distributions
from bot.ai.coach.analysis import review
from bot.game.board.rules import COMPUTERS, STANDARD, Opponent, make_rules
from bot.game.placing.placement import random_layout

PLOT = Path(__file__).parent.parent / "docs" / "images" / "strength.png"
SHOOTERS: dict[str, Shooter] = {**{str(level): level_shooter(level) for level in COMPUTERS}, "density": DENSITY}
GAMES_PER_REGULAR = 5
LARGEST_FLEETS = {"50 of 3 cells": "3," * 50, "50 of 1 to 10 cells": "10,9,8,7,6,5,4,3,2,1," * 5}


def mean_and_error(values: Sequence[float]) -> str:
    return f"{np.mean(values):.2f} ± {np.std(values, ddof=1) / np.sqrt(len(values)):.2f}"


def second_mover_wins(own_shots: Sequence[int], rival_shots: Sequence[int]) -> str:
    """Taking turns, neither side's shots affect the other's, so every game of one is raced against all of the other."""
    own, rival = np.sort(own_shots), np.sort(rival_shots)
    by_own_game = 1 - np.searchsorted(rival, own, "right") / len(rival)
    by_rival_game = np.searchsorted(own, rival, "left") / len(own)
    error = np.sqrt(by_own_game.var() / len(own) + by_rival_game.var() / len(rival))
    return f"{100 * by_own_game.mean():.1f} ± {100 * error:.1f}"


class Benchmark:
    def __init__(self, games: int, seed: str, progress: Progress) -> None:
        self.games, self.seed, self.progress = games, seed, progress
        self.side_games = games // 20

    def _ticker(self, title: str, total: int) -> Callable[[], None]:
        return partial(self.progress.advance, self.progress.add_task(title, total=total))

    def series(self, title: str, shooter: Shooter, hider: Hider, games: int) -> Series:
        # A seed for each series keeps them independent, as the errors of the win rates assume.
        return play_series(shooter, hider, games, f"{self.seed} {title}", self._ticker(title, games))

    def against_the_experts_fleets(self) -> dict[str, Series]:
        return {
            name: self.series(f"{name} on the expert's fleets", shooter, expert_layout, self.side_games)
            for name, shooter in SHOOTERS.items()
        }

    def placement(self, uniform: Mapping[str, Series], hidden: Mapping[str, Series]) -> Table:
        table = Table("Shooter", "Uniform fleet", "Expert's fleet", "Knowing the mixture", title="Placement: shots")
        for name, informed in (("density", INFORMED_DENSITY), ("expert", INFORMED_EXPERT)):
            knowing = self.series(f"{name} knowing the mixture", informed, expert_layout, self.side_games)
            table.add_row(name, *(mean_and_error(series.shots) for series in (uniform[name], hidden[name], knowing)))
        return table

    def people(self) -> Table:
        table = Table("Fleet", "Taken to be", "Games", "Shots", title="People: shots")
        for fleet, hider, arranged, games in (
            ("uniform", random_layout, True, self.games // 2),
            ("people's", people_layout, True, self.games // 2),
            ("people's", people_layout, False, self.side_games),
        ):
            origin = "placed" if arranged else "dealt"
            shooter = level_shooter(Opponent.EXPERT, arranged=arranged)
            series = self.series(f"{fleet} fleets taken to be {origin}", shooter, hider, games)
            table.add_row(fleet, origin, f"{games:,}", mean_and_error(series.shots))
        return table

    def learning(self) -> Table:
        games = (f"Game {number + 1}" for number in range(GAMES_PER_REGULAR))
        table, players = Table("Player", *games, "Worst last game", title="Learning: shots"), self.games // 200
        for name, hider, reuse in (
            ("reuses one layout", random_layout, True),
            ("keeps to the edge", edge_layout, False),
            ("places at random", random_layout, False),
        ):
            tick = self._ticker(f"a player who {name}", players * GAMES_PER_REGULAR)
            rounds = play_regulars(hider, players, GAMES_PER_REGULAR, f"{self.seed} {name}", tick, reuse=reuse)
            table.add_row(name, *(mean_and_error(series.shots) for series in rounds), str(max(rounds[-1].shots)))
        return table

    def coaching(self) -> Table:
        table, games = Table("Level", "Skill", "Luck", "Slowest review, s", title="Coach"), self.games // 200
        rng, tick = Random(f"{self.seed} coach"), self._ticker("reviews", games * len(COMPUTERS))
        for level in COMPUTERS:
            reviews, slowest = [], 0.0
            for _ in range(games):
                layout = random_layout(STANDARD, rng)
                volleys = Series().play(SHOOTERS[level], STANDARD, layout, rng)
                start = thread_time()
                reviews.append(review(STANDARD, layout, volleys, rng))
                slowest = max(slowest, thread_time() - start)
                tick()
            skill, luck = [each.skill for each in reviews], [each.luck for each in reviews]
            table.add_row(level, mean_and_error(skill), mean_and_error(luck), f"{slowest:.2f}")
        return table

    def largest(self) -> Table:
        table = Table("Ships", "Slowest shot, ms", "Slowest 50-shot salvo, ms", "Review, s", title="Expert on 25×25")
        rng, tick = Random(f"{self.seed} largest"), self._ticker("the largest games", len(LARGEST_FLEETS))
        for name, fleet in LARGEST_FLEETS.items():
            rules, singles, salvos = make_rules(25, 25, fleet=fleet), Series(), Series()
            layout = random_layout(rules, rng)
            singles.play(SHOOTERS[Opponent.EXPERT], rules, layout, rng)
            salvos.play(SHOOTERS[Opponent.EXPERT], rules, layout, rng, len(rules.fleet))
            longest_game = Series().play(SHOOTERS[Opponent.EASY], rules, layout, rng)
            start = thread_time()
            review(rules, layout, longest_game, rng)
            slowest = (f"{1000 * max(series.move_seconds):.0f}" for series in (singles, salvos))
            table.add_row(name, *slowest, f"{thread_time() - start:.1f}")
            tick()
        return table


def shooting(uniform: Mapping[str, Series]) -> Table:
    table = Table("Shooter", "Games", "Shots", "Worst", "Median ms", "p99 ms", title="Uniform layouts")
    for name, series in uniform.items():
        times = (f"{1000 * seconds:.2f}" for seconds in np.percentile(series.move_seconds, (50, 99)))
        table.add_row(name, f"{len(series.shots):,}", mean_and_error(series.shots), str(max(series.shots)), *times)
    return table


def head_to_head(uniform: Mapping[str, Series], hidden: Mapping[str, Series]) -> Table:
    def shots(shooter: str, target: str) -> list[int]:
        return (hidden if target == Opponent.EXPERT else uniform)[shooter].shots

    table = Table("Moves second", *SHOOTERS, title="Head to head: % won by the row")
    for own in SHOOTERS:
        table.add_row(own, *(second_mover_wins(shots(own, rival), shots(rival, own)) for rival in SHOOTERS))
    return table


def main(
    games: Annotated[int, typer.Option(min=400, help="For each level. Other series are scaled to it.")] = 20_000,
    seed: Annotated[str, typer.Option(help="Chooses the layouts and breaks the ties.")] = "benchmark",
    plot: Annotated[Path, typer.Option(help="Where to draw the distribution.")] = PLOT,
) -> None:
    """Plays every level on seeded layouts, on one core."""
    console = Console(width=120)
    with Progress(console=console, transient=True) as progress:
        benchmark = Benchmark(games, seed, progress)
        uniform = {level.value: benchmark.series(level, SHOOTERS[level], random_layout, games) for level in COMPUTERS}
        draw_distributions({level: series.shots for level, series in uniform.items()}, plot)
        uniform["density"] = benchmark.series("density", DENSITY, random_layout, benchmark.side_games)
        console.print(shooting(uniform))
        console.print(benchmark.people())
        hidden = benchmark.against_the_experts_fleets()
        console.print(head_to_head(uniform, hidden))
        console.print(benchmark.placement(uniform, hidden))
        console.print(benchmark.learning())
        console.print(benchmark.coaching())
        console.print(benchmark.largest())


if __name__ == "__main__":
    typer.run(main)
