"""Load scenarios on a large database: a restart, a migration and the standings."""

import asyncio
import math
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import usage
from benchmarks.running import running_on, scratch_file
from benchmarks.seeding import FIRST_PLAYER, SHOTS_IN_A_LIVE_GAME, seed_finished_games, seed_live_duels
from benchmarks.throughput import flat_out
from benchmarks.traffic import CELLS
from tests.loopback.member import CHANNEL, Member
from tests.loopback.process import BATTLESHIP, clean_environment

OUTAGE_S, PATIENCE_S = 60, 30
WATCHED_S, SHOTS_PER_S = 10, 50  # Every duel has at least 12 s left, so none may time out meanwhile.


async def restart(scale: float) -> None:
    """Players fire from the moment that the bot connects."""
    print("| Duels | Clock | Connected after s | Slowest ms | Missed 3 s | Duels timed out | CPU s | Peak MB |")
    duels = round(10_000 * scale)
    for turn_s in (600, 120):
        with scratch_file() as file:
            await _restart(file, duels, turn_s)


async def _restart(file: Path, duels: int, turn_s: int) -> None:
    seat = await seed_live_duels(file, duels, turn_s, OUTAGE_S)
    launched = time.monotonic()
    async with running_on(file) as bot:
        connected, replies = time.monotonic(), []
        for shot, duel in enumerate(Random(1).sample(range(duels), min(duels, WATCHED_S * SHOTS_PER_S))):
            await asyncio.sleep(connected + shot / SHOTS_PER_S - time.monotonic())
            player = Member(bot.discord, id=str(FIRST_PLAYER + seat * duels + duel), channel=str(int(CHANNEL) + duel))
            replies.append(await bot.discord.deliver(player.command("fire", target=CELLS[SHOTS_IN_A_LIVE_GAME])))
        timed_out = await asyncio.to_thread(_timed_out, file)
        await asyncio.wait([asyncio.create_task(reply.answered.wait()) for reply in replies], timeout=PATIENCE_S)
        cpu_s, memory = usage.cpu_s(bot.process.pid), usage.peak_mb(bot.process.pid)
    if refused := [reply.text for reply in replies if reply.messages and "!!!" not in reply.text]:
        raise RuntimeError(f"{len(refused)} shots were refused: {refused[0]}")
    missed = sum(reply.acknowledged_s is None for reply in replies)
    slowest_ms = 1000 * max(reply.answered_s or math.inf for reply in replies)
    print(
        f"| {duels:,} | {turn_s // 60} minutes | {connected - launched:.1f} | {slowest_ms:.0f} "
        f"| {missed} of {len(replies)} | {timed_out} | {cpu_s:.1f} | {memory:.0f} |",
        flush=True,
    )


def _timed_out(file: Path) -> int:
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT count(*) FROM games WHERE status != 'live'").fetchone()[0]


async def history(scale: float) -> None:
    """Migrates finished games from the first format, and then plays and asks for standings beside them."""
    games, players = round(1_000_000 * scale), round(50_000 * scale)
    with scratch_file() as file:
        await seed_finished_games(file, games, players)
        os.sync()  # Or the disk would still be busy with the seeding.
        await _migrate(file, games)
        async with running_on(file) as bot:
            await flat_out(f"{games:,} finished games", bot, shots=round(10_000 * scale))
            questions = [("leaderboard", {"view": view}) for view in ("wins", "shots", "rating", "daily")]
            questions += [("leaderboard", {"opponent": "normal", "period": "week"}), ("stats", {}), ("insights", {})]
            askers = [Member(bot.discord, id=str(FIRST_PLAYER + n * 1001 % players)) for n in range(20)]
            for command, options in questions:
                times = [1000 * ((await asker.slash(command, **options)).answered_s or 0) for asker in askers]
                print(f"/{command} {options}: median {median(times):.0f} ms, slowest {max(times):.0f} ms", flush=True)


async def _migrate(file: Path, games: int) -> None:
    before_gb, began = _gigabytes(file), time.monotonic()
    settings = clean_environment() | {"DATABASE_URL": f"sqlite:///{file}"}
    upgrade = await asyncio.create_subprocess_exec(BATTLESHIP, "db", "upgrade", env=settings, cwd=file.parent)
    if await upgrade.wait():
        raise RuntimeError("the migration failed")
    seconds = time.monotonic() - began
    print(f"Migrating {games:,} games: {seconds:.1f} s, from {before_gb:.2f} to {_gigabytes(file):.2f} GB", flush=True)


def _gigabytes(file: Path) -> float:
    return file.stat().st_size / 1e9
