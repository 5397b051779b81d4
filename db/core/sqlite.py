"""Connections to a SQLite file."""

import asyncio
from typing import Any, cast

import aiosqlite
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

LOCK_TIMEOUT_S = 5
CONNECTIONS, CONNECTIONS_KEPT = 8, 4
BEGIN_WRITING = "BEGIN IMMEDIATE"  # A plain BEGIN that reads and then writes fails as "locked" without waiting.

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
    "foreign_keys=ON",
    "secure_delete=ON",
    "cache_size=-512",
)


def sqlite_engine(url: sa.URL) -> AsyncEngine:
    engine = create_async_engine(
        url, connect_args={"timeout": LOCK_TIMEOUT_S}, pool_size=CONNECTIONS, max_overflow=0, hide_parameters=True
    )

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # Otherwise the driver decides, and opens no transaction for SELECT or DDL.
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def driver_of(connection: AsyncConnection) -> aiosqlite.Connection:
    """What runs on it is part of the connection's transaction."""
    pooled = cast(sa.Connection, connection.sync_connection).connection
    return cast(aiosqlite.Connection, pooled.driver_connection)


class KeptConnections:
    """Keeps a few out of SQLAlchemy's pool, which crosses to a connection's thread to roll it back after every use."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._idle: list[AsyncConnection] = []
        self._is_closed = False

    async def take(self) -> AsyncConnection:
        """The one used last, whose cache of pages is the likeliest to be current."""
        return self._idle.pop() if self._idle else await self._engine.connect()

    async def give_back(self, connection: AsyncConnection, *, is_clean: bool) -> None:
        """One that is not clean is rolled back, even if the task is cancelled meanwhile."""
        if is_clean and not self._is_closed and len(self._idle) < CONNECTIONS_KEPT:
            self._idle.append(connection)
        else:
            await asyncio.shield(connection.close())

    async def aclose(self) -> None:
        self._is_closed = True
        while self._idle:
            await self._idle.pop().close()
