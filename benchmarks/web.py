"""Drives the web board of a real `battleship run`. Run as `python -m benchmarks.web`; needs Linux."""

import asyncio
import os
import re
import resource
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random
from statistics import median, quantiles
from typing import Annotated, Any

import typer
from yarl import URL

from benchmarks import usage
from benchmarks.traffic import drive, newcomers
from tests.loopback.limits import walk
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.support import free_port
from tests.web.support import Client, http_session

PUBLIC = URL("https://play.example")
PLAYERS, SHOTS_EACH, ROUNDS = 50, 16, 7  # No game ends within 16 shots.
DUELS, SHOTS_A_DUEL, THINKING_S = 500, 6, 5
SET_UP_AT_ONCE = 20

Game = dict[str, Any]


@asynccontextmanager
async def running(processes: int = 1, **settings: str) -> AsyncIterator[list[tuple[BotProcess, Client]]]:
    """Each process, and a stranger's client for it. They share one address, as behind a load balancer."""
    async with AsyncExitStack() as stack:
        discord, started = await stack.enter_async_context(Discord(shards=processes)), []
        for shard in range(processes):
            port = free_port()
            own = {"WEB_URL": str(PUBLIC), "WEB_PORT": str(port), **settings}
            if processes > 1:
                own |= {"SHARD_COUNT": str(processes), "SHARD_IDS": str(shard)}
            started.append((await stack.enter_async_context(BotProcess(discord, shards=(shard,), **own)), port))
        http = await stack.enter_async_context(http_session())
        yield [(bot, _client(URL(f"http://127.0.0.1:{port}/"), http)) for bot, port in started]


def _client(address: URL, http: Any) -> Client:
    client = Client(address, http)
    client.headers = {"Host": PUBLIC.host, "Origin": str(PUBLIC)}
    return client


async def signed_in(member: Member, stranger: Client) -> Client:
    (link,) = (part["url"] for part in walk((await member.slash("web")).messages[-1]["components"]) if "url" in part)
    client = _client(stranger.address, stranger.http)
    await client.enter(link)
    return client


async def in_batches(make: Callable[[], Awaitable[Any]], count: int) -> list[Any]:
    made: list[Any] = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(SET_UP_AT_ONCE, count - len(made)))))
    return made


async def first_load() -> None:
    """Every file and the first two answers, with their headers."""
    async with running() as [(bot, stranger)]:
        client = await signed_in(Member(bot.discord), stranger)
        index = await (await client.send("GET", "")).text()
        paths = {"", *re.findall(r'"(static/[^"]+)"', index), "static/hit.svg", "api/session", "api/home"}
        answers = [await client.send("GET", path) for path in paths]
        headers = sum(len(name) + len(value) + 4 for answer in answers for name, value in answer.raw_headers)
        sent = headers + sum(answer.content_length for answer in answers)
        plain = headers + sum([len((await answer.text()).encode()) for answer in answers])
    print(f"First load: {sent / 1000:.0f} kB in {len(paths)} requests ({plain / 1000:.0f} kB if not compressed)")


async def shot() -> None:
    """Both kinds of player fire flat out at the normal computer, in turns, in one process."""

    async def open_game() -> tuple[Client, Game]:
        client = await signed_in(Member(bot.discord), stranger)
        game = await client.post("games")
        await pages.enter_async_context(client.socket(game["id"]))
        return client, game

    async def play(client: Client, game: Game) -> None:
        for cell in Random(game["id"]).sample(range(100), SHOTS_EACH):
            game = await client.fire(game, cell)

    web_ms, fire_ms = [], []
    async with running() as [(bot, stranger)]:
        for _ in range(ROUNDS):
            fire_ms.append(
                (await drive(bot, newcomers(bot.discord, PLAYERS), PLAYERS * SHOTS_EACH, at_once=PLAYERS)).cpu_ms
            )
            async with AsyncExitStack() as pages:
                games = await in_batches(open_game, PLAYERS)
                before = usage.cpu_s(bot.process.pid)
                await asyncio.gather(*(play(*each) for each in games))
                web_ms.append(1000 * (usage.cpu_s(bot.process.pid) - before) / (PLAYERS * SHOTS_EACH))
    web, fire = median(web_ms), median(fire_ms)
    print(f"CPU per shot: {web:.2f} ms on the page, {fire:.2f} ms for /fire ({web / fire:.2f}×)")


async def pages() -> None:
    async with running() as served:
        await _duels("One process, SQLite", served)


async def two_processes() -> None:
    if url := os.environ.get("TEST_POSTGRES_URL"):
        async with running(2, DATABASE_URL=url) as served:
            await _duels("Two processes, PostgreSQL", served)
    else:
        print("PostgreSQL skipped: run this under python -m tests.postgres")


async def _duels(name: str, served: list[tuple[BotProcess, Client]]) -> None:
    """A duel's two pages are on different processes, if there are two. Its board in Discord is kept up too."""
    discord, delays_s = served[0][0].discord, []

    async def open_duel() -> tuple[list[Client], list[Any], Game]:
        challenger = Member(discord).elsewhere()
        members = challenger, Member(discord, channel=challenger.channel)
        await challenger.slash("duel", opponent=members[1])
        clients = [await signed_in(member, served[-seat][1]) for seat, member in enumerate(members)]
        path = f"games/{(await clients[0].get('home'))['games'][0]['id']}"
        await clients[1].post(f"{path}/accept")
        game = [await client.post(f"{path}/ready") for client in clients][-1]
        if game["yourTurn"]:
            clients.reverse()
        sockets = [await stack.enter_async_context(client.socket(game["id"])) for client in clients]
        return clients, [_Listener(socket) for socket in sockets], game

    async def play(clients: list[Client], listeners: list[_Listener], game: Game) -> None:
        rng = Random(game["id"])
        for number in range(SHOTS_A_DUEL):
            await asyncio.sleep(rng.uniform(0, 2 * THINKING_S))
            shooter, watcher, began = number % 2, 1 - number % 2, time.monotonic()
            firing = asyncio.create_task(clients[shooter].fire(game, number))
            stamp = game["stamp"]
            while game["stamp"] == stamp:
                await listeners[watcher].later_than(game["version"])
                game = await clients[watcher].get(f"games/{game['id']}")
            delays_s.append(time.monotonic() - began)
            await firing

    async with AsyncExitStack() as stack:
        duels = await in_batches(open_duel, DUELS)
        cpu_before = sum(usage.cpu_s(bot.process.pid) for bot, _ in served)
        async with asyncio.timeout(SHOTS_A_DUEL * 2 * THINKING_S + 60):
            await asyncio.gather(*(play(*duel) for duel in duels))
        cpu_s = sum(usage.cpu_s(bot.process.pid) for bot, _ in served) - cpu_before
        memory = " + ".join(f"{bot.rss_mb:.0f}" for bot, _ in served)
    cuts = quantiles(delays_s, n=100)
    print(
        f"{name}, {2 * DUELS:,} pages: p50 {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms, "
        f"{1000 * cpu_s / len(delays_s):.1f} ms of CPU a shot, {memory} MB"
    )


class _Listener:
    """Reads a socket all the time, as a browser does, so that pings are answered."""

    def __init__(self, socket: Any) -> None:
        self._version, self._heard = -1, asyncio.Event()
        self._reading = asyncio.create_task(self._read(socket))

    async def later_than(self, version: int) -> None:
        while self._version <= version:
            self._heard.clear()
            await self._heard.wait()

    async def _read(self, socket: Any) -> None:
        async for message in socket:
            self._version = int(message.data)
            self._heard.set()


SCENARIOS = {scenario.__name__: scenario for scenario in (first_load, shot, pages, two_processes)}


def main(scenarios: Annotated[list[str] | None, typer.Argument(help=f"Default: {' '.join(SCENARIOS)}")] = None) -> None:
    if unknown := set(scenarios or ()) - set(SCENARIOS):
        raise typer.BadParameter(f"{', '.join(unknown)}: choose from {', '.join(SCENARIOS)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # Each page is two connections.
    for name in scenarios or SCENARIOS:
        asyncio.run(SCENARIOS[name]())


if __name__ == "__main__":
    typer.run(main)
