"""A socket for each open game. It carries only the latest version's number, and the page asks for the rest."""

import asyncio
from contextlib import suppress

from aiohttp import WSCloseCode, web

from bot.service.live.watchers import TooManyPages, Watch
from bot.web.core.cookie import actor_of
from bot.web.core.request import for_anybody, open_request
from bot.web.core.site import SITE
from bot.web.play.routes import GAME
from db.core.errors import StorageError

PULSE_S = 15  # How often the page hears that the socket lives, and its session is checked.
PING_S = 15  # A browser that does not answer within half of this again has gone, as a sleeping phone does.
TOO_MANY_PAGES = 4429

routes = web.RouteTableDef()


@routes.get(f"{GAME}/live", allow_head=False)
@for_anybody
async def live(http: web.Request) -> web.StreamResponse:
    site, request = http.app[SITE], await open_request(http)
    with site.service.admission.admit(request.actor.id):
        view = (await site.service.games.read(request.actor, request.id)).view
    socket = web.WebSocketResponse(heartbeat=PING_S, timeout=1, max_msg_size=64, compress=False)
    try:
        with site.service.watchers.watch(request.actor.id, view, idle="idle" in http.query) as watch:
            await socket.prepare(http)
            site.in_flight.discard(id(http))  # Sockets have limits of their own.
            await _serve(http, socket, watch)
    except TooManyPages:
        # A browser shows a script no status of a refused socket, but it does show why one was closed.
        await socket.prepare(http)
        await socket.close(code=TOO_MANY_PAGES)
    return socket


async def close_sockets(application: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in application[SITE].sockets))


async def _serve(http: web.Request, socket: web.WebSocketResponse, watch: Watch) -> None:
    sockets = http.app[SITE].sockets
    sockets.add(socket)
    telling = asyncio.create_task(_tell(http, socket, watch))
    try:
        await socket.receive()  # The page sends nothing, so whatever comes ends it.
    finally:
        sockets.remove(socket)
        telling.cancel()


async def _tell(http: web.Request, socket: web.WebSocketResponse, watch: Watch) -> None:
    """For as long as the session lasts."""
    signed_in = True
    with suppress(ConnectionError, StorageError):
        while signed_in:
            with suppress(TimeoutError):
                await asyncio.wait_for(_tell_each_version(socket, watch), PULSE_S)
            signed_in = await actor_of(http) is not None
    await socket.close()


async def _tell_each_version(socket: web.WebSocketResponse, watch: Watch) -> None:
    while True:
        watch.changed.clear()
        await socket.send_str(str(watch.version))
        await watch.changed.wait()
