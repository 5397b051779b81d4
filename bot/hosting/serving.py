"""`battleship run`: the one place where the bot, the web board and the metrics are wired together."""

import gc
import logging
from contextlib import AsyncExitStack
from functools import partial

from bot.chat.client.client import BattleshipClient
from bot.chat.client.connection import configure_client, configure_library, serve, token_advice
from bot.hosting.findings import database_in_use, notes_about_database
from bot.service.service import Service, open_service
from bot.settings.settings import Settings
from db.core.errors import StorageError
from db.core.records import WaysIn

log = logging.getLogger("bot")


async def run_bot(settings: Settings, token: str) -> None:
    configure_library(settings)
    async with AsyncExitStack() as parts:
        service = await _open_database(parts, settings)
        client = BattleshipClient(
            service, settings.shard_count, settings.shard_ids, has_site=settings.web_url is not None
        )
        configure_client(client, settings)
        # Each is imported only if it is wanted, to keep it out of memory.
        if settings.metrics_port:
            from bot.hosting.metrics import serving_metrics

            await parts.enter_async_context(serving_metrics(client, settings.metrics_host, settings.metrics_port))
        if settings.web_url:
            from bot.web.server import serving_web

            url, host, port = str(settings.web_url), settings.web_host, settings.web_port
            await parts.enter_async_context(serving_web(service, url, host, port))
            log.info("The web board at %s is served on %s:%d", url, host, port)
        # What is loaded by now lives for ever. Set aside, it neither slows the collector nor delays it.
        gc.collect()
        gc.freeze()
        # At the default of 700, the collector walks the requests in flight again and again: a seventh of a shot.
        gc.set_threshold(50_000)
        with token_advice(settings):
            await serve(client, token, partial(_run_jobs, client, settings))


async def _run_jobs(client: BattleshipClient, settings: Settings) -> None:
    def ways_in() -> WaysIn:
        connected = tuple(shard.id for shard in client.shards.values() if not shard.is_closed())
        return WaysIn(connected, client.shard_count or 1, pages=settings.web_url is not None)

    serves_every_shard = len(settings.shard_ids) in (0, settings.shard_count)
    await client.service.run_jobs(ways_in, alone=serves_every_shard)


async def _open_database(parts: AsyncExitStack, settings: Settings) -> Service:
    try:
        service = await parts.enter_async_context(open_service(settings.database_url))
    except StorageError as error:
        raise StorageError(f"{error}\nI used {settings.origin('DATABASE_URL')}.") from None
    log.info("Games are stored in %s", database_in_use(service.store.database, settings))
    for note in notes_about_database(settings):
        log.info(note)
    return service
