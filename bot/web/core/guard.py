"""What every request passes first, and what every response carries."""

from collections.abc import Awaitable, Callable

from aiohttp import web

from bot.i18n.languages import speaking
from bot.i18n.messages import translate
from bot.service.core.errors import Busy
from bot.web.core.replies import browser_language, error_response
from bot.web.core.site import SITE

MAX_BODY_BYTES = 4096  # A layout of fifty ships takes less than half of it.
MAX_IN_FLIGHT = 1_000  # Strangers' requests too. A player's own also count towards the service's limits.

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "battleship",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    site = request.app[SITE]
    _check_sender(request)
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, request.content_length or 0)
    if len(site.in_flight) >= MAX_IN_FLIGHT:
        with speaking(browser_language(request)):
            return error_response(translate(Busy().message), 503)
    site.in_flight.add(id(request))
    try:
        return await handler(request)
    finally:
        site.in_flight.discard(id(request))


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Content-Security-Policy"] = request.app[SITE].content_policy
    response.headers.setdefault("Cache-Control", "no-store")


def _check_sender(request: web.Request) -> None:
    """Another site's page gets nothing, even if its name has been pointed at this address."""
    site = request.app[SITE]
    if request.headers.get("Host", "").lower() not in site.hosts:
        advice = "A reverse proxy must pass on the Host header."
        raise web.HTTPMisdirectedRequest(text=f"This web board answers only at {site.url}\n{advice}\n")
    origin = request.headers.get("Origin")
    only_reads = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
    if origin not in site.origins and not (origin is None and only_reads):
        raise web.HTTPForbidden(text=f"This web board takes requests only from its own page, at {site.url}\n")
