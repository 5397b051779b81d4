"""Drives a real `battleship run` over the loopback gateway. Run as `python -m benchmarks.load`; needs Linux."""

import asyncio
import os
import shlex
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.seeding import FIRST_PLAYER, SHOTS_IN_A_LIVE_GAME, seed_finished_games, seed_live_games
from benchmarks.traffic import CELLS, Measured, Player, drive, newcomers
from tests.loopback import BotProcess, Discord, Member

PLAYERS, SHOTS, ROUNDS = 200, 20_000, 3
NULL_BOT = shlex.join([sys.executable, str(Path(__file__).with_name("null_bot.py"))])


@asynccontextmanager
async def running(command: str | None = None, **settings: str) -> AsyncIterator[BotProcess]:
    async with Discord(keep_messages=False) as discord, BotProcess(discord, command=command, **settings) as bot:
        yield bot


def report(name: str, run: Measured) -> Measured:
    speed = len(run.latencies_s) / run.wall_s
    print(
        f"| {name} | {run.cpu_ms:.2f} | {speed:.0f} | {run.percentile_ms(50):.0f} | {run.percentile_ms(99):.0f} "
        f"| {max(run.rss_mb):.0f} | {run.busy} | {run.faults} |",
        flush=True,
    )
    return run


async def flat_out(name: str, bot: BotProcess, opponent: str = "normal", shots: int = SHOTS) -> Measured:
    return report(name, await drive(bot, newcomers(bot.discord, PLAYERS, opponent), shots, at_once=PLAYERS))


async def ratio() -> None:
    ratios = []
    for _ in range(ROUNDS):
        async with running(NULL_BOT) as bot:
            floor = await flat_out("Null bot", bot)
        async with running() as bot:
            ratios.append((await flat_out("SQLite, normal", bot)).cpu_ms / floor.cpu_ms)
    print(
        f"CPU per /fire against the null bot: {median(ratios):.2f}× (rounds: {', '.join(f'{r:.2f}' for r in ratios)})"
    )


async def postgres() -> None:
    if url := os.environ.get("TEST_POSTGRES_URL"):
        async with running(DATABASE_URL=url) as bot:
            await flat_out("PostgreSQL, normal", bot)
    else:
        print("PostgreSQL skipped: run this under python -m tests.postgres")


async def expert() -> None:
    async with running() as bot:
        await flat_out("SQLite, expert", bot, "expert")


async def paced() -> None:
    async with running() as bot:
        report(
            "2,000 players, every 10 s",
            await drive(bot, newcomers(bot.discord, 2000), 10_000, at_once=2000, pause_s=10),
        )


async def flood() -> None:
    """200 players fire every 2 s, alone and then beside one who sends 50 commands at a time without a pause."""

    async def pester(flooder: Player) -> None:
        while True:
            sent.append(len(await asyncio.gather(*(flooder.send(command) for command in ("board", "stats") * 25))))

    sent: list[int] = []
    async with running() as bot:
        players, (flooder,) = newcomers(bot.discord, PLAYERS), newcomers(bot.discord, 1)
        report("200 players, every 2 s", await drive(bot, players, 2000, at_once=PLAYERS, pause_s=2))
        await flooder.prepare()
        pestering = asyncio.create_task(pester(flooder))
        run = report("The same beside a flood", await drive(bot, players, 2000, at_once=PLAYERS, pause_s=2))
        pestering.cancel()
    print(f"The flood: {sum(sent) / run.wall_s:.0f} commands a second")


async def memory() -> None:
    async with running() as bot:
        run = await flat_out("100,000 shots", bot, shots=100_000)
    print("MB after each 10,000 shots:", " ".join(f"{mb:.1f}" for mb in run.rss_mb))


async def live() -> None:
    """Each shot goes to another game, picked from all of them, so none is in the bot's cache."""
    for games in (10_000, 100_000):
        with TemporaryDirectory() as folder:
            await seed_live_games(file := Path(folder, "games.db"), games)
            async with running(DATABASE_URL=f"sqlite:///{file}") as bot:
                members = [
                    Member(bot.discord, id=str(FIRST_PLAYER + n)) for n in Random(1).sample(range(games), 10_000)
                ]
                players = [Player(member, "normal", CELLS[SHOTS_IN_A_LIVE_GAME:]) for member in members]
                report(f"{games:,} live games", await drive(bot, players, len(players), at_once=PLAYERS))


async def history() -> None:
    with TemporaryDirectory() as folder:
        await seed_finished_games(file := Path(folder, "games.db"), 1_000_000, players=50_000)
        print(f"File size: {(await asyncio.to_thread(file.stat)).st_size / 1e9:.2f} GB")
        os.sync()  # Or the disk would still be busy with the seeding.
        async with running(DATABASE_URL=f"sqlite:///{file}") as bot:
            await flat_out("1,000,000 finished games", bot)
            questions = [("leaderboard", {"view": view}) for view in ("wins", "shots", "rating", "daily")]
            questions += [("leaderboard", {"opponent": "normal", "period": "week"}), ("stats", {})]
            askers = [Member(bot.discord, id=str(FIRST_PLAYER + n * 1001)) for n in range(30)]
            for command, options in questions:
                times = [1000 * ((await asker.slash(command, **options)).answered_s or 0) for asker in askers]
                print(f"/{command} {options}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    async with running() as bot:
        await flat_out("No finished games", bot)


SCENARIOS: dict[str, Callable[[], Awaitable[None]]] = {
    scenario.__name__: scenario for scenario in (ratio, postgres, expert, paced, flood, memory, live, history)
}


def main(scenarios: Annotated[list[str] | None, typer.Argument(help=f"Default: {' '.join(SCENARIOS)}")] = None) -> None:
    if unknown := set(scenarios or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(SCENARIOS)}")

    async def run_all() -> None:
        for name in scenarios or SCENARIOS:
            await SCENARIOS[name]()

    print("| Run | CPU ms per /fire | Shots/s | p50 ms | p99 ms | Peak MB | Busy | Missed or refused by Discord |")
    asyncio.run(run_all())


if __name__ == "__main__":
    typer.run(main)
