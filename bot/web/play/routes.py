"""Starting, reading and playing games. Each route answers with the game as it then stands."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Annotated, Literal

from aiohttp import web
from pydantic import Field

from bot.game.board.fleet import MAX_SHIPS
from bot.game.board.rules import MAX_SIDE, Opponent, make_rules
from bot.game.errors import NotNow
from bot.game.match.kinds import DAILY
from bot.game.match.states import Outcome
from bot.i18n.messages import Message, _
from bot.render.daily import daily_summary
from bot.render.training.achievements import earned_line
from bot.service.core.actor import Snapshot
from bot.service.core.hosted import HostedView
from bot.web.core.guard import Handler
from bot.web.core.replies import Json
from bot.web.core.request import ID, Body, Request, for_players, read_body
from bot.web.play.responses import game_json

GAME = f"/api/games/{ID}"

AnyCell = Annotated[int, Field(ge=0, lt=MAX_SIDE * MAX_SIDE)]

routes = web.RouteTableDef()


class NewGame(Body):
    opponent: Literal["solo", "easy", "normal", "hard", "expert"] = "normal"
    rows: int = 10
    cols: int = 10
    ships: int | None = None
    fleet: str | None = None
    origin: int = 1
    turns: str = "alternate"
    spacing: bool | None = None


class FireBody(Body):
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
    async def shown(request: Request) -> Json:
        return await describe_game(request, (await handler(request)).view)

    return shown


async def describe_game(request: Request, view: HostedView) -> Json:
    closing_lines = await _closing_lines(request, view) if view.status.is_over else []
    return game_json(view, request.service.store.now(), closing_lines)


async def _closing_lines(request: Request, view: HostedView) -> list[str]:
    service, lines = request.service, []
    if view.kind is DAILY:
        lines.append(daily_summary(view, await service.daily.result(view, request.actor.guild_id)))
    if view.kind.rated and (change := (await service.standings.rating_changes(view.id)).get(request.actor.id)):
        gained = f"{change.after - change.before:+}"
        lines.append(_("Your rating: {rating} ({change})", rating=change.after, change=gained))
    if view.outcome is Outcome.WON and (earned := await service.achievements.earned_in(view)):
        lines.append(earned_line(earned))
    return lines


@routes.post("/api/games")
@shows_game
async def start(request: Request) -> Snapshot:
    options = await read_body(request.http, NewGame)
    rules = make_rules(**options.model_dump(exclude={"opponent"}))
    return await request.service.games.start(request.actor, rules, Opponent(options.opponent))


@routes.post("/api/daily")
@shows_game
async def daily(request: Request) -> Snapshot:
    return await request.service.daily.play(request.actor)


@routes.get(GAME)
@shows_game
async def read(request: Request) -> Snapshot:
    return await request.service.games.read(request.actor, request.id)


@routes.post(f"{GAME}/fire")
@shows_game
async def fire(request: Request) -> Snapshot:
    volley = await read_body(request.http, FireBody)
    return await request.service.games.fire_cells(request.actor, request.id, volley.stamp, volley.cells)


@routes.post(f"{GAME}/place")
@shows_game
async def place(request: Request) -> Snapshot:
    ships = (await read_body(request.http, Arrangement)).ships
    positions = [(ship.cell, ship.vertical) for ship in ships]
    return await request.service.fleets.arrange(request.actor, request.id, positions)


@routes.post(f"{GAME}/shuffle")
@shows_game
async def shuffle(request: Request) -> Snapshot:
    return await request.service.fleets.shuffle(request.actor, request.id)


@routes.post(f"{GAME}/resign")
@shows_game
async def resign(request: Request) -> Snapshot:
    return await request.service.games.resign(request.actor, request.id)


@routes.post(f"{GAME}/accept")
@shows_game
async def accept(request: Request) -> Snapshot:
    """Only a challenge to this player. An open one is for those who can see its channel."""
    return await request.service.duels.accept(request.actor, (await _own_game(request)).id)


@routes.post(f"{GAME}/decline")
@shows_game
async def decline(request: Request) -> Snapshot:
    return await request.service.duels.decline(request.actor, (await _own_game(request)).id)


@routes.post(f"{GAME}/ready")
@shows_game
async def ready(request: Request) -> Snapshot:
    return await request.service.duels.ready(request.actor, request.id)


@routes.post(f"{GAME}/again")
@shows_game
async def again(request: Request) -> Snapshot:
    view = await _own_game(request)
    if view.kind.two_players:
        return await request.service.duels.rematch(request.actor, view.id)
    if not view.kind.repeatable:
        raise NotNow(Message("This game has one try, and cannot be played again."))
    return await request.service.games.start(request.actor, view.rules, view.opponent)


async def _own_game(request: Request) -> HostedView:
    return (await request.service.games.read(request.actor, request.id)).view
