"""A link is often pasted with what followed it: a full stop, a bracket, or a chat's markup."""

import re

from aiohttp import web

from bot.web.core.guard import Handler
from bot.web.core.site import SITE

_UP_TO_THE_TAIL = re.compile(r"(?:.*[A-Za-z0-9])?", re.DOTALL)


def without_tail(text: str) -> str:
    """Each of our addresses and secrets ends in an ASCII letter or a digit."""
    kept = _UP_TO_THE_TAIL.match(text)
    return kept[0] if kept else ""


@web.middleware
async def drop_tail_of_path(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Leads from an unknown address to the one that it would be without its tail, if there is one."""
    if request.method in ("GET", "HEAD") and isinstance(request.match_info.http_exception, web.HTTPNotFound):
        site = request.app[SITE]
        path = site.path_within(without_tail(request.path) + "/").strip("/")
        meant = request.rel_url.with_path("/" + path)
        if (await request.app.router.resolve(request.clone(rel_url=meant))).http_exception is None:
            raise web.HTTPFound((site.url / path).relative().with_query(request.query))
    return await handler(request)


def drop_tail_of_query(request: web.Request) -> None:
    """Raises a redirect if it has one. Only for a page: a script's query is never pasted."""
    query = request.rel_url.query_string
    if query != without_tail(query):
        site = request.app[SITE]
        raise web.HTTPFound((site.url / site.path_within(request.path)).relative().with_query(without_tail(query)))
