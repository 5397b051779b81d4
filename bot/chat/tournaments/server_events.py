"""Keeps a tournament in its server's own list of events. Without the permission for that, it is not listed."""

from datetime import UTC, datetime
from typing import Any

import discord
from discord.http import Route

from bot.chat.core.context import ServingClient
from bot.game.parsing.names import printable_name
from bot.game.tournaments.tournament import Tournament
from bot.i18n.formats import Sentences
from bot.i18n.languages import speaking
from bot.i18n.messages import translate
from bot.render.tournaments import edition_name, how_it_works, tournament_terms
from bot.service.tournaments.jobs import ON_TIME_WITHIN_S
from db.core.records import Job

EXTERNAL, MEMBERS_ONLY = 3, 2
KNOCKOUT_LASTS_S = 2 * 3600  # A guess, since Discord wants an end.

UNKNOWN_EVENT, HAS_BEGUN_OR_ENDED = 10070, 180000
SOONEST_START_S = 60  # Discord takes no start in the past.


async def list_event(client: ServingClient, job: Job) -> None:
    service, now = client.service, client.service.store.now()
    tournament = await service.tournaments.read_without_entrants(int(job.key))
    event_id, starts_at = tournament.event_id, tournament.plan.starts_at
    if tournament.stage.is_over:
        if event_id:
            await _request(client, "DELETE", tournament, event_id)
        return
    if starts_at is None or (starts_at <= now and event_id is None):
        return
    listed_start = starts_at if starts_at > now else now + SOONEST_START_S
    with speaking(await service.account.shared_language(tournament.guild_id)):
        event = _event(tournament, listed_start)
    if event_id and await _update(client, tournament, event_id, event):
        return
    event_id = await _made_earlier(client, tournament, event) if job.attempts > 1 else None
    if event_id is None or not await _update(client, tournament, event_id, event):
        event_id = int((await _request(client, "POST", tournament, json=event))["id"])
    await service.tournaments.note_event(tournament.id, event_id)


async def _update(client: ServingClient, tournament: Tournament, event_id: int, event: dict[str, Any]) -> bool:
    """False if another must be made. One that has begun or ended takes no new start, so it is deleted."""
    try:
        if await _began_as_listed(client, tournament, event_id):
            event = {key: value for key, value in event.items() if key != "scheduled_start_time"}
        await _request(client, "PATCH", tournament, event_id, json=event)
    except discord.HTTPException as error:
        if error.code == HAS_BEGUN_OR_ENDED:
            await _request(client, "DELETE", tournament, event_id)
        elif error.code != UNKNOWN_EVENT:
            raise
        return False
    return True


async def _began_as_listed(client: ServingClient, tournament: Tournament, event_id: int) -> bool:
    starts_at = tournament.plan.starts_at
    if starts_at is None or starts_at > client.service.store.now():
        return False
    listed = await _request(client, "GET", tournament, event_id)
    return abs(datetime.fromisoformat(listed["scheduled_start_time"]).timestamp() - starts_at) <= ON_TIME_WITHIN_S


async def _made_earlier(client: ServingClient, tournament: Tournament, event: dict[str, Any]) -> int | None:
    """By an attempt that was cut off. An event has no nonce."""
    listed = await _request(client, "GET", tournament)
    alike = (each for each in listed if all(each[key] == event[key] for key in ("name", "entity_metadata")))
    return next((int(each["id"]) for each in alike), None)


def _event(tournament: Tournament, starts_at: int) -> dict[str, Any]:
    plan = tournament.plan
    lasts_s = KNOCKOUT_LASTS_S if tournament.is_knockout else plan.lasts_s
    return {
        "name": printable_name(edition_name(plan)),
        "description": translate(Sentences(tournament_terms(plan), how_it_works(plan))),
        "privacy_level": MEMBERS_ONLY,
        "entity_type": EXTERNAL,
        "entity_metadata": {"location": f"https://discord.com/channels/{tournament.guild_id}/{tournament.channel_id}"},
        "scheduled_start_time": datetime.fromtimestamp(starts_at, UTC).isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(plan.ends_at or starts_at + lasts_s, UTC).isoformat(),
    }


async def _request(
    client: ServingClient, method: str, tournament: Tournament, event_id: int | None = None, **body: Any
) -> Any:
    """discord.py's own methods need the server in a cache that this bot does not keep. A refusal ends the job."""
    path = "/guilds/{guild_id}/scheduled-events" + (f"/{event_id}" if event_id else "")
    return await client.http.request(Route(method, path, guild_id=tournament.guild_id), **body)
