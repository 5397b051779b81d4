"""Hints and reviews."""

from typing import Annotated, cast

from aiohttp import web
from pydantic import Field

from bot.ai.coach.advice import ReviewedShot
from bot.game.board.rules import Rules
from bot.game.errors import NotNow
from bot.game.parsing.coordinates import cell_name
from bot.i18n.formats import decimal, percent, signed, whole
from bot.i18n.messages import Message, _, translate
from bot.render.training.coaching import NOW_HINTED, hint_lines
from bot.service.core.views import HostedHistory
from bot.service.training.coach import chances_before
from bot.web.core.replies import Json
from bot.web.core.request import STRANGERS, Body, Request, Visit, for_onlookers, for_players
from bot.web.live.responses import describe_any
from bot.web.play.board_responses import chances_json, figure
from bot.web.play.routes import GAME
from bot.web.play.schema import GameJson
from bot.web.standings.responses import NO_FIGURE
from bot.web.training.schema import AdviceJson, ReviewedShotJson, ReviewJson

routes = web.RouteTableDef()


class Side(Body):
    """Whose shots an onlooker follows. A player follows their own."""

    seat: Annotated[int, Field(ge=0, le=1)] = 0


@routes.post(f"{GAME}/hint")
@for_players
async def hint(request: Request) -> AdviceJson:
    request.count_as_costly()
    snapshot, advice = await request.service.coach.hint(request.actor, request.id)
    in_words = hint_lines(snapshot.view.rules, advice, name_cell=cell_name)
    if len(advice.cells) > 1:
        in_words.pop()  # The volley as text to copy.
    lines = [*in_words, translate(NOW_HINTED)]
    return AdviceJson(cells=list(advice.cells), chances=chances_json(advice.chances), lines=lines)


@routes.get(f"{GAME}/review")
@for_onlookers
async def review(visit: Visit) -> ReviewJson:
    visit.count_as_costly()
    service, asker = visit.service, visit.player_id or STRANGERS
    async with service.admission.one_at_a_time(asker):
        history = await _history(visit)
        reviewed = await service.coach.reviews.of_history(history, asker)
    view = history.view
    own_volleys = [volley for volley in history.volleys if volley[0].seat == view.seat]
    fired = [(number, shot.ship, len(volley) > 1) for number, volley in enumerate(own_volleys) for shot in volley]
    shots = [
        ReviewedShotJson(
            cell=shot.cell,
            volley=volley,
            ship=ship,
            chance=shot.chance,
            bestCell=shot.best_cell,
            bestChance=shot.best_chance,
            comments=[_outcome(view.rules, shot), _comparison(view.rules, shot, in_salvo)],
        )
        for shot, (volley, ship, in_salvo) in zip(reviewed.shots, fired, strict=True)
    ]
    return ReviewJson(
        game=cast(GameJson, await describe_any(visit, view)),
        figures=[
            figure(_("Skill, out of 100"), decimal(reviewed.skill, places=0) if reviewed.shows_skill else NO_FIGURE),
            figure(_("Luck, in hits"), signed(reviewed.luck)),
            figure(_("Guesses"), whole(len(shots))),
        ],
        shots=shots,
        costliest=[shot.number - 1 for shot in reviewed.costliest],
    )


@routes.get(f"{GAME}/heat/{{volley:[0-9]{{1,3}}}}")
@for_onlookers
async def heat(visit: Visit) -> Json:
    visit.count_as_costly()
    service, volley = visit.service, int(visit.http.match_info["volley"])
    async with service.admission.one_at_a_time(visit.player_id or STRANGERS):
        return {"chances": chances_json(await chances_before(service.computer, await _history(visit), volley))}


async def _history(visit: Visit) -> HostedHistory:
    history = await visit.service.onlookers.history(visit.viewer, visit.id, visit.query(Side).seat)
    if not history.view.target.chart.fired:
        raise NotNow(Message("You fired no shot in that game, so there is nothing to review."))
    return history


def _outcome(rules: Rules, shot: ReviewedShot) -> str:
    values = {"cell": cell_name(rules, shot.cell), "chance": percent(shot.chance)}
    if shot.hit:
        return _("{cell} was a hit. Its chance was {chance}.", **values)
    return _("{cell} was a miss. Its chance was {chance}.", **values)


def _comparison(rules: Rules, shot: ReviewedShot, in_salvo: bool) -> str:
    """A salvo cannot take the best cell twice, and a lead that rounds to nothing is none."""
    if percent(shot.best_chance) != percent(shot.chance) and shot.cost > 0:
        return _(
            "Better: {cell}, with {chance}.", cell=cell_name(rules, shot.best_cell), chance=percent(shot.best_chance)
        )
    if in_salvo:
        return _("No cell outside this salvo had a better chance.")
    return _("No cell had a better chance.")
