"""The home page."""

from aiohttp import web

from bot.game.tournaments.tournament import Stage
from bot.render.lobby import recordings_line
from bot.web.core.request import Body, Request, Visit, for_onlookers, for_players
from bot.web.home.responses import daily_json, form_json, inbox_json
from bot.web.home.schema import FormJson, HomeJson, InboxJson
from bot.web.standings.responses import past_game_json, record_json
from bot.web.tournaments.responses import tournament_link

FINISHED_GAMES_LISTED = 3

routes = web.RouteTableDef()


class HomeQuery(Body):
    again: bool = False  # The page is refreshing itself, which is no new look at the player's recordings.


@routes.get("/api/home")
@for_onlookers
async def home(visit: Visit) -> HomeJson:
    service, actor = visit.service, visit.player
    page = HomeJson(
        inbox=InboxJson(boards=[], games=[], endings=[], waitingUntil=None),
        recordings=None,
        daily=await daily_json(visit),
        tournaments=[],
        pastTournaments=[],
        record=[],
        finished=[],
        form=form_json(),
    )
    if actor is None:
        visit.check_may_browse()
        return page
    page["inbox"] = await inbox_json(service, actor)
    if not visit.query(HomeQuery).again:
        page["recordings"] = recordings_line(await service.lobby.recording_scores(actor.id))
    async with service.admission.one_at_a_time(actor.id):
        stats = await service.standings.stats(None, actor.id)
        past = await service.profiles.past_games(visit.viewer, actor.id)
    page["record"] = record_json(stats, await service.puzzles.record(actor.id))
    page["finished"] = [past_game_json(game, is_own=True) for game in past.games[:FINISHED_GAMES_LISTED]]
    page["tournaments"] = [tournament_link(each) for each in await service.tournaments.open_to(actor)]
    if actor.guild_id:
        listed = await service.tournaments.listed(actor.guild_id, with_past=True)
        page["pastTournaments"] = [tournament_link(each) for each in listed if each.stage is Stage.FINISHED]
    return page


@routes.get("/api/form")
@for_onlookers
async def form(_visit: Visit) -> FormJson:
    return form_json()


@routes.get("/api/inbox")
@for_players
async def inbox(request: Request) -> InboxJson:
    return await inbox_json(request.service, request.actor)
