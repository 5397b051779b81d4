"""Runs a host's command on the database, while a bot may be using it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import TypeVar

from bot.hosting.other_databases import configured_database
from bot.service.service import Service
from db.admin.migrate import is_current
from db.core.errors import StorageError

Answer = TypeVar("Answer")


def with_service(work: Callable[[Service], Awaitable[Answer]]) -> Answer:
    """It migrates nothing, since a bot may be running."""

    async def run() -> Answer:
        async with aclosing(Service(configured_database())) as service:
            if not await is_current(database := service.store.database):
                raise StorageError(f"The database at {database} is missing or not up to date. Start the bot first.")
            return await work(service)

    return asyncio.run(run())
