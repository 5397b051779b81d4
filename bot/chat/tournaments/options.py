"""The options of /tournament that need more than a type: which tournament, and when."""

from bot.chat.core.access import server_of
from bot.chat.core.autocomplete import suggests
from bot.chat.core.context import Call
from bot.chat.core.names import plain_name
from bot.game.errors import Refusal
from bot.game.parsing.time_text import readings_of, when_in_words
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.formats import Listed, duration
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.service import Service

NAME_DESCRIPTION = "Which tournament, if there are several"
USUAL_DELAYS_S = (900, 3600, 3 * 3600, 86_400, 3 * 86_400, 7 * 86_400)


@suggests
async def suggest_times(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    """Shows how the text will be read, and both ways if there are two."""
    if not typed.strip():
        return [(label, label) for label in (*map(duration, USUAL_DELAYS_S), "18:00", "20:00")]
    zone = await service.tournaments.zone(actor.guild_id or 0)
    whens = readings_of(typed, zone, service.store.now()).whens
    return [(label, label) for label in (when_in_words(when, zone) for when in whens)]


async def _names(service: Service, actor: Actor, typed: str, *, with_past: bool) -> list[tuple[str, str]]:
    names = dict.fromkeys(
        each.plan.name for each in await service.tournaments.listed(actor.guild_id or 0, with_past=with_past)
    )
    return [(name, name) for name in names if _folded(typed) in _folded(name)]


@suggests
async def suggest_unfinished(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    return await _names(service, actor, typed, with_past=False)


@suggests
async def suggest_any(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    return await _names(service, actor, typed, with_past=True)


async def tournament_to_change(call: Call, name: str | None, *, prefer: Stage | None = None) -> Tournament:
    """Never guesses between two."""
    found = _called(name, await call.service.tournaments.listed(server_of(call)))
    found = [each for each in found if each.stage is prefer] or found
    if not found:
        raise Refusal(Message("This server has no unfinished tournament."))
    if len(found) > 1:
        names = Listed((plain_name(each.plan.name) for each in found), "or")
        raise Refusal(Message("Which tournament? Give its `name`: {names}.", names=names))
    return found[0]


async def tournaments_to_show(call: Call, name: str | None) -> list[Tournament]:
    """The likeliest first, then the others that are unfinished, and then past ones."""
    found = _called(name, await call.service.tournaments.listed(server_of(call), with_past=True))
    if not found:
        raise Refusal(Message("This server has had no tournament yet. An admin begins one with `/tournament create`."))
    return sorted(found, key=lambda each: (each.stage.is_over, each.channel_id != call.actor.channel_id))


def _called(name: str | None, tournaments: list[Tournament]) -> list[Tournament]:
    if name is None:
        return tournaments
    if not (found := [each for each in tournaments if _folded(each.plan.name) == _folded(name)]):
        raise Refusal(Message("This server has no such tournament."))
    return found


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
