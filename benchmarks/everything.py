"""Calls every command, button, route and job, on an empty host and on a large one, and lists the costliest first.

Run as `python -m benchmarks.everything`. Times are of the processor, so other programs hardly change them.
"""

import asyncio
import gc
import pickle
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import simcord
import typer

from benchmarks import large_host
from benchmarks.large_host import Size
from benchmarks.metering import Cost, Meter
from benchmarks.site_tour import every_route, visit_everything
from bot.chat.client.client import BattleshipClient
from bot.game.tournaments.plan import MOST_PLAYERS
from bot.service.core.periods import DAY_S
from bot.service.jobs.scheduler import Scheduler
from bot.service.service import open_service
from bot.service.workers.pool import Pool
from db.core.records import Job
from tests.i18n.test_every_screen import every_command_and_button
from tests.i18n.tour import NAMES, Tour, open_a_tournament, play_everything
from tests.support.chat import Server
from tests.support.games import Clock, run_scheduler_once
from tests.support.statements import statements_sent
from tests.tournaments.test_weekly_league import organiser

LARGE = Size(members=50_000, members_games=100_000, computer_games=5_000, duels=2_000, dailies=1_000)
LONGEST_HOLD_S = 0.05


class Run(NamedTuple):
    costs: dict[str, Cost]
    not_reached: set[str]


class MeasuredTour(Tour):
    def __init__(self, server: Server, clock: Clock, meter: Meter) -> None:
        super().__init__(server, clock)
        self.meter = meter

    async def slash(self, person, command, **options):
        with self.meter.measuring(f"/{command}"):
            return await super().slash(person, command, **options)

    async def press(self, person, seen, action, nth=0):
        with self.meter.measuring(action):
            return await super().press(person, seen, action, nth)

    async def suggest(self, command, option):
        with self.meter.measuring(f"suggestions for {option} of /{command}"):
            await super().suggest(command, option)

    def _keep(self, step, seen):
        """Reading all that is shown would cost more than showing it."""
        return seen

    def _keep_channel(self, step):
        pass


def measure(size: Size | None) -> Run:
    """Without a size, the host is empty."""
    with TemporaryDirectory() as scratch, statements_sent() as statements:
        meter = Meter(statements)
        with (
            _seeded_secrets(),
            patch.object(Pool, "run", _run_on_a_thread),
            _measuring_jobs(meter) as jobs,
            asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(meter)) as runner,
        ):
            runner.run(_call_everything(Path(scratch) / "games.db", size, meter))
    costs = meter.worst()
    return Run(costs, (every_command_and_button() | every_route() | jobs) - set(costs))


async def _call_everything(file: Path, size: Size | None, meter: Meter) -> None:
    clock = Clock()
    async with open_service(f"sqlite:///{file}", Random(1), clock) as service:
        env = simcord.Env(BattleshipClient(service, shard_count=1), settle_timeout=120)
        await env.start()
        tour = MeasuredTour(Server(env, service), clock, meter)
        if size:
            await large_host.fill(tour, size)
        with _collecting_garbage_like_the_bot():
            await play_everything(tour)
            await _in_full_tournaments(tour, size)
            await visit_everything(tour, meter)
            await _months_later(tour)
        await env.shutdown()
        env.raise_errors()
    if tour.failed:
        raise RuntimeError(f"These failed: {sorted(tour.failed)}")


async def _in_full_tournaments(tour: Tour, size: Size | None) -> None:
    staff, role = organiser(tour.server, manage_roles=True), tour.server.guild.create_role("Champion")
    for tournament_format, most in MOST_PLAYERS.items():
        message = await open_a_tournament(tour, format=tournament_format.value, start="1h")
        await tour.slash(staff, "tournament edit", role=role)
        if size:
            large_host.add_entrants(tour, min(size.members, most - len(NAMES)))
        await tour.slash(tour.ann, "tournament start")
        await tour.wait(5)
        await tour.press(tour.ann, message, "tournament")
        if tournament_format.value == "knockout":
            await tour.press(tour.ann, await tour.slash(tour.ann, "tournament cancel"), "tournament-cancel")
        else:
            large_host.score_entrants(tour)
            await tour.wait(8 * DAY_S)
        await tour.wait(5)


async def _months_later(tour: Tour) -> None:
    """Only a few turns of the scheduler, since erasing thousands of games is paced to take minutes."""
    await tour.service.admin.set_up(tour.server.guild.id, {"monthly_seasons": True})
    await tour.service.installation.start_pruning()
    tour.clock.advance(days=100)
    for _ in range(3):
        tour.service.scheduler.look_again()
        await run_scheduler_once(tour.service)


@contextmanager
def _measuring_jobs(meter: Meter) -> Iterator[set[str]]:
    """They run one at a time, so that each is charged only its own work. Yields the names of all that exist."""
    names, turn, run = set(), asyncio.Lock(), Scheduler._run

    async def run_measured(scheduler: Scheduler, job: Job) -> None:
        names.update(f"job {kind}" for kind in scheduler._handlers)
        async with turn:
            with meter.measuring(f"job {job.kind}"):
                await run(scheduler, job)

    with patch.object(Scheduler, "_run", run_measured):
        yield names


async def _run_on_a_thread(_pool: Pool, work: Callable[[], object]) -> object:
    """So that a worker's CPU is counted. The event loop still pickles the work, and unpickles its result."""
    sent = pickle.dumps(work)
    return pickle.loads(await asyncio.to_thread(lambda: pickle.dumps(pickle.loads(sent)())))


@contextmanager
def _seeded_secrets() -> Iterator[None]:
    chance = Random(1)
    with (
        patch.object(secrets, "randbits", chance.getrandbits),
        patch.object(secrets, "token_bytes", lambda size=None: chance.randbytes(size or 32)),
    ):
        yield


@contextmanager
def _collecting_garbage_like_the_bot() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def _cells(cost: Cost | None) -> str:
    if cost is None:
        return "| |"
    return f"{1000 * cost.longest_hold_s:.0f} | {1000 * cost.cpu_s:.0f} | {cost.statements}"


def main() -> None:
    empty, large = measure(None), measure(LARGE)
    holds = {}
    for cost in (*empty.costs.values(), *large.costs.values()):
        holds[cost.name] = max(holds.get(cost.name, 0), cost.longest_hold_s)
    print("| Call | Empty host: hold ms | CPU ms | Statements | Large host: hold ms | CPU ms | Statements |")
    for name in sorted(holds, key=holds.get, reverse=True):
        print(f"| `{name}` | {_cells(empty.costs.get(name))} | {_cells(large.costs.get(name))} |")
    too_long = [name for name, hold_s in holds.items() if hold_s >= LONGEST_HOLD_S]
    print(f"{len(holds)} calls. Held the event loop for {1000 * LONGEST_HOLD_S:.0f} ms: {too_long or 'none'}")
    print(f"Not reached on the empty host: {sorted(empty.not_reached)}")
    print(f"Not reached on the large host: {sorted(large.not_reached)}")


if __name__ == "__main__":
    typer.run(main)
