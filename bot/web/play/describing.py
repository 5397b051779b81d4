"""Adds to a player's game what only storage knows: its stakes before the first shot, and what came of it."""

from contextlib import suppress

from bot.game.lobby.duels import is_owed_a_recording
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.states import Outcome, other_seat
from bot.i18n.messages import _
from bot.render.core.titles import names_in
from bot.render.daily import daily_summary
from bot.render.duels import recording_notes
from bot.render.lobby import tally_lines
from bot.render.standings.history import head_to_head_line
from bot.render.standings.ratings import stakes_line
from bot.render.training.achievements import earned_line
from bot.service.core.actor import Actor
from bot.service.core.errors import NoGame
from bot.service.core.views import HostedView
from bot.service.play.results import Result
from bot.service.service import Service
from bot.web.core.names import isolated
from bot.web.play.responses import game_json
from bot.web.play.schema import GameJson


async def describe_game(service: Service, actor: Actor, view: HostedView) -> GameJson:
    game = game_json(view, is_own=True)
    if game["result"]:
        result = await service.results.of(view, actor.guild_id, with_head_to_head=True)
        game["result"]["lines"] += _closing_lines(result, actor, view)
        game["isRematchOffered"] = await _is_rematch_offered(service, actor, view)
        game["tally"] = await tally_json(service, view)
        if not result.offers_a_link:
            game["actions"] = [action for action in game["actions"] if action != Action.SHARE]
    elif view.kind.has_stakes and not view.recent and not view.rival.is_open:
        stakes = stakes_line(view, await service.standings.stakes(view), isolated)
        game["notes"] = [*recording_notes(view, names_in(view, isolated)), stakes]
    return game


async def tally_json(service: Service, view: HostedView) -> list[str] | None:
    if not view.seats[view.seat].shares_hunt:
        return None
    tally = await service.shared_hunts.tally_on_page(view.id, view.seat)
    return tally_lines(tally, isolated) if tally else None


def _closing_lines(result: Result, actor: Actor, view: HostedView) -> list[str]:
    lines = []
    if result.daily:
        lines.append(daily_summary(view, result.daily))
    if change := result.rating_changes.get(actor.id):
        gained = f"{change.after - change.before:+}"
        lines.append(_("Your rating: {rating} ({change})", rating=change.after, change=gained))
    if score := result.head_to_head:
        lines.append(head_to_head_line(score.wins, score.losses, isolated(score.rival_name)))
    if view.outcome is Outcome.WON and result.achievements:
        lines.append(earned_line(result.achievements))
    return lines


async def _is_rematch_offered(service: Service, actor: Actor, view: HostedView) -> bool:
    if view.rematch_id is None:
        return False
    if is_owed_a_recording(view, other_seat(view.seat)):  # That id is of the rival's next duel.
        return False
    with suppress(NoGame):
        return Action.ACCEPT in allowed_actions((await service.games.read(actor, view.rematch_id)).view)
    return False
