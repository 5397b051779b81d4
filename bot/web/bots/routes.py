"""The ladder, a bot's page, playing against it, and what its owner can do. The bots' own API is in `v1`."""

from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.web.bots.own_responses import can_own_bots, token_json
from bot.web.bots.responses import bot_json, ladder_json
from bot.web.bots.schema import BotJson, LadderJson, TokenJson
from bot.web.core.replies import Json
from bot.web.core.request import STRANGERS, Body, Request, Visit, for_onlookers, for_players, read_body
from bot.web.play.starting import begins_game
from bot.web.standings.profile_routes import PageNumber

BOT = "/api/bots/{handle:[0-9]{1,18}}"

routes = web.RouteTableDef()


class LadderQuery(Body):
    page: PageNumber = 1


class NewBot(Body):
    name: Annotated[str, Field(max_length=200)] = ""


@routes.get("/api/bots")
@for_onlookers
async def ladder(visit: Visit) -> LadderJson:
    visit.check_may_browse()
    wanted = visit.query(LadderQuery)
    async with visit.service.admission.one_at_a_time(visit.player_id or STRANGERS):
        rungs = await visit.service.ladder.rungs(visit.player_id)
    return ladder_json(rungs, wanted.page, can_own_bots=can_own_bots(visit.player))


@routes.get(BOT)
@for_onlookers
async def profile(visit: Visit) -> BotJson:
    visit.check_may_browse()
    async with visit.service.admission.one_at_a_time(visit.player_id or STRANGERS):
        return bot_json(await visit.service.ladder.profile(visit.player_id, _handle(visit)))


@routes.post(f"{BOT}/play")
@begins_game
async def play(request: Request) -> int:
    request.check_may_browse()
    return (await request.service.bot_duels.play(request.actor, _handle(request))).view.id


@routes.post("/api/bots")
@for_players
async def make(request: Request) -> TokenJson:
    wanted = await read_body(request.http, NewBot)
    return token_json(await request.service.bots.create(request.actor, wanted.name), request.site)


@routes.post(f"{BOT}/token")
@for_players
async def new_token(request: Request) -> TokenJson:
    return token_json(await request.service.bots.new_token(request.actor.id, _handle(request)), request.site)


@routes.post(f"{BOT}/revoke")
@for_players
async def revoke(request: Request) -> Json:
    await request.service.bots.revoke(request.actor.id, _handle(request))
    return {}


@routes.post(f"{BOT}/fresh-start")
@for_players
async def start_afresh(request: Request) -> BotJson:
    service, owner_id, handle = request.service, request.actor.id, _handle(request)
    await service.bot_boards.start_afresh(await service.bots.own(owner_id, handle))
    return bot_json(await service.ladder.profile(owner_id, handle))


@routes.post(f"{BOT}/delete")
@for_players
async def delete(request: Request) -> Json:
    await request.service.bots.delete(request.actor.id, _handle(request))
    return {}


def _handle(visit: Visit) -> int:
    return int(visit.http.match_info["handle"])
