"""A tournament, for its entrants and for whoever came from its server."""

from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.game.errors import NotNow, Refusal
from bot.game.tournaments.actions import knockout_game
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.web.core.request import ID, Body, Request, for_players
from bot.web.play.starting import begins_game
from bot.web.tournaments.responses import tournament_json
from bot.web.tournaments.schema import TournamentJson

TOURNAMENT = f"/api/tournaments/{ID}"

routes = web.RouteTableDef()


class StandingQuery(Body):
    page: Annotated[int, Field(ge=0, le=1000)] = 0


@routes.get(TOURNAMENT)
@for_players
async def standing(request: Request) -> TournamentJson:
    await _as_a_member(request)
    return await _standing(request, request.query(StandingQuery).page)


@routes.post(f"{TOURNAMENT}/{{action:join|leave|quit}}")
@for_players
async def change_entry(request: Request) -> TournamentJson:
    entries = request.service.entries
    change = {"join": entries.join, "leave": entries.leave, "quit": entries.quit}[request.http.match_info["action"]]
    await change(await _as_a_member(request), request.id)
    return await _standing(request, 0)


@routes.post(f"{TOURNAMENT}/play")
@begins_game
async def play(request: Request) -> int:
    service, member = request.service, await _as_a_member(request)
    tournament = await service.tournaments.read(request.id, member.id)
    if tournament.is_knockout:
        game_id = knockout_game(tournament, tournament.entrants[0]) if tournament.entrants else None
    else:
        snapshot = await service.entries.play(member, request.id)
        game_id = snapshot.view.id if snapshot else None
    if game_id is None:
        raise NotNow(Message("You have no game to play just now."))
    return game_id


async def _as_a_member(request: Request) -> Actor:
    """An entrant may have signed in from elsewhere, and their games still count in its server."""
    actor, tournament = request.actor, await request.service.tournaments.read(request.id, request.actor.id)
    if actor.guild_id != tournament.guild_id and not tournament.entrants:
        raise Refusal(Message("This tournament is for its server's members. Type /web there to get a link."))
    return actor._replace(guild_id=tournament.guild_id)


async def _standing(request: Request, page: int) -> TournamentJson:
    async with request.service.admission.one_at_a_time(request.actor.id):
        tournament = await request.service.tournaments.read_for(request.id, request.actor.id, page)
    return tournament_json(tournament, request.actor.id, page)
