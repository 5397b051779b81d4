"""Finding an opponent, playing against a shared game, and keeping a rival away."""

from typing import Literal

from aiohttp import web

from bot.render.lobby import blocked_line
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import Waiting
from bot.web.core.replies import Json
from bot.web.core.request import Body, Request, for_players, read_body
from bot.web.play.routes import GAME
from bot.web.play.starting import begins_game

routes = web.RouteTableDef()


class Blocking(Body):
    reason: Literal["name", "cheating", "stalling"] | None = None


@routes.post("/api/lobby/search")
@begins_game
async def search(request: Request) -> int:
    request.check_may_browse()
    return (await request.service.lobby.search(request.actor)).view.id


@routes.post("/api/lobby/wait")
@for_players
async def wait(request: Request) -> Json:
    """No game means that the player now waits, for as long as their page follows that."""
    request.check_may_browse()
    request.count_as_costly()
    found = await request.service.lobby.wait(request.actor)
    return {"gameId": None if isinstance(found, Waiting) else str(found.view.id)}


@routes.post(f"{GAME}/against/{{seat:[01]}}")
@begins_game
async def play_against(request: Request) -> int:
    seat = int(request.http.match_info["seat"])
    return (await request.service.shared_hunts.play(request.actor, request.id, seat, by_link=True)).view.id


@routes.post(f"{GAME}/block")
@for_players
async def block(request: Request) -> Json:
    given = (await read_body(request.http, Blocking)).reason
    reason = Reason(given) if given else None
    await request.service.safety.block(request.actor, request.id, reason)
    return {"line": blocked_line(reason)}
