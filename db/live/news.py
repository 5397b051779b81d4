"""What processes on PostgreSQL tell each other. It is sent in a transaction, so it arrives only if that commits."""

import asyncio
from collections.abc import Callable, Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.core.postgres import direct_connection

CHANNEL = "battleship"
ITEMS_AT_ONCE = 150  # A notification holds under 8,000 bytes.
CHECK_EVERY_S = 15

_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("news")))


async def tell_other_processes(connection: AsyncConnection, news: Sequence[str]) -> None:
    if connection.dialect.name == "postgresql":
        for first in range(0, len(news), ITEMS_AT_ONCE):
            await connection.execute(_NOTIFY, {"news": " ".join(news[first : first + ITEMS_AT_ONCE])})


async def hear_other_processes(database: Database, hear: Callable[[str], None], on_start: Callable[[], None]) -> None:
    """Until it is cancelled or fails. Returns at once on SQLite, and behind a pooler, which does not pass LISTEN."""
    if database.file:
        return

    def hear_each(_connection: object, _process: int, _channel: str, payload: str) -> None:
        for news in payload.split():
            hear(news)

    with database.plain_errors():
        if (connection := await direct_connection(database.url)) is None:
            return
        try:
            await connection.add_listener(CHANNEL, hear_each)
            database.hears_others = True
            on_start()
            while True:
                await asyncio.sleep(CHECK_EVERY_S)
                await connection.execute("SELECT 1", timeout=CHECK_EVERY_S)
        finally:
            database.hears_others = False
            connection.terminate()
