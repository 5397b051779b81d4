"""Serves /health and Prometheus's /metrics."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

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
from bot.service.service import Service
from bot.web.core.listening import listening_socket, why_not_listening
from bot.web.core.site import Site
from db.core.errors import StorageError

LAG_PROBE_S = 0.25
DATABASE_TIMEOUT_S = 3
BUCKETS_S = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    def __init__(self, service: Service, client: ServingClient | None, site: Site | None) -> None:
        self._service, self._client, self._registry = service, client, CollectorRegistry()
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
        self._requests = Counter("battleship_web_requests", "To the site", ["route", "status"], registry=ours)
        self._web_latency = Histogram(
            "battleship_web_latency_seconds", "From arrival to answer", buckets=BUCKETS_S, registry=ours
        )
        sockets = Gauge("battleship_web_sockets", "One for each open tab", registry=ours)
        if client:
            client.observers.append(self.observe)
        if site:
            site.observers.append(self.observe_request)
            sockets.set_function(lambda: len(site.sockets))

    def observe(self, command: str, outcome: Handled, seconds: float) -> None:
        self._commands.labels(command, outcome).inc()
        self._latency.observe(seconds)
        if outcome in (Handled.FAILED, Handled.UNDELIVERED):
            self._errors.inc()

    def observe_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        if status != HTTPStatus.SWITCHING_PROTOCOLS:  # A socket's time is how long it was open.
            self._web_latency.observe(seconds)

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
        shards = list(self._client.shards.values()) if self._client else []
        if self._client and (not shards or any(shard.is_closed() for shard in shards)):
            return web.Response(status=503, text="not connected to Discord\n")
        if await self._count_live_games() is None:
            return web.Response(status=503, text="the database does not answer\n")
        return web.Response(text="ok\n")

    async def _count_live_games(self) -> int | None:
        try:
            return await asyncio.wait_for(self._service.installation.live_games(), DATABASE_TIMEOUT_S)
        except (StorageError, TimeoutError):
            return None


@asynccontextmanager
async def serving_metrics(metrics: Metrics, host: str, port: int) -> AsyncIterator[None]:
    application = web.Application()
    application.add_routes([web.get("/metrics", metrics.metrics), web.get("/health", metrics.health)])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    watching = asyncio.create_task(metrics.watch_lag())
    try:
        try:
            await web.SockSite(runner, listening_socket(host, port)).start()
        except OSError as error:
            advice = "Check METRICS_HOST and METRICS_PORT."
            cause = why_not_listening(error)
            raise Fatal(f"Cannot serve metrics on {host}:{port}: {cause}. {advice}", Exit.BAD_SETTING) from None
        yield
    finally:
        watching.cancel()
        await runner.cleanup()
