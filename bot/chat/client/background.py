"""Starts the work that no player asks for: the scheduler, for the shards that are connected, and pruning."""

from bot.chat.core.context import ServingClient
from bot.service.core.log_errors import log_errors
from db.core.records import Shards


async def keep_time(client: ServingClient) -> None:
    """Runs until cancelled. A shard that is disconnected runs no jobs, and its players get that time back."""

    def connected() -> Shards:
        ids = tuple(shard.id for shard in client.shards.values() if not shard.is_closed())
        return Shards(ids, client.shard_count or 1)

    serves_every_shard = len(client.shard_ids or ()) in (0, client.shard_count)
    await client.service.scheduler.run(connected, alone=serves_every_shard)


async def keep_tidy(client: ServingClient) -> None:
    await client.wait_until_ready()  # A failed login then finds no query to interrupt.
    with log_errors("Pruning"):
        await client.service.installation.start_pruning()
