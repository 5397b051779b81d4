"""Serves /health and Prometheus's /metrics."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.chat.core.context import Handled, ServingClient
from bot.exits import Exit, Fatal
from db.core.errors import StorageError

LAG_PROBE_S = 0.25
DATABASE_TIMEOUT_S = 3
BUCKETS_S = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    def __init__(self, client: ServingClient) -> None:
        self._client, self._registry = client, CollectorRegistry()
        ours = self._registry
        ProcessCollector(registry=ours)
        self._commands = Counter("battleship_commands", "Commands and presses", ["command", "outcome"], registry=ours)
        self._errors = Counter("battleship_errors", "Those that failed or were not delivered", registry=ours)
        self._latency = Histogram(
            "battleship_latency_seconds", "From arrival to reply", buckets=BUCKETS_S, registry=ours
        )
        self._lag = Histogram(
            "battleship_event_loop_lag_seconds", "How late timers ring", buckets=BUCKETS_S, registry=ours
        )
        self._live_games = Gauge("battleship_live_games", "In the whole database", registry=ours)

    def observe(self, command: str, outcome: Handled, seconds: float) -> None:
        self._commands.labels(command, outcome).inc()
        self._latency.observe(seconds)
        if outcome in (Handled.FAILED, Handled.UNDELIVERED):
            self._errors.inc()

    async def watch_lag(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + LAG_PROBE_S
            await asyncio.sleep(LAG_PROBE_S)
            self._lag.observe(max(0, loop.time() - due))

    async def metrics(self, _: web.Request) -> web.Response:
        live_games = await self._count_live_games()
        self._live_games.set(float("nan") if live_games is None else live_games)
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(self, _: web.Request) -> web.Response:
        shards = self._client.shards.values()
        if not shards or any(shard.is_closed() for shard in shards):
            return web.Response(status=503, text="not connected to Discord\n")
        if await self._count_live_games() is None:
            return web.Response(status=503, text="the database does not answer\n")
        return web.Response(text="ok\n")

    async def _count_live_games(self) -> int | None:
        try:
            return await asyncio.wait_for(self._client.service.installation.live_games(), DATABASE_TIMEOUT_S)
        except (StorageError, TimeoutError):
            return None


@asynccontextmanager
async def serving_metrics(client: ServingClient, host: str, port: int) -> AsyncIterator[None]:
    metrics, application = Metrics(client), web.Application()
    application.add_routes([web.get("/metrics", metrics.metrics), web.get("/health", metrics.health)])
    client.observers.append(metrics.observe)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    watching = asyncio.create_task(metrics.watch_lag())
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            advice = "Check METRICS_HOST and METRICS_PORT."
            raise Fatal(
                f"Cannot serve metrics on {host}:{port}: {error.strerror}. {advice}", Exit.BAD_SETTING
            ) from None
        yield
    finally:
        watching.cancel()
        await runner.cleanup()
