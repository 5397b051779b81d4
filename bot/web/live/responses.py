"""A game or a party, for whoever is looking."""

from bot.game.match.states import Status
from bot.game.party.view import PartyView
from bot.service.core.views import HostedView
from bot.web.core.request import Visit
from bot.web.party.responses import party_card, party_json
from bot.web.party.schema import PartyJson
from bot.web.play.describing import describe_game, tally_json
from bot.web.play.responses import card_json, game_json
from bot.web.play.schema import CardJson, GameJson


async def describe_any(visit: Visit, view: HostedView | PartyView) -> GameJson | PartyJson:
    if isinstance(view, PartyView):
        party = party_json(view)
        party["isRematchOffered"] = await _is_next_party_gathering(visit, view)
        party["evening"]["nextId"] = await _own_next_party(visit, view)
        return party
    if visit.player and is_own(view, visit.player.id):
        return await describe_game(visit.service, visit.player, view)
    game = game_json(view, is_own=False)
    game["tally"] = await tally_json(visit.service, view)
    return game


async def _is_next_party_gathering(visit: Visit, view: PartyView) -> bool:
    if view.rematch_id is None:
        return False
    return await visit.service.parties.status(view.rematch_id) is Status.CHALLENGE


async def _own_next_party(visit: Visit, view: PartyView) -> str | None:
    """Never for a mere onlooker, whose answer other onlookers share."""
    if view.rematch_id is None or visit.player is None or (view.seat is None and not view.evening.is_waiting):
        return None
    party_id = await visit.service.parties.current(visit.player.id, view.id)
    return None if party_id == view.id else str(party_id)


def card_of(view: HostedView | PartyView, player_id: int | None = None) -> CardJson:
    return party_card(view) if isinstance(view, PartyView) else card_json(view, is_own=is_own(view, player_id))


def is_own(view: HostedView, player_id: int | None) -> bool:
    """In a list that was drawn for strangers, a player's own game is a stranger's too."""
    person = view.seats[view.seat].person
    return person is not None and person.id == player_id and not person.is_stranger
