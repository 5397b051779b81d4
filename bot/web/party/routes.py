"""Gathering a party, and playing in it. Each route answers with the party as it then stands."""

from aiohttp import web

from bot.game.party.round_time import DEFAULT_ROUND_S
from bot.render.lobby import blocked_line
from bot.service.lobby.safety import Reason
from bot.web.accounts.discord_routes import Instance, meeting_point
from bot.web.core.replies import Json
from bot.web.core.request import ID, Body, Request, for_players, read_body
from bot.web.lobby.routes import Blocking
from bot.web.party.responses import party_json
from bot.web.party.schema import PartyJson
from bot.web.play.routes import AnyCell
from bot.web.play.starting import begins_game

routes = web.RouteTableDef()


class NewParty(Body):
    seconds: int = DEFAULT_ROUND_S
    instance: Instance | None = None


class Pick(Body):
    round: int
    cell: AnyCell


class BlockingSeat(Blocking):
    seat: int


class Removing(Body):
    key: str


PARTY = f"/api/parties/{ID}"


@routes.post("/api/parties")
@begins_game
async def gather(request: Request) -> int:
    request.check_may_browse()
    chosen = await read_body(request.http, NewParty)
    place = await meeting_point(request, chosen.instance)
    return (await request.service.parties.gather(request.actor, chosen.seconds, place)).id


@routes.post(f"{PARTY}/again")
@begins_game
async def again(request: Request) -> int:
    return (await request.service.parties.again(request.actor, request.id)).view.id


@routes.post(f"{PARTY}/start")
@for_players
async def start(request: Request) -> PartyJson:
    return party_json(await request.service.parties.start(request.actor, request.id))


@routes.post(f"{PARTY}/{{change:add|remove}}-computer")
@for_players
async def change_computers(request: Request) -> PartyJson:
    add = request.http.match_info["change"] == "add"
    return party_json(await request.service.parties.change_computers(request.actor, request.id, add=add))


@routes.post(f"{PARTY}/pick")
@for_players
async def pick(request: Request) -> PartyJson:
    picked = await read_body(request.http, Pick)
    return party_json(await request.service.parties.pick(request.actor, request.id, picked.cell, picked.round))


@routes.post(f"{PARTY}/leave")
@for_players
async def leave(request: Request) -> Json:
    await request.service.parties.leave(request.actor, request.id)
    return {}


@routes.post(f"{PARTY}/remove")
@for_players
async def remove(request: Request) -> PartyJson:
    chosen = await read_body(request.http, Removing)
    return party_json(await request.service.parties.remove(request.actor, request.id, chosen.key))


@routes.post(f"{PARTY}/block")
@for_players
async def block(request: Request) -> Json:
    given = await read_body(request.http, BlockingSeat)
    reason = Reason(given.reason) if given.reason else None
    await request.service.safety.block_in_party(request.actor, request.id, given.seat, reason)
    return {"line": blocked_line(reason)}
