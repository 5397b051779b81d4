"""Load scenarios that measure what a shot costs."""

import asyncio
import os
import shlex
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from shutil import copyfile
from statistics import median

from benchmarks import usage
from benchmarks.running import running, running_on, scratch_file
from benchmarks.seeding import FIRST_PLAYER, SHOTS_IN_A_LIVE_GAME, seed_live_games
from benchmarks.traffic import CELLS, Measured, Player, cells_on, drive, newcomers
from bot.game.board.rules import Opponent, make_rules
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

PLAYERS, SHOTS, ROUNDS = 200, 15_000, 5  # With that many shots each, nearly every player finishes a game.
NULL_BOT = shlex.join([sys.executable, str(Path(__file__).with_name("null_bot.py"))])
HEADINGS = "| Run | CPU ms per /fire | Shots/s | p50 ms | p99 ms | Peak MB | Busy | Missed or refused by Discord |"


def report(name: str, run: Measured) -> Measured:
    speed = len(run.latencies_s) / run.wall_s
    print(
        f"| {name} | {run.cpu_ms:.2f} | {speed:.0f} | {run.percentile_ms(50):.0f} | {run.percentile_ms(99):.0f} "
        f"| {run.peak_mb:.0f} | {run.busy} | {run.faults} |",
        flush=True,
    )
    return run


async def flat_out(name: str, bot: BotProcess, opponent: str = "normal", shots: int = SHOTS) -> Measured:
    return report(name, await drive(bot, newcomers(bot.discord, PLAYERS, opponent), shots, at_once=PLAYERS))


async def ratio(scale: float = 1) -> None:
    ratios, shots = [], round(SHOTS * scale)
    for _ in range(ROUNDS):
        async with running(NULL_BOT) as bot:
            floor = await flat_out("Null bot", bot, shots=shots)
        async with running() as bot:
            ratios.append((await flat_out("SQLite, normal", bot, shots=shots)).cpu_ms / floor.cpu_ms)
    rounds = ", ".join(f"{each:.2f}" for each in ratios)
    print(f"CPU per /fire against the null bot: {median(ratios):.2f}× (rounds: {rounds})")


async def quiet(scale: float = 1) -> None:
    """One shot at a time, so that none shares a trip to the database."""

    async def cpu_ms(name: str, command: str | None) -> float:
        async with running(command) as bot:
            players = newcomers(bot.discord, 6)
            await drive(bot, players, 30, at_once=1)  # The first shots compile statements and fill caches.
            return report(name, await drive(bot, players, round(450 * scale), at_once=1, pause_s=0.02)).cpu_ms

    floor_ms = await cpu_ms("Null bot, 50 shots a second", NULL_BOT)
    bot_ms = await cpu_ms("SQLite, 50 shots a second", None)
    print(f"CPU per /fire against the null bot: {bot_ms / floor_ms:.2f}×")


async def pictures(scale: float = 1) -> None:
    """The same games in each style, taken up in mid-play, since an empty board is cheaper to draw."""
    side = {"rows": 25, "cols": 25}
    for name, options, fired in (
        ("10×10", {}, 25),
        ("25×25", side, 250),
        ("25×25, 50 ships", side | {"ships": 50}, 250),
    ):
        cpu_ms: dict[str, list[float]] = {"text": [], "picture": []}
        async with AsyncExitStack() as stack:
            seeded, crowds = stack.enter_context(scratch_file()), {}
            await seed_live_games(seeded, PLAYERS, make_rules(**options), fired, Opponent.EASY)
            for style in cpu_ms:
                bot = await stack.enter_async_context(running_on(copyfile(seeded, seeded.with_name(f"{style}.db"))))
                crowds[style] = bot, await _resume_games(bot, style, options, fired)
            for _ in range(ROUNDS):  # In turns, since the machine's speed drifts.
                for style, (bot, players) in crowds.items():
                    cpu_ms[style].append((await drive(bot, players, round(1000 * scale), at_once=PLAYERS)).cpu_ms)
        ratios = sorted(picture / text for text, picture in zip(*cpu_ms.values(), strict=True))
        text_ms, picture_ms = map(median, cpu_ms.values())
        rounds = ", ".join(f"{each:.2f}" for each in ratios)
        print(f"{name}: text {text_ms:.2f} ms, picture {picture_ms:.2f} ms, {median(ratios):.2f}× (rounds: {rounds})")


async def _resume_games(bot: BotProcess, style: str, options: dict[str, int], fired: int) -> list[Player]:
    members = [Member(bot.discord, id=str(FIRST_PLAYER + n)) for n in range(PLAYERS)]
    await asyncio.gather(*(member.slash("settings", style=style) for member in members))
    players = [Player(member, "easy", cells_on(make_rules(**options))[fired:], options) for member in members]
    await drive(bot, players, PLAYERS, at_once=PLAYERS)  # Reading each game in would blur the ratio.
    if bool(bot.discord.files) != (style == "picture"):
        raise RuntimeError(f"the boards did not come as {style}")
    return players


async def postgres(scale: float = 1) -> None:
    """One process flat out; then two, each with half of the players, flat out and at a player's pace."""
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        print("PostgreSQL skipped: run this under python -m tests.postgres")
        return
    async with running(DATABASE_URL=url) as bot:
        await flat_out("PostgreSQL, normal", bot, shots=round(SHOTS * scale))
    async with Discord(shards=2, keep_messages=False) as discord, AsyncExitStack() as stack:
        bots = [
            BotProcess(discord, shards=(shard,), DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS=str(shard))
            for shard in (0, 1)
        ]
        for bot in bots:
            await stack.enter_async_context(bot)

        def on_both_shards(count: int) -> list[Player]:
            return [Player(Member(discord, guild=str((2 + n % 2) << 22)), "normal") for n in range(count)]

        server = await _postgres_pid(url)
        before_s = usage.cpu_s(server)
        run = report("Two processes", await drive(bots, on_both_shards(PLAYERS), round(SHOTS * scale), at_once=PLAYERS))
        print(
            f"PostgreSQL itself: {1000 * (usage.cpu_s(server) - before_s) / len(run.latencies_s):.2f} CPU ms per /fire"
        )
        crowd = round(2000 * scale)
        run = await drive(bots, on_both_shards(crowd), 2 * crowd, at_once=crowd, pause_s=10)
        report(f"Two processes, {crowd:,} players, every 10 s", run)


async def _postgres_pid(url: str) -> int:
    import asyncpg

    connection = await asyncpg.connect(url)
    try:
        return usage.parent_of(connection.get_server_pid())
    finally:
        await connection.close()


async def expert(scale: float = 1) -> None:
    async with running() as bot:
        await flat_out("SQLite, expert", bot, "expert", round(10_000 * scale))


async def paced(scale: float = 1) -> None:
    """Five minutes of players who fire every 10 s."""
    crowd = round(2000 * scale)
    async with running() as bot:
        run = await drive(bot, newcomers(bot.discord, crowd), 30 * crowd, at_once=crowd, pause_s=10)
        report(f"{crowd:,} players, every 10 s", run)


async def flood(scale: float = 1) -> None:
    """200 players fire every 2 s, alone and then beside one who sends 50 commands at a time without a pause."""

    async def pester(flooder: Player) -> None:
        while True:
            sent.append(len(await asyncio.gather(*(flooder.send(command) for command in ("board", "stats") * 25))))

    sent: list[int] = []
    shots = round(1000 * scale)
    async with running() as bot:
        players, (flooder,) = newcomers(bot.discord, PLAYERS), newcomers(bot.discord, 1)
        report("200 players, every 2 s", await drive(bot, players, shots, at_once=PLAYERS, pause_s=2))
        await flooder.prepare()
        pestering = asyncio.create_task(pester(flooder))
        run = report("The same beside a flood", await drive(bot, players, shots, at_once=PLAYERS, pause_s=2))
        pestering.cancel()
    print(f"The flood: {sum(sent) / run.wall_s:.0f} commands a second")


async def memory(scale: float = 1) -> None:
    shots = round(400_000 * scale)
    async with running() as bot:
        run = await flat_out(f"{shots:,} shots", bot, shots=shots)
    print(f"MB after each {shots // 10:,} shots:", " ".join(f"{mb:.1f}" for mb in run.rss_mb))


async def live(scale: float = 1) -> None:
    """Each shot goes to another game, picked from all of them, so none is in the bot's cache."""
    games = round(100_000 * scale)
    with scratch_file() as file:
        await seed_live_games(file, games)
        async with running_on(file) as bot:
            picked = Random(1).sample(range(games), games // 20)
            members = [Member(bot.discord, id=str(FIRST_PLAYER + n)) for n in picked]
            players = [Player(member, "normal", CELLS[SHOTS_IN_A_LIVE_GAME:]) for member in members]
            report(f"{games:,} live games", await drive(bot, players, len(players), at_once=PLAYERS))
