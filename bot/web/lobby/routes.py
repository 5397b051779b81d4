"""Finding an opponent, and keeping one away."""

from typing import Literal

from aiohttp import web

from bot.render.lobby import blocked_line
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import Waiting
from bot.web.core.replies import Json
from bot.web.core.request import Body, Request, for_players, read_body
from bot.web.play.routes import GAME

routes = web.RouteTableDef()


class Blocking(Body):
    reason: Literal["name", "cheating", "stalling"] | None = None


@routes.post("/api/lobby/search")
@for_players
async def search(request: Request) -> Json:
    """No game means that the player's offer now waits."""
    request.check_may_browse()
    request.count_as_costly()
    found = await request.service.lobby.search(request.actor)
    return {"gameId": None if isinstance(found, Waiting) else str(found.view.id)}


@routes.post("/api/lobby/stay-open")
@for_players
async def stay_open(request: Request) -> Json:
    request.check_may_browse()
    await request.service.lobby.stay_open(request.actor)
    return {}


@routes.post("/api/lobby/turn-away")
@for_players
async def turn_away(request: Request) -> Json:
    await request.service.lobby.turn_away(request.actor.id)
    return {}


@routes.post("/api/lobby/withdraw")
@for_players
async def withdraw(request: Request) -> Json:
    await request.service.lobby.withdraw(request.actor)
    return {}


@routes.post(f"{GAME}/block")
@for_players
async def block(request: Request) -> Json:
    given = (await read_body(request.http, Blocking)).reason
    reason = Reason(given) if given else None
    await request.service.safety.block(request.actor, request.id, reason)
    return {"line": blocked_line(reason)}
