"""Saying something. A party has the same addresses as a duel."""

from aiohttp import web

from bot.game.reactions import Reaction
from bot.web.core.replies import Json
from bot.web.core.request import Body, Request, for_players, read_body
from bot.web.play.routes import GAME
from bot.web.reactions.responses import reactions_json, said_json
from bot.web.reactions.schema import ReactionsJson

routes = web.RouteTableDef()


class Saying(Body):
    reaction: Reaction


@routes.get(f"{GAME}/reactions")
@for_players
async def reactions(request: Request) -> ReactionsJson:
    return reactions_json(await request.service.reactions.conversation(request.actor.id, request.id))


@routes.post(f"{GAME}/react")
@for_players
async def react(request: Request) -> Json:
    reaction = (await read_body(request.http, Saying)).reaction
    return {"said": said_json(await request.service.reactions.say(request.actor, request.id, reaction))}
