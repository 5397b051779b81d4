"""A party, as one viewer may see it."""

from bot.game.board.grid import cells_of
from bot.game.match.states import Status
from bot.game.party.results import RoundResult
from bot.game.party.sizes import owner_of
from bot.game.party.view import PartyView, own_actions
from bot.i18n.formats import listed
from bot.i18n.messages import _, translate
from bot.render.party import words
from bot.render.party.evening import evening_note, evening_score
from bot.web.core.names import isolated
from bot.web.party.schema import EveningJson, LandingJson, PartyJson, PartyPlayerJson, RemovableJson, RoundJson
from bot.web.play.board_responses import board_json, rules_json
from bot.web.play.news_responses import news_json
from bot.web.play.schema import CardJson, ResultJson


def party_json(view: PartyView) -> PartyJson:
    seats = len(view.players)
    ships = range(len(view.rules.fleet)) if view.status is not Status.CHALLENGE else range(0)
    return PartyJson(
        kind="party",
        id=str(view.id),
        version=view.version,
        status=view.status.value,
        title=words.party_title(view),
        howTo=translate(words.RULES),
        isLastCall=view.is_last_call,
        state=_state(view),
        yourTurn=view.awaits_viewer,
        deadline=None if view.status.is_over else view.deadline,
        seat=view.seat,
        players=[
            PartyPlayerJson(
                name=words.name_in_party(view, player.seat, isolated),
                doing=player.doing.value,
                points=player.points,
                pointsAfloat=player.points_afloat,
                place=player.place,
            )
            for player in view.players
        ],
        rules=rules_json(view.rules),
        owners=[owner_of(ship, seats) for ship in ships],
        sea=board_json(view.board),
        pick=view.pick,
        round=len(view.rounds),
        rounds=[_round_json(view, landings) for landings in (view.rounds if view.status.is_over else view.rounds[-1:])],
        wounded=words.wounded_line(view) if view.status is Status.LIVE else "",
        result=_result(view) if view.status.is_over else None,
        isRematchOffered=view.rematch_id is not None,
        evening=_evening_json(view),
        blockable=view.blockable,
        actions=sorted(own_actions(view)),
    )


def party_card(view: PartyView) -> CardJson:
    names = listed(words.name_in_party(view, player.seat, isolated) for player in view.by_place[:3])
    return CardJson(
        id=str(view.id),
        title=words.party_title(view),
        summary=f"{names}…" if len(view.players) > 3 else names,
        state=_state(view),
        yourTurn=view.awaits_viewer,
        deadline=None if view.status.is_over else view.deadline,
        isFromLobby=False,
        rows=view.rules.grid.rows,
        cols=view.rules.grid.cols,
        hits=cells_of(view.chart.struck),
        misses=cells_of(view.chart.misses),
    )


def _evening_json(view: PartyView) -> EveningJson:
    return EveningJson(
        score=evening_score(view, isolated),
        note=evening_note(view),
        startsByItself=view.evening.starts_by_itself,
        isWaiting=view.evening.is_waiting,
        nextId=None,
        removable=[RemovableJson(seat=seat, key=key) for seat, key in view.evening.removable],
    )


def _round_json(view: PartyView, landings: RoundResult) -> RoundJson:
    return RoundJson(
        landings=[
            LandingJson(cell=each.cell, shooters=list(each.shooters), ship=each.hit.ship if each.hit else None)
            for each in landings
        ],
        ownNews=news_json(words.own_news(view, landings, isolated)),
        news=news_json(words.others_news(view, landings, isolated)),
    )


def _result(view: PartyView) -> ResultJson:
    is_finished = view.status is Status.FINISHED
    return ResultJson(
        won=is_finished and view.own is not None and view.own.place == 1,
        headline=words.ending_line(view, isolated),
        lines=[words.scoring_note(view)] if is_finished else [],
    )


def _state(view: PartyView) -> str:
    if view.status is Status.CHALLENGE:
        return _("Gathering")
    if view.status.is_over:
        return ""
    if view.is_last_call and view.awaits_viewer:
        return _("Last call!")
    return _("Your turn") if view.awaits_viewer else _("Others are picking")
