"""Serves the site: beside the bot, alone, or only for the person at this computer."""

import asyncio
import logging
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.exits import Exit, Fatal
from bot.web import pages, plain_pages
from bot.web.api import API
from bot.web.core import files
from bot.web.core.guard import MAX_BODY_BYTES, add_safety_headers, guard
from bot.web.core.listening import listening_socket, why_not_listening
from bot.web.core.pasted_links import drop_tail_of_path
from bot.web.core.site import SITE, Site
from bot.web.core.texts import page_sentences
from bot.web.live.routes import MAX_TABS, TABS, Tabs, close_sockets
from bot.web.v1 import description
from bot.web.v1.errors import explain_to_programs

BACKLOG, IDLE_CONNECTION_S = 1024, 75
FILES_WANTED = 4 * MAX_TABS

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving_web(site: Site, host: str, port: int) -> AsyncIterator[None]:
    """`host` and `port` are where to listen."""
    _allow_more_files()
    async with serving(site, listen(host, port, "Check WEB_HOST and WEB_PORT.")):
        yield


def listen(host: str, port: int, advice: str) -> socket.socket:
    try:
        return listening_socket(host, port)
    except OSError as error:
        cause = why_not_listening(error)
        raise Fatal(f"Cannot serve the site on {host}:{port}: {cause}. {advice}", Exit.BAD_SETTING) from None


@asynccontextmanager
async def serving(site: Site, listener: socket.socket) -> AsyncIterator[None]:
    service = site.service
    await asyncio.to_thread(files.static_files)
    await asyncio.to_thread(page_sentences)
    runner = web.AppRunner(
        _application(site), access_log=None, logger=log, keepalive_timeout=IDLE_CONNECTION_S, shutdown_timeout=2
    )
    await runner.setup()
    watching = asyncio.create_task(service.watchers.run())
    try:
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
        service.sign_in.web_url = str(site.url)
        yield
    finally:
        service.sign_in.web_url = None
        await runner.cleanup()
        watching.cancel()
        await asyncio.wait([watching])


def _allow_more_files() -> None:
    """A page holds two connections, and a service starts with room for 1,024 files, the database's included."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = FILES_WANTED if most == resource.RLIM_INFINITY else min(most, FILES_WANTED)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _application(site: Site) -> web.Application:
    middlewares = explain_to_programs, guard, plain_pages.explain_not_found, drop_tail_of_path
    application = web.Application(middlewares=middlewares, client_max_size=MAX_BODY_BYTES)
    application[SITE], application[TABS] = site, Tabs()
    # Under a path, a reverse proxy may strip it or leave it.
    for prefix in {"", site.url.path.rstrip("/")}:
        for route in (*files.routes, *pages.routes, *plain_pages.routes, *API, *description.ROUTES):
            assert isinstance(route, web.RouteDef)
            application.add_routes([web.route(route.method, prefix + route.path, route.handler, **route.kwargs)])
    if prefix := site.url.path.rstrip("/"):
        application.router.add_get(prefix, _add_last_slash)
    application.on_response_prepare.append(add_safety_headers)
    application.on_shutdown.append(close_sockets)
    return application


async def _add_last_slash(request: web.Request) -> web.Response:
    raise web.HTTPPermanentRedirect(request.app[SITE].url)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp would log the text of a request that is not HTTP, and that can hold a cookie."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError))


log.addFilter(_is_our_fault)
