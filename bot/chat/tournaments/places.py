"""Where a tournament's messages go when their own place will not take them."""

from collections.abc import AsyncIterator

from bot.chat.core.messenger import Messenger
from bot.chat.core.retries import may_outwait
from bot.game.tournaments.tournament import Tournament
from bot.service.service import Service
from db.core.records import Job


async def next_places(service: Service, tournament: Tournament, refusing_id: int) -> list[int]:
    """The tournament's channel, and then the server's channel for announcements."""
    announcements = (await service.store.servers.settings(tournament.guild_id)).channel_id
    return [each for each in dict.fromkeys([tournament.channel_id, announcements]) if each and each != refusing_id]


async def places_to_try(service: Service, tournament: Tournament, job: Job, messenger: Messenger) -> AsyncIterator[int]:
    """Its own channel. The next comes only if `messenger` finds that gone, or it has been refusing for minutes."""
    yield tournament.channel_id
    if not may_outwait(job, messenger.refused):
        for channel_id in await next_places(service, tournament, tournament.channel_id):
            yield channel_id
