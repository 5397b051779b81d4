"""Signing in and out, by a link or as a guest."""

from typing import Annotated, Literal
from urllib.parse import unquote

from aiohttp import web
from pydantic import Field

from bot.game.errors import Refusal
from bot.game.match.states import PlayerKind
from bot.i18n.messages import Message
from bot.render.core.titles import product_name
from bot.service.accounts.guests import guest_named
from bot.service.accounts.sign_in import AnotherGuestIsHere
from bot.web.accounts.schema import PlayerJson, SessionJson
from bot.web.core.cookie import session_secret, set_session
from bot.web.core.names import isolated
from bot.web.core.pasted_links import without_tail
from bot.web.core.rates import NEW_GUESTS
from bot.web.core.replies import Json, json_response
from bot.web.core.request import (
    Body,
    Request,
    SignedOut,
    Visit,
    for_anybody,
    for_players,
    id_from,
    read_body,
)
from bot.web.core.site import Access
from bot.web.core.texts import texts_in
from bot.web.duels.responses import why_closed

routes = web.RouteTableDef()


class Link(Body):
    secret: str
    joins_guests: Annotated[bool, Field(alias="joinsGuests")] = False


class SharedHunt(Body):
    game_id: Annotated[str, Field(alias="gameId", pattern=r"^[0-9]{1,19}$")]
    seat: Literal[0, 1]


class NewGuest(Body):
    """On a site for the invited, an invitation or a shared hunt is the way in."""

    name: Annotated[str, Field(max_length=200)] = ""
    invitation: str | None = None
    shared_hunt: Annotated[SharedHunt | None, Field(alias="sharedHunt")] = None


@routes.get("/api/session")
@for_anybody
async def describe(visit: Visit) -> web.Response:
    site, player = visit.site, visit.player
    is_guest = player is not None and player.kind is PlayerKind.GUEST
    application_id = site.discord and site.discord.application_id()
    session = SessionJson(
        player=PlayerJson(id=str(player.id), name=player.name, isGuest=is_guest) if player else None,
        access=site.access.value,
        mayBrowse=site.lets_browse(player),
        hasBot=site.has_bot,
        applicationId=str(application_id) if application_id else None,
        language=visit.language.replace("_", "-"),
        product=product_name(),
        texts=texts_in(visit.language),
    )
    response = json_response(session)
    response.enable_compression()
    if is_guest and (secret := session_secret(visit.http)):
        await site.service.sign_in.renew(secret)
        set_session(site, response, secret)
    return response


@routes.post("/api/session")
@for_anybody
async def enter(visit: Visit) -> web.Response:
    link = await read_body(visit.http, Link)
    secret = without_tail(unquote(link.secret))
    try:
        admitted = await visit.service.sign_in.enter(
            secret, replacing=session_secret(visit.http), joins_guests=link.joins_guests
        )
    except AnotherGuestIsHere as question:
        return json_response({"otherGuest": isolated(question.links_owner)})
    response = json_response({"game": admitted.game_id and str(admitted.game_id)})
    set_session(visit.site, response, admitted.session_secret)
    return response


@routes.post("/api/guest/link")
@for_players
async def link_for_another_browser(request: Request) -> Json:
    request.count_as_costly()
    return {"link": await request.service.sign_in.link_for_another_browser(request.actor)}


@routes.post("/api/guest")
@for_anybody
async def become_a_guest(visit: Visit) -> web.Response:
    """Whoever is signed in already stays who they are."""
    site, wanted, response = visit.site, await read_body(visit.http, NewGuest), json_response({})
    if visit.player:
        return response
    if site.access is not Access.OPEN and wanted.invitation is None and wanted.shared_hunt is None:
        raise SignedOut
    if wanted.shared_hunt is not None:
        await _check_is_open(visit, wanted.shared_hunt)
    if wanted.invitation is not None and (reason := why_closed(await site.service.invitations.read(wanted.invitation))):
        raise Refusal(reason)
    guest = guest_named(wanted.name, visit.language)
    site.rates.count(visit.http, NEW_GUESTS)
    set_session(site, response, await site.service.sign_in.admit(guest))
    return response


async def _check_is_open(visit: Visit, hunt: SharedHunt) -> None:
    game_id = id_from(hunt.game_id)
    if await visit.service.shared_hunts.tally_on_page(game_id, hunt.seat) is None:
        raise Refusal(Message("That game cannot be played against."))


@routes.post("/api/sign-out")
@for_anybody
async def leave(visit: Visit) -> web.Response:
    if visit.player and (secret := session_secret(visit.http)):
        await visit.service.sign_in.leave(visit.player, secret)
    response = json_response({})
    set_session(visit.site, response, None)
    return response
