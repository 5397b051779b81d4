"""What /insights, a first count of achievements and a puzzle cost, for a player with many games and no reviews.

Run as `python -m benchmarks.insights_speed`. Times are of the processor, so other programs hardly change them.
"""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import typer

from bot.ai.opponents.simple import hard_volley, normal_volley
from bot.ai.puzzles.making import make_puzzles
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD, Layout, Opponent
from bot.game.placing.placement import random_layout
from bot.render.pictures.form import form_picture
from bot.render.pictures.hiding import hiding_picture
from bot.service.service import open_service
from bot.service.training import stock
from bot.service.training.insights import RECENT_GAMES
from tests.support.games import ANN
from tests.training.support import record_game


@contextmanager
def timed(what: str) -> Iterator[None]:
    processor, wall = time.process_time(), time.monotonic()
    yield
    print(f"{what}: {time.process_time() - processor:.2f} s of CPU, {time.monotonic() - wall:.2f} s in all")


async def seed(file: Path, games: int, rng: Random) -> None:
    """Plays the recent games, and copies them into the past. All are won, the worst case for achievements."""

    def shots(layout: Layout) -> list[int]:
        shoot, chart, cells = rng.choice((normal_volley, hard_volley)), Chart.blank(STANDARD), []
        while chart.afloat:
            cells += shoot(chart, 1, rng)
            chart = chart.after((cells[-1],), layout)
        return cells

    times = iter(range(1_700_000_000, 1_800_000_000))
    async with open_service(f"sqlite:///{file}", rng, lambda: next(times)) as service:
        for _ in range(RECENT_GAMES):
            own = random_layout(STANDARD, rng)
            await record_game(service, ANN, Opponent.NORMAL, shots=shots, own=own, hits_taken=12)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("DELETE FROM achievements")
        copies = (
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION SELECT n + 1 FROM copies LIMIT {games // RECENT_GAMES - 1})"
        )
        changed = {"id": "id - n", "game_id": "game_id - n", "ended_at": "ended_at - 10000 * n"}
        for table in ("games", "boards", "ships", "shots"):
            columns = [column[1] for column in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
            connection.execute(f"INSERT INTO {table} {copies} SELECT {values} FROM copies CROSS JOIN {table}")


async def measure(file: Path, rng: Random) -> None:
    async with open_service(f"sqlite:///{file}", rng) as service:

        async def insights():
            form, hiding = await service.insights.form(ANN), await service.insights.hiding(ANN)
            form_picture(form.games)
            hiding_picture(hiding.knowledge.chances)
            return form

        with timed("The first puzzle of an installation"):
            await service.puzzles.open(ANN)
        with timed("Counting past games for achievements, once"):
            await service.achievements.of(ANN.id)
        with timed("/insights with both pictures, no game reviewed"):
            estimated = await insights()
        for game in await service.coach.finished(ANN, RECENT_GAMES):
            await service.coach.review(ANN, game.id)
        with timed("/insights with both pictures, every game reviewed"):
            reviewed = await insights()
    newest = reviewed.games[-len(estimated.games) :]  # Only so many shots are estimated.
    errors = [a.summary.skill - b.summary.skill for a, b in zip(estimated.games, newest, strict=True)]
    print(f"Estimated skill less reviewed: {mean(errors):+.1f} on average, at worst {max(errors, key=abs):+.1f}")
    with timed("A batch of puzzles"):
        make_puzzles(1, 1200, stock.BATCH, stock.GAMES_PER_BATCH)


def main(games: int = 5000) -> None:
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / "games.db"
        asyncio.run(seed(file, games, Random(1)))
        asyncio.run(measure(file, Random(2)))


if __name__ == "__main__":
    typer.run(main)
