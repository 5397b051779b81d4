"""Hints and reviews."""

from aiohttp import web

from bot.game.coordinates import cell_name
from bot.i18n import _, translate
from bot.i18n.formats import decimal, signed, whole
from bot.render.coaching import NOW_HINTED, hint_lines
from bot.service.heat_maps import chances_before
from bot.web.replies import Json
from bot.web.routes.games import GAME, describe_game
from bot.web.shapes.boards import chances_json, figure
from bot.web.visit import Visit, for_players

routes = web.RouteTableDef()


@routes.post(f"{GAME}/hint")
@for_players
async def hint(visit: Visit) -> Json:
    snapshot, advice = await visit.service.coach.hint(visit.actor, visit.id)
    in_words = hint_lines(snapshot.view.rules, advice, name_cell=cell_name)
    if len(advice.cells) > 1:
        in_words.pop()  # The volley as text to copy.
    return {"cells": advice.cells, "chances": chances_json(advice.chances), "lines": [*in_words, translate(NOW_HINTED)]}


@routes.get(f"{GAME}/review")
@for_players
async def review(visit: Visit) -> Json:
    coach = visit.service.coach
    history, _style = await coach.history(visit.actor, visit.id)
    reviewed = (await coach.review(visit.actor, visit.id)).review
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
        "game": await describe_game(visit, history.view),
        "figures": [
            figure(_("Skill, out of 100"), decimal(reviewed.skill, places=0)),
            figure(_("Luck, in hits"), signed(reviewed.luck)),
            figure(_("Guesses"), whole(len(shots))),
        ],
        "shots": shots,
        "costliest": [shot.number - 1 for shot in reviewed.costliest],
    }


@routes.get(f"{GAME}/heat/{{volley:[0-9]{{1,3}}}}")
@for_players
async def heat(visit: Visit) -> Json:
    service, volley = visit.service, int(visit.request.match_info["volley"])
    history, _style = await service.coach.history(visit.actor, visit.id)
    async with service.admission.one_at_a_time(visit.actor.id):
        return {"chances": chances_json(await chances_before(service.computer, history, volley))}
