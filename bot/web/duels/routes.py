"""Challenges, and the links that invite somebody to a duel or a party."""

from typing import Literal

from aiohttp import web

from bot.game.match.states import Pace
from bot.game.parsing.clock_text import checked_time, time_for
from bot.service.core.actor import Snapshot
from bot.web.accounts.discord_routes import Instance, meeting_point
from bot.web.core.replies import Json
from bot.web.core.request import Request, Visit, for_onlookers, for_players, read_body
from bot.web.duels.responses import invitation_json
from bot.web.duels.schema import InvitationJson
from bot.web.play.routes import GAME, own_game, shows_game
from bot.web.play.starting import ChosenRules, begins_game

INVITATION = "/api/invitations/{secret}"

routes = web.RouteTableDef()


class NewChallenge(ChosenRules):
    pace: Literal["live", "own"] = "live"
    seconds: int | None = None
    instance: Instance | None = None


@routes.post("/api/duels")
@begins_game
async def challenge(request: Request) -> int:
    request.check_may_browse()
    chosen = await read_body(request.http, NewChallenge)
    pace, place = Pace(chosen.pace), await meeting_point(request, chosen.instance)
    turn_s = time_for(pace) if chosen.seconds is None else checked_time(pace, chosen.seconds)
    return (await request.service.duels.challenge(request.actor, chosen.rules(), turn_s, None, pace, place)).view.id


@routes.post(f"{GAME}/challenge")
@begins_game
async def challenge_past_rival(request: Request) -> int:
    """From a profile or a history. It names a game, so only somebody whom one has played can be asked."""
    return (await request.service.duels.rematch(request.actor, request.id, is_rival_away=True)).view.id


@routes.post(f"{GAME}/accept")
@shows_game
async def accept(request: Request) -> Snapshot:
    """Only a challenge to this player. An open one is for those who can see its channel, or have its link."""
    return await request.service.duels.accept(request.actor, (await own_game(request)).id)


@routes.post(f"{GAME}/decline")
@shows_game
async def decline(request: Request) -> Snapshot:
    return await request.service.duels.decline(request.actor, (await own_game(request)).id)


@routes.post(f"{GAME}/ready")
@shows_game
async def ready(request: Request) -> Snapshot:
    return await request.service.duels.ready(request.actor, request.id)


@routes.post(f"{GAME}/own-pace")
@begins_game
async def play_at_own_pace(request: Request) -> int:
    return (await request.service.duels.play_at_own_pace(request.actor, request.id)).view.id


@routes.post(f"{GAME}/invite")
@for_players
async def invite(request: Request) -> Json:
    request.check_may_browse()
    request.count_as_costly()
    return {"link": f"{request.site.url}invite/{await request.service.invitations.create(request.actor, request.id)}"}


@routes.get(INVITATION)
@for_onlookers
async def read_invitation(visit: Visit) -> InvitationJson:
    return invitation_json(await visit.service.invitations.read(visit.http.match_info["secret"], visit.player_id))


@routes.post(INVITATION)
@begins_game
async def accept_invitation(request: Request) -> int:
    return await request.service.invitations.accept(request.actor, request.http.match_info["secret"])
