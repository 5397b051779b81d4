"""Simulated pages on the site of a real `battleship run`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_network
from statistics import quantiles
from typing import Any

import orjson
from yarl import URL

from benchmarks import usage
from tests.loopback.limits import walk
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.support import free_port
from tests.web.support import Client, http_session

PUBLIC = URL("https://play.example")
SET_UP_AT_ONCE = 20
_ADDRESSES = ip_network("198.18.0.0/15").hosts()  # Each client has its own, from the range for benchmarks.

Game = dict[str, Any]
Served = list[tuple[BotProcess, Client]]


@asynccontextmanager
async def running(processes: int = 1, **settings: str) -> AsyncIterator[Served]:
    """Each process, and a stranger's client for it. They share one address, as behind a load balancer."""
    async with AsyncExitStack() as stack:
        discord, started = await stack.enter_async_context(Discord(shards=processes)), []
        for shard in range(processes):
            port = free_port()
            own = {"WEB_URL": str(PUBLIC), "WEB_PORT": str(port), "WEB_PROXIES": "127.0.0.1", **settings}
            if processes > 1:
                own |= {"SHARD_COUNT": str(processes), "SHARD_IDS": str(shard)}
            started.append((await stack.enter_async_context(BotProcess(discord, shards=(shard,), **own)), port))
        http = await stack.enter_async_context(http_session())
        yield [(bot, new_client(URL(f"http://127.0.0.1:{port}/"), http)) for bot, port in started]


def new_client(address: URL, http: Any) -> Client:
    client = Client(address, http)
    client.headers = {"Host": PUBLIC.host, "Origin": str(PUBLIC), "X-Forwarded-For": str(next(_ADDRESSES))}
    return client


async def signed_in(member: Member, stranger: Client) -> Client:
    (link,) = (part["url"] for part in walk((await member.slash("web")).messages[-1]["components"]) if "url" in part)
    client = new_client(stranger.address, stranger.http)
    await client.enter(link)
    return client


async def in_batches(make: Callable[[], Awaitable[Any]], count: int) -> list[Any]:
    made: list[Any] = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(SET_UP_AT_ONCE, count - len(made)))))
    return made


def cpu_s(served: Served) -> float:
    return sum(usage.cpu_s(bot.process.pid) for bot, _ in served)


def percentiles(delays_s: list[float]) -> str:
    cuts = quantiles(delays_s, n=100)
    return f"p50 {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms"


class Page:
    """Follows one game. It reads its socket all the time, as a browser does, so that pings are answered."""

    def __init__(self, client: Client, socket: Any) -> None:
        self.client, self.game, self._heard = client, Game(), asyncio.Event()
        self._socket = socket
        self._reading = asyncio.create_task(self._read(socket))

    @staticmethod
    async def open(stack: AsyncExitStack, client: Client, game_id: str) -> "Page":
        page = Page(client, await stack.enter_async_context(client.following(f"game/{game_id}")))
        await page.until(bool)
        return page

    async def until(self, is_wanted: Callable[[Game], bool]) -> None:
        while not is_wanted(self.game):
            self._heard.clear()
            await self._heard.wait()

    async def fire(self, cell: int, *, by_request: bool = False) -> None:
        """Over the socket, as a browser does while that is open."""
        game = self.game
        if by_request:
            await self.client.fire(game, cell)
        else:
            await self._socket.send_json({"stamp": game["stamp"], "cells": [cell]})
        await self.until(lambda shown: shown["stamp"] != game["stamp"])

    async def _read(self, socket: Any) -> None:
        async for message in socket:
            self.game = orjson.loads(message.data).get("content") or self.game
            self._heard.set()
