"""Bots on the API of a real `battleship run`, and a large export. Run as `python -m benchmarks.bots`; needs Linux."""

import asyncio
import os
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from typing import Annotated, Any

import orjson
import typer
from yarl import URL

from benchmarks import usage
from benchmarks.bystanders import Bystanders
from benchmarks.running import running, scratch_file
from benchmarks.seeding import FIRST_PLAYER, seed_past_games
from bot.game.bots.ladder import BOARDS_COUNTED, MOST_OPEN_BOARDS
from bot.service.service import open_service
from tests.loopback.limits import walk
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.process.support import free_port
from tests.web.support import Client, http_session

EXAMPLE = Path(__file__).parent.parent / "examples" / "hunter.py"
BOTS, ROUNDS, SECONDS = 5, 7, 3
EXPORTED_GAMES = 10_000
CELLS = {(row, column) for row in range(1, 11) for column in range(1, 11)}


class Hunt:
    """Fires beside every hit, or else at a chessboard. It thinks far less than the example, to spare the CPU."""

    def __init__(self, game: dict[str, Any]) -> None:
        self._untried = CELLS - {(shot["row"], shot["column"]) for shot in game["shots"]}
        self._next = sorted(Random(game["id"]).sample(sorted(CELLS), len(CELLS)), key=lambda cell: sum(cell) % 2)

    def aim(self) -> dict[str, int]:
        while (cell := self._next.pop()) not in self._untried:
            pass
        self._untried.remove(cell)
        return {"row": cell[0], "column": cell[1]}

    def note_hit(self, row: int, column: int) -> None:
        self._next += [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


class Driver:
    """One bot, which sends its next request as soon as the last is answered."""

    def __init__(self, site: Client, token: str, done: Counter[str]) -> None:
        self._site, self._done = site, done
        self._headers = {"Authorization": f"Bearer {token}"}
        self._hunts: dict[str, Hunt] = {}
        self.boards = 0

    async def play(self) -> None:
        """A shot in each open game, and new games when a tenth have ended."""
        if len(self._hunts) <= 0.9 * MOST_OPEN_BOARDS:
            games = orjson.loads(await self._call("games", {"open": MOST_OPEN_BOARDS}))["games"]
            self._hunts |= {game["id"]: Hunt(game) for game in games if game["id"] not in self._hunts}
        aims = [{"game": game_id, **hunt.aim()} for game_id, hunt in self._hunts.items()]
        for shot in orjson.loads(await self._call("shots", {"shots": aims}))["shots"]:
            if shot["is_over"]:
                del self._hunts[shot["game"]]
                self.boards += 1
            elif shot["ship"]:
                self._hunts[shot["game"]].note_hit(shot["row"], shot["column"])
        self._done["shots"] += len(aims)

    async def read(self) -> None:
        """The largest answer that the API gives."""
        await self._call("games?status=over&limit=100")
        self._done["games"] += 100

    async def _call(self, route: str, body: object = None) -> bytes:
        method, data = ("POST", orjson.dumps(body)) if body else ("GET", None)
        url = f"{self._site.address}api/v1/{route}"
        async with self._site.http.request(method, url, data=data, headers=self._headers) as response:
            if response.status != 200:
                raise RuntimeError(await response.text())
            return await response.read()


async def example() -> None:
    """The second thousand replaces the first, so each new board deletes an old one."""
    with scratch_file() as file:
        (token,) = await _new_tokens(file, 1)
        async with _serving(file) as (_, site):
            for stored in (0, BOARDS_COUNTED):
                began, arguments = time.monotonic(), (token, str(BOARDS_COUNTED), str(site.address))
                process = await asyncio.create_subprocess_exec(sys.executable, EXAMPLE, *arguments)
                if await process.wait():
                    raise RuntimeError("the example failed")
                print(f"{BOARDS_COUNTED} boards, with {stored} stored: {time.monotonic() - began:.1f} s")


async def crowd() -> None:
    with scratch_file() as file:
        tokens, done = await _new_tokens(file, BOTS), Counter[str]()
        async with _serving(file) as (bot, site):
            drivers = [Driver(site, token, done) for token in tokens]
            await asyncio.gather(*map(_fill_its_store, drivers))
            await _rounds(bot, "Playing", [driver.play for driver in drivers], done)
            await _rounds(bot, "Reading", [driver.read for driver in drivers], done)


async def export() -> None:
    with scratch_file() as file:
        await seed_past_games(file, EXPORTED_GAMES, players=1)
        async with _serving(file) as (bot, site):
            reply = await Member(bot.discord, id=str(FIRST_PLAYER)).slash("web")
            (link,) = (part["url"] for part in walk(reply.messages[-1]["components"]) if "url" in part)
            await site.enter(link)
            began, lines, size, memory_mb = time.monotonic(), 0, 0, {0: bot.rss_mb}
            async for chunk in _download(site):
                lines, size = lines + chunk.count(b"\n"), size + len(chunk)
                memory_mb[lines] = bot.rss_mb
            print(f"{lines} games, {size / 1e6:.0f} MB, in {time.monotonic() - began:.1f} s")
            for games in (0, EXPORTED_GAMES // 10, EXPORTED_GAMES // 2, EXPORTED_GAMES):
                peak = max(megabytes for sent, megabytes in memory_mb.items() if sent <= games)
                print(f"The server's peak memory up to game {games}: {peak:.1f} MB")

            done = Counter[str]()

            async def export_for_a_round() -> None:
                """It hangs up, so that the server does no more of it while the bystanders play alone."""
                with suppress(TimeoutError):
                    async with asyncio.timeout(SECONDS):
                        async for chunk in _download(site):
                            done["games"] += chunk.count(b"\n")

            await _rounds(bot, "Exporting", [export_for_a_round], done)


async def _download(site: Client) -> AsyncIterator[bytes]:
    async with site.http.get(f"{site.address}api/export", headers=site.headers, raise_for_status=True) as response:
        async for chunk in response.content.iter_any():
            yield chunk


async def _fill_its_store(driver: Driver) -> None:
    while driver.boards < BOARDS_COUNTED:
        await driver.play()


async def _rounds(bot: BotProcess, name: str, steps: list[Callable[[], Awaitable[None]]], done: Counter[str]) -> None:
    """In each, the bystanders play alone, and then beside all of `steps`, each taken again and again."""

    async def repeat(step: Callable[[], Awaitable[None]], playing: asyncio.Task[Any]) -> None:
        while not playing.done():
            await step()

    bystanders, ratios = Bystanders(bot.discord), []
    await bystanders.warm_up()
    await bystanders.play(1)
    print(f"| {name} | Alone: median ms | Slowest | Beside them: median | Slowest | Ratio | A second | Server's CPU |")
    for number in range(1, ROUNDS + 1):
        await asyncio.sleep(0.2)  # For the server to finish the last round's work.
        alone = await bystanders.play(SECONDS)
        done.clear()
        began, cpu_before = time.monotonic(), usage.cpu_s(bot.process.pid)
        playing = asyncio.create_task(bystanders.play(SECONDS))
        beside, *_ = await asyncio.gather(playing, *(repeat(step, playing) for step in steps))
        took_s = time.monotonic() - began
        ratios.append(beside.slowest_ms / alone.slowest_ms)
        rates = ", ".join(f"{count / took_s:.0f} {what}" for what, count in done.items())
        busy = (usage.cpu_s(bot.process.pid) - cpu_before) / took_s
        print(f"| {number} | {alone} | {beside} | {ratios[-1]:.1f} | {rates} | {busy:.0%} |", flush=True)
    print(f"{name}: the slowest reply grew {median(ratios):.2f} times at the median")


async def _new_tokens(file: Path, count: int) -> list[str]:
    async with open_service(f"sqlite:///{file}") as service:
        return [(await service.bots.create(None, f"Bot {number}")).token for number in range(count)]


@asynccontextmanager
async def _serving(file: Path) -> AsyncIterator[tuple[BotProcess, Client]]:
    address = URL(f"http://127.0.0.1:{free_port()}/")
    settings = {"DATABASE_URL": f"sqlite:///{file}", "WEB_URL": str(address), "WEB_PORT": str(address.port)}
    async with running(**settings) as bot, http_session() as http:
        yield bot, Client(address, http)


SCENARIOS = {scenario.__name__: scenario for scenario in (example, crowd, export)}


def main(scenarios: Annotated[list[str] | None, typer.Argument(help=f"Default: {' '.join(SCENARIOS)}")] = None) -> None:
    if unknown := set(scenarios or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(SCENARIOS)}")
    for name in scenarios or SCENARIOS:
        print(f"{name}, from a load of {os.getloadavg()[0]:.1f}", flush=True)
        asyncio.run(SCENARIOS[name]())


if __name__ == "__main__":
    typer.run(main)
