"""Hints and reviews."""

from aiohttp import web

from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import decimal, signed, whole
from bot.i18n.messages import _, translate
from bot.render.training.coaching import NOW_HINTED, hint_lines
from bot.service.training.coach import chances_before
from bot.web.core.replies import Json
from bot.web.core.request import Request, for_players
from bot.web.home.responses import NO_FIGURE
from bot.web.play.board_responses import chances_json, figure
from bot.web.play.routes import GAME, describe_game

routes = web.RouteTableDef()


@routes.post(f"{GAME}/hint")
@for_players
async def hint(request: Request) -> Json:
    snapshot, advice = await request.service.coach.hint(request.actor, request.id)
    in_words = hint_lines(snapshot.view.rules, advice, name_cell=cell_name)
    if len(advice.cells) > 1:
        in_words.pop()  # The volley as text to copy.
    return {"cells": advice.cells, "chances": chances_json(advice.chances), "lines": [*in_words, translate(NOW_HINTED)]}


@routes.get(f"{GAME}/review")
@for_players
async def review(request: Request) -> Json:
    coach = request.service.coach
    history, _style = await coach.history(request.actor, request.id)
    reviewed = (await coach.review(request.actor, request.id)).review
    own_volleys = [volley for volley in history.volleys if volley[0].seat == history.view.seat]
    fired = [(number, shot.ship) for number, volley in enumerate(own_volleys) for shot in volley]
    shots = [
        {
            "cell": shot.cell,
            "volley": volley,
            "ship": ship,
            "chance": shot.chance,
            "bestCell": shot.best_cell,
            "bestChance": shot.best_chance,
        }
        for shot, (volley, ship) in zip(reviewed.shots, fired, strict=True)
    ]
    return {
        "game": await describe_game(request, history.view),
        "figures": [
            figure(_("Skill, out of 100"), decimal(reviewed.skill, places=0) if reviewed.shows_skill else NO_FIGURE),
            figure(_("Luck, in hits"), signed(reviewed.luck)),
            figure(_("Guesses"), whole(len(shots))),
        ],
        "shots": shots,
        "costliest": [shot.number - 1 for shot in reviewed.costliest],
    }


@routes.get(f"{GAME}/heat/{{volley:[0-9]{{1,3}}}}")
@for_players
async def heat(request: Request) -> Json:
    service, volley = request.service, int(request.http.match_info["volley"])
    history, _style = await service.coach.history(request.actor, request.id)
    async with service.admission.one_at_a_time(request.actor.id):
        return {"chances": chances_json(await chances_before(service.computer, history, volley))}
