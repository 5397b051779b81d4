"""Signing in with Discord: through its consent page, or from inside an Activity."""

import secrets
from contextlib import suppress
from typing import Annotated

from aiohttp import web
from pydantic import Field
from yarl import URL

from bot.game.errors import Refusal
from bot.service.core.digests import hashed
from bot.web.core.cookie import cookie_name
from bot.web.core.discord_api import BadSecret, DiscordApi
from bot.web.core.rates import SIGN_INS
from bot.web.core.replies import Json
from bot.web.core.request import Body, Request, Visit, for_anybody, read_body
from bot.web.core.site import Access, Site

STATE_LIFE_S, ACTIVITY_SESSION_S = 600, 86_400
Instance = Annotated[str, Field(pattern=r"^[\w-]{1,200}$")]

routes = web.RouteTableDef()


class ActivityCode(Body):
    code: str
    instance: Instance


def redirect_uri(site_url: URL) -> URL:
    return site_url / "api/discord/back"


@routes.get("/api/discord")
@for_anybody
async def go_to_discord(visit: Visit) -> web.Response:
    state = secrets.token_urlsafe()
    response = _redirect(discord_of(visit.site).consent_url(redirect_uri(visit.site.url), state))
    _set_state(visit.site, response, state)
    return response


@routes.get("/api/discord/back")
@for_anybody
async def come_back(visit: Visit) -> web.Response:
    """A strict cookie is not sent on the way back from another site, so this hands over to a link that works once."""
    site, query = visit.site, visit.http.query
    discord, state = discord_of(site), visit.http.cookies.get(_state_name(site), "")
    link = f"{site.url}#/refused/discord"
    if state and "code" in query and secrets.compare_digest(state.encode(), query.get("state", "").encode()):
        site.rates.count(visit.http, SIGN_INS)
        with suppress(Refusal):
            user = await discord.user(await discord.access_token(query["code"], redirect_uri(site.url)))
            is_known = await site.service.profiles.person(player_id=user.id) is not None
            is_welcome = is_known or site.access is Access.OPEN
            link = await site.service.sign_in.new_link(user) if is_welcome else f"{site.url}#/refused/stranger"
    response = _redirect(link)
    _set_state(site, response, "")
    return response


@routes.post("/api/activity")
@for_anybody
async def enter_activity(visit: Visit) -> Json:
    """The page holds the session in memory, since a frame's cookies are often blocked."""
    discord, given = discord_of(visit.site), await read_body(visit.http, ActivityCode)
    visit.site.rates.count(visit.http, SIGN_INS)
    access_token = await discord.access_token(given.code)
    user = await discord.user(access_token)
    member = user._replace(guild_id=await discord.server_of_instance(given.instance, user.id))
    # All who launch it share the address of Discord's proxy, so only those whom Discord does not confirm stay counted.
    visit.site.rates.take_back(visit.http, SIGN_INS)
    session = await visit.service.sign_in.admit(member, ACTIVITY_SESSION_S)
    return {"session": session, "accessToken": access_token, "siteUrl": str(visit.site.url)}


async def meeting_point(request: Request, instance: str | None) -> str:
    """Where those in one Activity find each other. Empty outside one."""
    if instance is None:
        return ""
    await discord_of(request.site).server_of_instance(instance, request.actor.id)
    return hashed(f"activity {instance}")


def discord_of(site: Site) -> DiscordApi:
    if site.discord is None:
        raise BadSecret
    return site.discord


def _redirect(location: URL | str) -> web.Response:
    return web.Response(status=303, headers={"Location": str(location)})


def _state_name(site: Site) -> str:
    return f"{cookie_name(site)}-state"


def _set_state(site: Site, response: web.Response, state: str) -> None:
    response.set_cookie(
        _state_name(site),
        state,
        max_age=STATE_LIFE_S if state else 0,
        path=site.url.raw_path,
        secure=site.is_https,
        httponly=True,
        samesite="Lax",
    )
