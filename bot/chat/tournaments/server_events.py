"""Keeps a tournament in its server's own list of events. Without the permission for that, it is not listed."""

from datetime import UTC, datetime
from typing import Any

from discord.http import Route

from bot.chat.core.context import ServingClient
from bot.chat.core.names import printable
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.formats import Sentences
from bot.i18n.languages import speaking
from bot.i18n.messages import translate
from bot.render.tournaments import edition_name, how_it_works, tournament_terms
from db.core.records import Job

EXTERNAL, MEMBERS_ONLY = 3, 2
KNOCKOUT_LASTS_S = 2 * 3600  # A guess, since Discord wants an end.


async def list_event(client: ServingClient, job: Job) -> None:
    service = client.service
    tournament = await service.tournaments.read(int(job.key), only_player=0)
    event_id, starts_at = tournament.event_id, tournament.plan.starts_at
    if tournament.stage.is_over:
        if event_id:
            await _request(client, "DELETE", tournament, event_id)
        return
    if tournament.stage is not Stage.OPEN or starts_at is None or starts_at <= service.store.now():
        return
    with speaking(await service.account.shared_language(tournament.guild_id)):
        event = _event(tournament, starts_at)
    if event_id is None and job.attempts > 1:  # An event has no nonce.
        listed = await _request(client, "GET", tournament)
        alike = (each for each in listed if all(each[key] == event[key] for key in ("name", "entity_metadata")))
        event_id = next((int(each["id"]) for each in alike), None)
    stored = await _request(client, "PATCH" if event_id else "POST", tournament, event_id, json=event)
    await service.tournaments.note_event(tournament.id, int(stored["id"]))


def _event(tournament: Tournament, starts_at: int) -> dict[str, Any]:
    plan = tournament.plan
    lasts_s = KNOCKOUT_LASTS_S if tournament.is_knockout else plan.lasts_s
    return {
        "name": printable(edition_name(plan)),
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
