"""Signing in and out."""

from aiohttp import web

from bot.web.core.cookie import actor_of, session_secret, set_session
from bot.web.core.replies import browser_language, json_response
from bot.web.core.request import Body, for_anybody, read_body
from bot.web.core.site import SITE
from bot.web.core.texts import texts_in

routes = web.RouteTableDef()


class Link(Body):
    secret: str


@routes.get("/api/session")
@for_anybody
async def describe(request: web.Request) -> web.Response:
    site, actor = request.app[SITE], await actor_of(request)
    language = await site.service.account.language(actor) if actor else browser_language(request)
    name = actor.name if actor else None
    return json_response(
        {"name": name, "local": site.local, "language": language.replace("_", "-"), "texts": texts_in(language)}
    )


@routes.post("/api/session")
@for_anybody
async def enter(request: web.Request) -> web.Response:
    site, link = request.app[SITE], await read_body(request, Link)
    admitted = await site.service.sign_in.enter(link.secret, replacing=session_secret(request))
    response = json_response({"game": admitted.game_id and str(admitted.game_id)})
    set_session(site, response, admitted.session_secret)
    return response


@routes.post("/api/sign-out")
@for_anybody
async def leave(request: web.Request) -> web.Response:
    site = request.app[SITE]
    if (secret := session_secret(request)) and await actor_of(request):
        await site.service.sign_in.leave(secret)
    response = json_response({})
    set_session(site, response, None)
    return response
