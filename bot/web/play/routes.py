"""Starting, reading and playing games. Each route answers with the game as it then stands."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Annotated, Literal

from aiohttp import web
from pydantic import Field

from bot.game.board.fleet import MAX_SHIPS
from bot.game.board.rules import MAX_SIDE, Opponent
from bot.game.errors import NotNow, Refusal
from bot.game.match.actions import harder_opponent
from bot.game.match.kinds import BOT_DUEL
from bot.game.party.view import PartyView
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.views import HostedView
from bot.service.service import Service
from bot.web.core.guard import Handler
from bot.web.core.replies import Json
from bot.web.core.request import ID, Body, Request, Visit, for_onlookers, for_players, read_body
from bot.web.home.responses import DAILY_NEEDS_AN_ACCOUNT
from bot.web.live.responses import describe_any
from bot.web.play.describing import describe_game
from bot.web.play.schema import GameJson
from bot.web.play.starting import ChosenRules, begins_game

GAME = f"/api/games/{ID}"
AnyCell = Annotated[int, Field(ge=0, lt=MAX_SIDE * MAX_SIDE)]

routes = web.RouteTableDef()


class NewGame(ChosenRules):
    opponent: Literal["solo", "easy", "normal", "hard", "expert"] = "normal"


class Volley(Body):
    stamp: str
    cells: Annotated[tuple[AnyCell, ...], Field(max_length=MAX_SHIPS)]


class Ship(Body):
    cell: AnyCell  # Its top or left one.
    vertical: bool


class Arrangement(Body):
    ships: Annotated[tuple[Ship, ...], Field(min_length=1, max_length=MAX_SHIPS)]


def shows_game(handler: Callable[[Request], Awaitable[Snapshot]]) -> Handler:
    @for_players
    @wraps(handler)
    async def shown(request: Request) -> GameJson:
        return await describe_game(request.service, request.actor, (await handler(request)).view)

    return shown


async def own_game(request: Request) -> HostedView:
    return (await request.service.games.read(request.actor, request.id)).view


@routes.post("/api/games")
@begins_game
async def start(request: Request) -> int:
    chosen = await read_body(request.http, NewGame)
    return (await request.service.games.start(request.actor, chosen.rules(), Opponent(chosen.opponent))).view.id


@routes.post("/api/daily")
@shows_game
async def daily(request: Request) -> Snapshot:
    if not request.site.offers_daily(request.actor):
        raise Refusal(DAILY_NEEDS_AN_ACCOUNT)
    return await request.service.daily.play(request.actor)


@routes.get(GAME)
@for_onlookers
async def read(visit: Visit) -> Json:
    return await describe_any(visit, await visit.service.onlookers.look(visit.viewer, visit.id))


@routes.post(f"{GAME}/fire")
@shows_game
async def fire(request: Request) -> Snapshot:
    return await fire_volley(request.service, request.actor, request.id, await read_body(request.http, Volley))


async def fire_volley(service: Service, actor: Actor, game_id: int, volley: Volley) -> Snapshot:
    """Also for one that comes over a socket."""
    return await service.games.fire_cells(actor, game_id, volley.stamp, volley.cells)


@routes.post(f"{GAME}/place")
@shows_game
async def place(request: Request) -> Snapshot:
    ships = (await read_body(request.http, Arrangement)).ships
    positions = [(ship.cell, ship.vertical) for ship in ships]
    return await request.service.fleets.arrange(request.actor, request.id, positions)


@routes.post(f"{GAME}/shuffle")
@shows_game
async def shuffle(request: Request) -> Snapshot:
    request.count_as_costly()
    return await request.service.fleets.shuffle(request.actor, request.id)


@routes.post(f"{GAME}/resign")
@shows_game
async def resign(request: Request) -> Snapshot:
    return await request.service.games.resign(request.actor, request.id)


@routes.post(f"{GAME}/again")
@begins_game
async def again(request: Request) -> int:
    view = await own_game(request)
    if view.kind is BOT_DUEL:
        return (await request.service.bot_duels.play_again(request.actor, view.id)).view.id
    if view.kind.two_players:
        return (await request.service.duels.rematch(request.actor, view.id)).view.id
    if not view.kind.repeatable:
        raise NotNow(Message("This game has one try, and cannot be played again."))
    return (await request.service.games.start(request.actor, view.rules, view.opponent)).view.id


@routes.post(f"{GAME}/harder")
@begins_game
async def harder(request: Request) -> int:
    view = await own_game(request)
    if (level := harder_opponent(view)) is None:
        raise NotNow(Message("This game has one try, and cannot be played again."))
    return (await request.service.games.start(request.actor, view.rules, level)).view.id


@routes.post(f"{GAME}/share")
@for_players
async def share(request: Request) -> Json:
    seat = await request.service.onlookers.share(request.actor, request.id)
    view = await request.service.onlookers.look(request.viewer, request.id)
    path = f"game/{view.id}" if isinstance(view, PartyView) else f"review/{view.id}/{seat}"
    return {"link": f"{request.site.url}{path}"}


@routes.post(f"{GAME}/unshare")
@for_players
async def unshare(request: Request) -> Json:
    await request.service.onlookers.stop_sharing(request.actor, request.id)
    return {}
