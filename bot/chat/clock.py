"""The work that no player asks for: running the duel clocks, and pruning."""

import asyncio

from bot.chat.call import ServingClient, explain
from bot.chat.screens.duel import reminder
from bot.service.timekeeper import TICK_S, ClockEvent, Happening

PRUNE_EVERY_S = 600


async def keep_time(client: ServingClient) -> None:
    """Runs until cancelled. A shard that is disconnected does not tick, so its players get that time back."""
    # Telling Discord can wait out a rate limit, and a late tick would pass for an outage.
    async with asyncio.TaskGroup() as telling:
        while True:
            for shard in client.shards.values():
                try:
                    if not shard.is_closed():
                        for event in await client.service.timekeeper.tick(shard.id, shard.shard_count or 1):
                            telling.create_task(tell(client, event))
                except Exception as error:
                    explain("The duel clock", error)
            await asyncio.sleep(TICK_S)


async def tell(client: ServingClient, event: ClockEvent) -> None:
    view = event.view
    try:
        await client.duel_boards.refresh(view)
        if event.what is Happening.REMINDED and (channel_id := view.seats[view.turn].channel_id):
            await client.duel_boards.announce(view, channel_id, reminder(view))
    except Exception as error:
        explain("A duel's announcement", error)


async def keep_tidy(client: ServingClient) -> None:
    while True:
        try:
            await client.service.installation.prune()
        except Exception as error:
            explain("Pruning", error)
        await asyncio.sleep(PRUNE_EVERY_S)
