"""Load scenarios that ask whether a few accounts can slow everybody else."""

import asyncio
import signal
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks import usage
from benchmarks.bystanders import Bystanders
from benchmarks.running import running_on, scratch_file
from benchmarks.seeding import FIRST_PLAYER, seed_past_games
from benchmarks.traffic import cells_on
from bot.game.rules import STANDARD, make_rules
from tests.loopback import Member

ACCOUNTS, SECONDS = 5, 4
LARGEST = {"rows": 25, "cols": 25, "ships": 50}
TIGHTEST = {"rows": 25, "cols": 25, "fleet": ",".join("6" * 48), "spacing": True}

Request = tuple[str, dict[str, object]]


class Kind(NamedTuple):
    name: str
    requests: Callable[[int], Iterator[Request]]  # For the account with this number, without end.
    first: Request | None = None  # Before the clock starts.
    seed: Callable[[Path], Awaitable[None]] | None = None


def _again_and_again(*requests: Request) -> Callable[[int], Iterator[Request]]:
    return lambda _: (request for _ in count() for request in requests)


def _each_past_game(command: str) -> Callable[[int], Iterator[Request]]:
    """A new game each time, so that no stored review helps."""
    return lambda account: ((command, {"game": str(game_id)}) for game_id in count(account + 1, ACCOUNTS))


def _each_size(account: int) -> Iterator[Request]:
    """So that no ready-made sheet helps."""
    for number in count():
        yield "start", {"rows": 21 + account, "cols": 10 + number % 16}
        yield "exit", {}


def _kinds() -> list[Kind]:
    salvo = LARGEST | {"turns": "salvo", "opponent": "expert"}
    large_games = partial(seed_past_games, games=100, players=ACCOUNTS, rules=make_rules(**LARGEST), shots=400)
    standard_games = partial(seed_past_games, games=1000, players=ACCOUNTS, rules=STANDARD)
    cells = cells_on(make_rules(**LARGEST))
    expert = [("start", {"rows": 25, "cols": 25, "ships": 12, "turns": "salvo", "opponent": "expert"})]
    expert += [("fire", {"target": " ".join(cells[first : first + 12])}) for first in (0, 12, 24)]
    return [
        Kind("Packing 48 six-cell ships apart", _again_and_again(("start", TIGHTEST), ("exit", {}))),
        Kind("Hints for a salvo of 50", _again_and_again(("hint", {})), first=("start", salvo)),
        Kind("The expert's salvos on 25×25", _again_and_again(*expert, ("exit", {}))),
        Kind("Reviews of 25×25", _each_past_game("review"), seed=large_games),
        Kind("Replays of 25×25", _each_past_game("replay"), seed=large_games),
        Kind("Pictures of ever new sizes", _each_size, first=("settings", {"style": "picture"})),
        Kind("Reviews of 10×10", _each_past_game("review"), seed=standard_games),
        Kind("Replays of 10×10", _each_past_game("replay"), seed=standard_games),
    ]


async def heavy(scale: float) -> None:
    """Each kind meets a new bot, so the start of its workers is measured too."""
    print("| Five accounts ask for | Quiet: median ms | Slowest | Beside them: median | Slowest | Ratio | Done | MB |")
    for kind in _kinds():
        with scratch_file() as file:
            if kind.seed:
                await kind.seed(file)
            await _beside(kind, file, SECONDS * scale)


async def _beside(kind: Kind, file: Path, seconds: float) -> None:
    answered = 0

    async def pester(account: Member, requests: Iterator[Request]) -> None:
        nonlocal answered
        for request in requests:
            await _ask(account, request)
            answered += 1

    async with running_on(file) as bot:
        accounts = [Member(bot.discord, id=str(FIRST_PLAYER + number)) for number in range(ACCOUNTS)]
        if kind.first:
            await asyncio.gather(*(_ask(account, kind.first) for account in accounts))
        others = Bystanders(bot.discord)
        await others.warm_up()
        quiet = await others.play(seconds)
        pests = [asyncio.create_task(pester(each, kind.requests(number))) for number, each in enumerate(accounts)]
        loaded = await others.play(seconds)
        ratio, memory = loaded.slowest_ms / quiet.slowest_ms, usage.peak_mb(bot.process.pid)
        for pest in pests:
            if pest.done():
                pest.result()
            pest.cancel()
        await bot.stop(signal.SIGKILL)
    print(f"| {kind.name} | {quiet} | {loaded} | {ratio:.1f}× | {answered} | {memory:.0f} |", flush=True)


async def _ask(account: Member, request: Request) -> None:
    """Waits for as long as it takes."""
    command, options = request
    reply = await account.discord.deliver(account.command(command, **options))
    await reply.answered.wait()
    if any(words in reply.text for words in ("busy", "went wrong", "no longer exists", "someone else's")):
        raise RuntimeError(f"/{command} did no work: {reply.text}")


async def forget(scale: float) -> None:
    games = round(5000 * scale)
    with scratch_file() as file:
        await seed_past_games(file, games, players=1)
        async with running_on(file) as bot:
            leaver, others = Member(bot.discord, id=str(FIRST_PLAYER)), Bystanders(bot.discord)
            await others.warm_up()
            quiet = await others.play(SECONDS)
            question, began = await leaver.slash("forget-me"), time.monotonic()
            leaving = asyncio.create_task(leaver.click(question.messages[0], "Delete"))
            spells = [await others.play(SECONDS)]
            while await asyncio.to_thread(_games_left, file, games):
                spells.append(await others.play(SECONDS))
            answered_ms, erased_s = 1000 * ((await leaving).answered_s or 0), time.monotonic() - began
    print(f"/forget-me with {games:,} games: answered in {answered_ms:.0f} ms, and erased within {erased_s:.0f} s")
    slowest_ms = max(spell.slowest_ms for spell in spells)
    print(f"The others' slowest reply: {slowest_ms:.0f} ms, against {quiet.slowest_ms:.0f} ms before")


def _games_left(file: Path, last_id: int) -> int:
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("SELECT count(*) FROM games WHERE id <= ?", [last_id]).fetchone()[0]
