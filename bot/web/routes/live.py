"""A socket for each open game. It carries only the latest version's number, and the page asks for the rest."""

import asyncio
from contextlib import suppress

from aiohttp import WSCloseCode, web

from bot.service.errors import StorageError
from bot.service.watchers import TooManyPages, Watch
from bot.web.cookie import actor_of
from bot.web.routes.games import GAME
from bot.web.site import SITE
from bot.web.visit import for_anybody, open_visit

PULSE_S = 15  # How often the page hears that the socket lives, and its session is checked.
PING_S = 15  # A browser that does not answer within half of this again has gone, as a sleeping phone does.
TOO_MANY_PAGES = 4429

routes = web.RouteTableDef()


@routes.get(f"{GAME}/live", allow_head=False)
@for_anybody
async def live(request: web.Request) -> web.StreamResponse:
    site, visit = request.app[SITE], await open_visit(request)
    with site.service.admission.admit(visit.actor.id):
        view = (await site.service.games.read(visit.actor, visit.id)).view
    socket = web.WebSocketResponse(heartbeat=PING_S, timeout=1, max_msg_size=64, compress=False)
    try:
        with site.service.watchers.watch(visit.actor.id, view, idle="idle" in request.query) as watch:
            await socket.prepare(request)
            site.in_flight.discard(id(request))  # Sockets have limits of their own.
            await _serve(request, socket, watch)
    except TooManyPages:
        # A browser shows a script no status of a refused socket, but it does show why one was closed.
        await socket.prepare(request)
        await socket.close(code=TOO_MANY_PAGES)
    return socket


async def close_sockets(application: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in application[SITE].sockets))


async def _serve(request: web.Request, socket: web.WebSocketResponse, watch: Watch) -> None:
    sockets = request.app[SITE].sockets
    sockets.add(socket)
    telling = asyncio.create_task(_tell(request, socket, watch))
    try:
        await socket.receive()  # The page sends nothing, so whatever comes ends it.
    finally:
        sockets.remove(socket)
        telling.cancel()


async def _tell(request: web.Request, socket: web.WebSocketResponse, watch: Watch) -> None:
    """For as long as the session lasts."""
    signed_in = True
    with suppress(ConnectionError, StorageError):
        while signed_in:
            with suppress(TimeoutError):
                await asyncio.wait_for(_tell_each_version(socket, watch), PULSE_S)
            signed_in = await actor_of(request) is not None
    await socket.close()


async def _tell_each_version(socket: web.WebSocketResponse, watch: Watch) -> None:
    while True:
        watch.changed.clear()
        await socket.send_str(str(watch.version))
        await watch.changed.wait()
