"""The home page."""

from aiohttp import web

from bot.web.core.replies import Json
from bot.web.core.request import Request, for_players
from bot.web.home.responses import finished_json, form_json, record_json
from bot.web.play.responses import card_json

FINISHED_GAMES_LISTED = 5

routes = web.RouteTableDef()


@routes.get("/api/home")
@for_players
async def home(request: Request) -> Json:
    service, actor = request.service, request.actor
    async with service.admission.one_at_a_time(actor.id):
        stats = await service.standings.stats(actor.guild_id, actor.id)
    solver = await service.puzzles.record(actor.id)
    return {
        "games": [card_json(view, service.store.now()) for view in await service.games.inbox(actor)],
        "finished": [finished_json(game) for game in await service.coach.finished(actor, FINISHED_GAMES_LISTED)],
        "record": record_json(stats, round(solver.rating.points) if solver.tries else None),
        "form": form_json(),
    }
