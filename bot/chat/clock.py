"""The work that no player asks for: running the duel clocks, and pruning."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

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
                with _surviving("The duel clock"):
                    if not shard.is_closed():
                        for event in await client.service.timekeeper.tick(shard.id, shard.shard_count or 1):
                            telling.create_task(tell(client, event))
            await asyncio.sleep(TICK_S)


async def tell(client: ServingClient, event: ClockEvent) -> None:
    view = event.view
    with _surviving("A duel's announcement"):
        await client.duel_boards.refresh(view)
        if event.what is Happening.REMINDED and (channel_id := view.seats[view.turn].channel_id):
            await client.duel_boards.announce(view, channel_id, reminder(view))


async def keep_tidy(client: ServingClient) -> None:
    await client.wait_until_ready()  # A failed login then finds no query to interrupt.
    while True:
        with _surviving("Pruning"):
            await client.service.installation.prune()
        await asyncio.sleep(PRUNE_EVERY_S)


@contextmanager
def _surviving(chore: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        explain(chore, error)
    # An error in a query's clean-up replaces the cancellation that caused it, and the bot would never stop.
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
