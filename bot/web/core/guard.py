"""What every request passes first, and what every response carries."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiohttp import web

from bot.game.errors import Refusal
from bot.i18n.languages import speaking
from bot.service.core.errors import Busy
from bot.web.core.cookie import actor_of, session_secret
from bot.web.core.rates import FILES, LAUNCHES, REQUESTS, Rate, TooOften
from bot.web.core.replies import browser_language, refusal_response
from bot.web.core.site import SITE
from db.core.errors import StorageError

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
    site, began, status = request.app[SITE], time.monotonic(), 500
    try:
        response = await _admit(request, handler)
        status = response.status
        return response
    except web.HTTPException as refusal:
        status = refusal.status
        raise
    finally:
        resource = request.match_info.route.resource
        for observe in site.observers:
            observe(resource.canonical if resource else "unknown", status, time.monotonic() - began)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    as_activity = response.content_type == "text/html" and "frame_id" in request.query
    if response.content_type != "text/javascript":  # A module runs under its page's policy, and there are dozens.
        response.headers["Content-Security-Policy"] = request.app[SITE].content_policy(as_activity=as_activity)
    response.headers.setdefault("Cache-Control", "no-store")
    if as_activity:
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    # Clocks count from this, so a wrong clock on the player's device does no harm.
    response.headers["X-Server-Time"] = str(request.app[SITE].service.store.now())


async def _admit(request: web.Request, handler: Handler) -> web.StreamResponse:
    site = request.app[SITE]
    _check_host(request)
    if site.is_for_bots(request.path):  # They have no page and no cookie, and limits of their own.
        if no_route := request.match_info.http_exception:
            raise no_route  # Before it is turned into a page: some libraries ask for HTML by default.
        return await handler(request)
    _check_origin(request)
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, request.content_length or 0)
    try:
        await _count_unless_a_member(request)
        if len(site.in_flight) >= MAX_IN_FLIGHT:
            raise Busy
    except Refusal as refusal:
        with speaking(browser_language(request)):
            return refusal_response(refusal)
    site.in_flight.add(id(request))
    try:
        return await handler(request)
    finally:
        site.in_flight.discard(id(request))


async def _count_unless_a_member(request: web.Request) -> None:
    """Strangers who use up an address must not shut out a member who shares it."""
    rates = request.app[SITE].rates
    if session_secret(request) in rates.members:
        return
    try:
        rates.count(request, _rate_of(request))
    except TooOften:
        with suppress(StorageError):
            await actor_of(request)
        if session_secret(request) not in rates.members:
            raise


def _rate_of(request: web.Request) -> Rate:
    """Anybody can claim to be an Activity, so its larger allowance goes by what is asked for, and not by who asks."""
    site = request.app[SITE]
    path = site.path_within(request.path)
    is_file = path.startswith("static/") or path == "manifest.json"
    if site.discord and (is_file or _starts_an_activity(request, path)):
        return LAUNCHES
    return FILES if is_file else REQUESTS


def _starts_an_activity(request: web.Request, path: str) -> bool:
    if request.method == "POST":
        return path == "api/activity"
    return path == "api/session" or (path == "" and "frame_id" in request.query)


def _check_host(request: web.Request) -> None:
    """Another site's page gets nothing, even if its name has been pointed at this address."""
    site = request.app[SITE]
    host = request.headers.get("Host", "").lower()
    if host.endswith(".") and host.rstrip(".") in site.hosts:  # Pasted with its sentence's full stop.
        raise web.HTTPFound(site.url)
    if host not in site.hosts and host != site.activity_host:
        advice = "A reverse proxy must pass on the Host header."
        raise web.HTTPMisdirectedRequest(text=f"This site answers only at {site.url}\n{advice}\n")


def _check_origin(request: web.Request) -> None:
    site, origin = request.app[SITE], request.headers.get("Origin")
    only_reads = request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
    is_activity = site.activity_host is not None and origin == f"https://{site.activity_host}"
    if origin not in site.origins and not is_activity and not (origin is None and only_reads):
        raise web.HTTPForbidden(text=f"This site takes requests only from its own page, at {site.url}\n")
