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
from shutil import copyfile
from statistics import median
from typing import NamedTuple

from benchmarks import usage
from benchmarks.bystanders import Bystanders, Waits
from benchmarks.running import running_on, scratch_file
from benchmarks.seeding import FIRST_PLAYER, seed_past_games
from benchmarks.traffic import cells_on, newcomers
from bot.game.board.rules import STANDARD, make_rules
from db.admin.automatic_backups import BackupFolder
from tests.loopback.member import Member

ACCOUNTS, SECONDS, ROUNDS = 5, 4, 3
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


class Round(NamedTuple):
    quiet: Waits
    loaded: Waits
    answered: int  # Of the heavy requests.
    peak_mb: float

    @property
    def ratio(self) -> float:
        return self.loaded.slowest_ms / self.quiet.slowest_ms


async def heavy(scale: float) -> None:
    """Each round meets a new bot, so the start of its workers is measured too. A row shows the middle round."""
    print("| Five accounts ask for | Quiet: median ms | Slowest | Beside them: median | Slowest | Ratios | Done | MB |")
    for kind in _kinds():
        with scratch_file() as seeded:
            rounds = []
            if kind.seed:
                await kind.seed(seeded)
            for number in range(ROUNDS):
                file = seeded.with_name(f"{number}.db")
                rounds.append(await _beside(kind, copyfile(seeded, file) if kind.seed else file, SECONDS * scale))
        rounds.sort(key=lambda each: each.ratio)
        quiet, loaded, answered, peak_mb = rounds[ROUNDS // 2]
        ratios = ", ".join(f"{each.ratio:.1f}" for each in rounds)
        print(f"| {kind.name} | {quiet} | {loaded} | {ratios} | {answered} | {peak_mb:.0f} |", flush=True)


async def _beside(kind: Kind, file: Path, seconds: float) -> Round:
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
        memory = usage.peak_mb(bot.process.pid)
        _stop(pests)
        await bot.stop(signal.SIGKILL)
    return Round(quiet, loaded, answered, memory)


def _stop(pests: list[asyncio.Task[None]]) -> None:
    for pest in pests:
        if pest.done():
            pest.result()
        pest.cancel()


async def _ask(account: Member, request: Request) -> None:
    """Waits for as long as it takes."""
    command, options = request
    reply = await account.discord.deliver(account.command(command, **options))
    await reply.answered.wait()
    if any(words in reply.text for words in ("busy", "went wrong", "no longer exists", "someone else's")):
        raise RuntimeError(f"/{command} did no work: {reply.text}")


async def reviews(scale: float) -> None:
    """One player's reviews of standard games: the first of all, then alone, then beside five large ones."""

    async def play_and_review() -> float:
        await player.prepare()
        while "You have" not in (await player.fire()).text:
            pass
        return 1000 * ((await player.send("review")).answered_s or 0)

    async def median_ms() -> float:
        return median([await play_and_review() for _ in range(max(1, round(5 * scale)))])

    with scratch_file() as file:
        await seed_past_games(file, games=100, players=ACCOUNTS, rules=make_rules(**LARGEST), shots=400)
        async with running_on(file) as bot:
            (player,) = newcomers(bot.discord, 1)
            first_ms, alone_ms = await play_and_review(), await median_ms()

            async def pester(number: int) -> None:
                account = Member(bot.discord, id=str(FIRST_PLAYER + number))
                for request in _each_past_game("review")(number):
                    await _ask(account, request)

            pests = [asyncio.create_task(pester(number)) for number in range(ACCOUNTS)]
            beside_ms = await median_ms()
            _stop(pests)
            await bot.stop(signal.SIGKILL)
    print(f"A standard review: {first_ms:.0f} ms at first, {alone_ms:.0f} alone, {beside_ms:.0f} beside large ones")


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


async def backup(scale: float) -> None:
    """The spells in which the daily copy is made, against as many just before them."""
    with scratch_file() as file:
        await seed_past_games(file, round(400_000 * scale), players=1000)
        folder, quiet, beside = BackupFolder(file), [], []
        async with running_on(file) as bot:
            others = Bystanders(bot.discord)
            await others.warm_up()
            while not folder.newest():
                spell = await others.play(1)
                (beside if folder.path.exists() else quiet).append(spell.slowest_ms)
        print(f"A copy of {file.stat().st_size / 1e6:,.0f} MB took about {len(beside)} s")
    print(f"The others' slowest reply: {max(beside):.0f} ms, against {max(quiet[-len(beside) :]):.0f} ms before")
