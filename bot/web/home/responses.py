"""The parts of the home page."""

from collections.abc import Iterable

from bot.game.board.fleet import NAMED_FLEETS
from bot.game.board.rules import Turns
from bot.game.match.kinds import RACE
from bot.game.match.states import Pace
from bot.game.parsing.clock_text import USUAL_TIMES_S
from bot.game.party.round_time import USUAL_ROUNDS_S
from bot.game.party.view import PartyView
from bot.i18n.formats import duration, from_now, listed
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import Message, _, translate
from bot.render.core.words import fleet_name
from bot.render.daily import daily_state
from bot.render.party.words import RULES
from bot.render.play.levels import LEVELS, level_name, tactic_of
from bot.service.core.actor import Actor
from bot.service.core.views import HostedView
from bot.service.service import Service
from bot.web.core.request import Visit
from bot.web.home.schema import DailyJson, FormJson, InboxJson, LevelJson
from bot.web.live.responses import card_of
from bot.web.play.schema import ChoiceJson
from bot.web.tournaments.responses import waiting_boards_json

DAILY_NEEDS_AN_ACCOUNT = Message("The daily board has one try for each player, so sign in from Discord to play it.")


async def inbox_json(service: Service, actor: Actor) -> InboxJson:
    """The wait is read first: if somebody has just come, their game is then in the list."""
    waiting = await service.lobby.waiting(actor.id)
    views: list[HostedView | PartyView] = [*await service.games.inbox(actor), *await service.parties.unfinished(actor)]
    # A race or a league has one entry for all its boards.
    views = [view for view in views if isinstance(view, PartyView) or view.kind is not RACE]
    return InboxJson(
        boards=[waiting_boards_json(*each) for each in await service.tournaments.with_boards_left(actor.id)],
        games=sorted((card_of(view, actor.id) for view in views), key=lambda card: not card["yourTurn"]),
        endings=[card_of(view, actor.id) for view in await service.games.unseen_endings(actor.id)],
        waitingUntil=waiting.until if waiting else None,
    )


async def daily_json(visit: Visit) -> DailyJson:
    daily = visit.service.daily
    if not visit.site.offers_daily(visit.player):
        return DailyJson(state=translate(DAILY_NEEDS_AN_ACCOUNT), isOffered=False)
    begun = await daily.state(visit.player.id) if visit.player else None
    next_when = from_now(daily.next_at() - visit.service.store.now())
    return DailyJson(state=daily_state(begun, daily.today(), next_when), isOffered=True)


@cached_per_language()
def form_json() -> FormJson:
    turns = {
        Turns.ALTERNATE: _("One shot each"),
        Turns.STREAK: _("Streak: a hit earns another shot"),
        Turns.SALVO: _("Salvo: one shot per surviving ship"),
    }
    fleets = {spec: f"{fleet_name(fleet)} ({listed(map(str, fleet.lengths))})" for spec, fleet in NAMED_FLEETS.items()}
    return FormJson(
        opponents=[LevelJson(value=level, label=level_name(level), detail=tactic_of(level)) for level in LEVELS],
        turns=[ChoiceJson(value=value, label=label) for value, label in turns.items()],
        fleets=[ChoiceJson(value=value, label=label) for value, label in fleets.items()],
        liveTimes=_times(USUAL_TIMES_S[Pace.LIVE]),
        ownTimes=_times(USUAL_TIMES_S[Pace.OWN]),
        roundTimes=_times(USUAL_ROUNDS_S),
        partyRules=translate(RULES),
    )


def _times(times_s: Iterable[int]) -> list[ChoiceJson]:
    return [ChoiceJson(value=str(seconds), label=duration(seconds)) for seconds in times_s]
