"""Serves the web board: beside the bot for its players, or alone for the person at this computer."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from bot.exits import Exit, Fatal
from bot.service.service import Service
from bot.web.site import SITE, Site

BACKLOG = 1024


@asynccontextmanager
async def serving_web(service: Service, url: str, host: str, port: int) -> AsyncIterator[None]:
    """`url` is the public address, and `host` and `port` are where to listen."""
    listener = listen(host, port, "Check WEB_HOST and WEB_PORT.")
    async with serving(Site(service, URL(url.rstrip("/") + "/")), listener):
        yield


def listen(host: str, port: int, advice: str) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Fatal(f"Cannot serve the web board on {host}:{port}: {cause}. {advice}", Exit.BAD_SETTING) from None


@asynccontextmanager
async def serving(site: Site, listener: socket.socket) -> AsyncIterator[None]:
    application = web.Application()
    application[SITE] = site
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
        await asyncio.sleep(0)
        yield
    finally:
        await runner.cleanup()
