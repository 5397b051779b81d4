"""`battleship run`: the one place where the bot, the site and the metrics are wired together."""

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
        await _serve_site_and_metrics(parts, settings, service, client)
        with token_advice(settings):
            await serve(client, token, partial(_run_jobs, client, settings))


async def run_site_alone(settings: Settings) -> None:
    from bot.web.local import PAGES_ONLY, PLAYER, offer_links, until_stopped

    async with AsyncExitStack() as parts:
        service = await _open_database(parts, settings)
        await _serve_site_and_metrics(parts, settings, service, None)
        log.info("DISCORD_TOKEN is not set, so the site runs without a bot")
        chores = [service.run_jobs(lambda: PAGES_ONLY, alone=not _may_have_company(service, settings))]
        if settings.web_access == "invite":  # Or nobody could get in to invite anybody.
            chores.append(offer_links(service, PLAYER._replace(name="Host"), open_browser=False))
        await until_stopped(*chores)


async def _serve_site_and_metrics(
    parts: AsyncExitStack, settings: Settings, service: Service, client: BattleshipClient | None
) -> None:
    """Each is imported only if it is wanted, to keep it out of memory."""
    site = None
    if settings.web_url:
        from bot.hosting.site import site_from
        from bot.web.server import serving_web

        site = site_from(settings, service, lambda: client.application_id if client else None)
        await parts.enter_async_context(serving_web(site, settings.web_host, settings.web_port))
        log.info("The site at %s is served on %s:%d", settings.web_url, settings.web_host, settings.web_port)
    if settings.metrics_port:
        from bot.hosting.metrics import Metrics, serving_metrics

        metrics = Metrics(service, client, site)
        await parts.enter_async_context(serving_metrics(metrics, settings.metrics_host, settings.metrics_port))
    # What is loaded by now lives for ever. Set aside, it neither slows the collector nor delays it.
    gc.collect()
    gc.freeze()
    # At the default of 700, the collector walks the requests in flight again and again: a seventh of a shot.
    gc.set_threshold(10_000)


async def _run_jobs(client: BattleshipClient, settings: Settings) -> None:
    def ways_in() -> WaysIn:
        connected = tuple(shard.id for shard in client.shards.values() if not shard.is_closed())
        return WaysIn(connected, client.shard_count or 1, pages=settings.web_url is not None)

    await client.service.run_jobs(ways_in, alone=not _may_have_company(client.service, settings))


def _may_have_company(service: Service, settings: Settings) -> bool:
    """Other processes serve the other shards, and on PostgreSQL any number may serve the site."""
    serves_every_shard = len(settings.shard_ids) in (0, settings.shard_count)
    return not serves_every_shard or (settings.web_url is not None and service.store.database.file is None)


async def _open_database(parts: AsyncExitStack, settings: Settings) -> Service:
    try:
        service = await parts.enter_async_context(open_service(settings.database_url))
    except StorageError as error:
        raise StorageError(f"{error}\nI used {settings.origin('DATABASE_URL')}.") from None
    log.info("Games are stored in %s", database_in_use(service.store.database, settings))
    for note in notes_about_database(settings):
        log.info(note)
    return service
