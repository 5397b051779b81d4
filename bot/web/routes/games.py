"""Starting, reading and playing games. Each route answers with the game as it then stands."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Annotated, Literal

from aiohttp import web
from pydantic import Field

from bot.game.coordinates import cell_name
from bot.game.errors import NotNow
from bot.game.fleet import MAX_SHIPS
from bot.game.kinds import DAILY
from bot.game.rules import MAX_SIDE, Opponent, make_rules
from bot.game.view import MatchView
from bot.i18n import Message, _
from bot.render.achievements import earned_line
from bot.render.daily import daily_summary
from bot.service.actor import Snapshot
from bot.web.guard import Handler
from bot.web.replies import Json
from bot.web.shapes.games import game_json
from bot.web.visit import ID, Body, Visit, for_players, read_body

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


class Volley(Body):
    stamp: str
    cells: Annotated[tuple[AnyCell, ...], Field(max_length=MAX_SHIPS)]


class Ship(Body):
    cell: AnyCell  # Its top or left one.
    vertical: bool


class Arrangement(Body):
    ships: Annotated[tuple[Ship, ...], Field(min_length=1, max_length=MAX_SHIPS)]


def shows_game(handler: Callable[[Visit], Awaitable[Snapshot]]) -> Handler:
    @for_players
    @wraps(handler)
    async def shown(visit: Visit) -> Json:
        return await describe_game(visit, (await handler(visit)).view)

    return shown


async def describe_game(visit: Visit, view: MatchView) -> Json:
    closing_lines = await _closing_lines(visit, view) if view.status.is_over else []
    return game_json(view, visit.service.store.now(), closing_lines)


async def _closing_lines(visit: Visit, view: MatchView) -> list[str]:
    service, lines = visit.service, []
    if view.kind is DAILY:
        lines.append(daily_summary(view, await service.daily.result(view)))
    if view.kind.rated and (change := (await service.standings.rating_changes(view.id)).get(visit.actor.id)):
        gained = f"{change.after - change.before:+}"
        lines.append(_("Your rating: {rating} ({change})", rating=change.after, change=gained))
    if view.winner == view.seat and (earned := await service.achievements.earned_in(view)):
        lines.append(earned_line(earned))
    return lines


@routes.post("/api/games")
@shows_game
async def start(visit: Visit) -> Snapshot:
    options = await read_body(visit.request, NewGame)
    rules = make_rules(**options.model_dump(exclude={"opponent"}))
    return await visit.service.games.start(visit.actor, rules, Opponent(options.opponent))


@routes.post("/api/daily")
@shows_game
async def daily(visit: Visit) -> Snapshot:
    return await visit.service.daily.play(visit.actor)


@routes.get(GAME)
@shows_game
async def read(visit: Visit) -> Snapshot:
    return await visit.service.games.read(visit.actor, visit.id)


@routes.post(f"{GAME}/fire")
@shows_game
async def fire(visit: Visit) -> Snapshot:
    volley = await read_body(visit.request, Volley)
    return await visit.service.games.fire_cells(visit.actor, visit.id, volley.stamp, volley.cells)


@routes.post(f"{GAME}/place")
@shows_game
async def place(visit: Visit) -> Snapshot:
    ships = (await read_body(visit.request, Arrangement)).ships
    rules = (await _own_game(visit)).rules
    typed = " ".join(cell_name(rules, ship.cell) + ("v" if ship.vertical else "h") for ship in ships)
    return await visit.service.fleets.place(visit.actor, typed, visit.id)


@routes.post(f"{GAME}/shuffle")
@shows_game
async def shuffle(visit: Visit) -> Snapshot:
    return await visit.service.fleets.shuffle(visit.actor, visit.id)


@routes.post(f"{GAME}/resign")
@shows_game
async def resign(visit: Visit) -> Snapshot:
    return await visit.service.games.resign(visit.actor, visit.id)


@routes.post(f"{GAME}/accept")
@shows_game
async def accept(visit: Visit) -> Snapshot:
    """Only a challenge to this player. An open one is for those who can see its channel."""
    return await visit.service.duels.accept(visit.actor, (await _own_game(visit)).id)


@routes.post(f"{GAME}/decline")
@shows_game
async def decline(visit: Visit) -> Snapshot:
    return await visit.service.duels.decline(visit.actor, (await _own_game(visit)).id)


@routes.post(f"{GAME}/ready")
@shows_game
async def ready(visit: Visit) -> Snapshot:
    return await visit.service.duels.ready(visit.actor, visit.id)


@routes.post(f"{GAME}/again")
@shows_game
async def again(visit: Visit) -> Snapshot:
    view = await _own_game(visit)
    if view.kind.two_players:
        return await visit.service.duels.rematch(visit.actor, view.id)
    if not view.kind.repeatable:
        raise NotNow(Message("This game has one try, and cannot be played again."))
    return await visit.service.games.start(visit.actor, view.rules, view.opponent)


async def _own_game(visit: Visit) -> MatchView:
    return (await visit.service.games.read(visit.actor, visit.id)).view
