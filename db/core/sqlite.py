"""Connections to a SQLite file."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

LOCK_TIMEOUT_S = 5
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
    engine = create_async_engine(url, connect_args={"timeout": LOCK_TIMEOUT_S}, max_overflow=0, hide_parameters=True)

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # Otherwise the driver decides, and opens no transaction for SELECT or DDL.
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine
