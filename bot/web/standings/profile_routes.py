"""A profile: one's own, or by its handle a stranger's."""

from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.game.board.rules import Opponent
from bot.game.errors import Refusal
from bot.game.match.states import Person
from bot.i18n.messages import Message, _, translate
from bot.render.core.titles import name_of
from bot.render.core.words import opponent_title
from bot.render.lobby import name_line
from bot.render.standings.history import SORTS, head_to_head_line, parties_line
from bot.render.standings.ratings import rating_text
from bot.render.standings.tables import record
from bot.render.training import insights as words
from bot.render.training.achievements import tally_line, with_goal
from bot.service.standings.profiles import Sort
from bot.web.core.names import isolated
from bot.web.core.replies import Json
from bot.web.core.request import STRANGERS, Body, Request, SignedOut, Visit, for_onlookers, for_players
from bot.web.play.board_responses import figure
from bot.web.play.schema import ChoiceJson
from bot.web.standings.responses import past_game_json, record_json
from bot.web.standings.schema import AchievementJson, GameHistoryJson, InsightJson, ProfileJson, RatingJson
from bot.web.tournaments.responses import placing_json
from db.standings.records import HOST

PROFILE = "/api/profiles/{whose:me|[0-9]{1,18}}"
PageNumber = Annotated[int, Field(ge=1, le=100_000)]

routes = web.RouteTableDef()


class HistoryQuery(Body):
    sort: Sort = Sort.ALL
    page: PageNumber = 1


@routes.get(PROFILE)
@for_onlookers
async def profile(visit: Visit) -> ProfileJson:
    service, person = visit.service, await _person(visit)
    async with service.admission.one_at_a_time(visit.player_id or STRANGERS):
        stats, trophies = await service.standings.stats(None, person.id), await service.achievements.of(person.id)
    played = [opponent for opponent in Opponent if opponent in stats.by_opponent]
    by_opponent = [figure(opponent_title(each), record(stats.by_opponent[each])) for each in played]
    parties, parties_won = await service.parties.record(person.id, None)
    if parties:
        by_opponent.append(figure(_("Party"), parties_line(parties, parties_won)))
    shown = [*trophies.earned, *([] if person.is_stranger else trophies.missing)]
    placings = [] if person.is_stranger else await service.tournaments.placings(None, person.id)
    return ProfileJson(
        placings=[placing_json(*each) for each in placings],
        name=name_of(person),
        note=await _note(visit, person),
        challengeFrom=await _last_duel_with(visit, person),
        ratings=await _ratings(visit, person),
        record=record_json(stats, trophies.solver),
        byOpponent=by_opponent,
        achievementsTitle=tally_line(trophies),
        achievements=[AchievementJson(text=with_goal(each), isEarned=each in trophies.earned) for each in shown],
    )


@routes.get(f"{PROFILE}/games")
@for_onlookers
async def history(visit: Visit) -> GameHistoryJson:
    person, wanted = await _person(visit), visit.query(HistoryQuery)
    found = await visit.service.profiles.past_games(visit.viewer, person.id, wanted.sort, wanted.page)
    return GameHistoryJson(
        games=[past_game_json(game, is_own=not person.is_stranger) for game in found.games],
        page=found.number,
        hasMore=found.has_more,
        sorts=[ChoiceJson(value=sort, label=translate(label)) for sort, label in SORTS.items()],
    )


@routes.get("/api/insights")
@for_players
async def insights(request: Request) -> Json:
    """Only one's own, since they say where one hides."""
    service, actor = request.service, request.actor
    request.count_as_costly()
    async with service.admission.one_at_a_time(actor.id):
        form, hiding = await service.insights.form(actor), await service.insights.hiding(actor)
    shooting = InsightJson(title=_("Insights"), lines=[words.too_few_games(form), words.games_counted()])
    if form.is_enough:
        lines = [*words.average_lines(form), *words.phase_lines(form), words.practice_line(form)]
        shooting = InsightJson(title=words.form_title(form), lines=lines)
    habits = [words.too_few_fleets(hiding.fleets)]
    if hiding.knowledge:
        habits = [words.habit_line(habit) for habit in hiding.knowledge.habits] or [words.no_habits()]
    return {"insights": [shooting, InsightJson(title=words.hiding_title(), lines=habits)]}


async def _person(visit: Visit) -> Person:
    whose = visit.http.match_info["whose"]
    if whose == "me":
        if visit.player is None:
            raise SignedOut
        return visit.player.person
    visit.check_may_browse()
    if (person := await visit.service.profiles.person(handle=int(whose))) is None:
        raise Refusal(Message("There is no such player."))
    return person if person.id == visit.player_id else person.as_a_stranger()


async def _note(visit: Visit, person: Person) -> str:
    if visit.player is None:
        return ""
    if not person.is_stranger:
        return name_line(await visit.service.account.preferences(visit.player))
    wins, losses = await visit.service.profiles.head_to_head(visit.player.id, person.id, as_strangers=True)
    return head_to_head_line(wins, losses, isolated(person.name)) if wins or losses else ""


async def _last_duel_with(visit: Visit, person: Person) -> str | None:
    if visit.player is None or not person.is_stranger:
        return None
    game_id = await visit.service.profiles.last_duel_as_strangers(visit.player.id, person.id)
    return str(game_id) if game_id else None


async def _ratings(visit: Visit, person: Person) -> list[RatingJson]:
    profiles, tables = visit.service.profiles, {HOST: _("Rating against strangers")}
    if visit.player and visit.player.guild_id and not person.is_stranger:
        tables[visit.player.guild_id] = _("Rating in your server")
    return [
        RatingJson(label=label, value=rating_text(rating), graph=await profiles.rating_graph(table, person.id))
        for table, label in tables.items()
        if (rating := await profiles.rating(table, person.id))
    ]
