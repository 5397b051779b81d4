"""Connections to a SQLite file.

aiosqlite crosses to its thread and back four times for a statement, which costs far more than finding a row by its key.
So brief statements run on the event loop. With a write-ahead log, they never wait for another connection.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import aiosqlite
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

LOCK_TIMEOUT_S = 5
BEGIN_WRITING = "BEGIN IMMEDIATE"  # A plain BEGIN that reads and then writes fails as "locked" without waiting.

_SMALL_CACHE = "cache_size=-512"
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", _SMALL_CACHE)
_ROWS_PER_FETCH = 64


def sqlite_engine(url: sa.URL) -> AsyncEngine:
    options = {"timeout": LOCK_TIMEOUT_S, "async_creator_fn": _connect}
    engine = create_async_engine(url, connect_args=options, max_overflow=0, hide_parameters=True)

    @sa.event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # Otherwise the driver decides, and opens no transaction for SELECT or DDL.
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @sa.event.listens_for(engine.sync_engine, "checkin")
    def reset(connection: Any, _: object) -> None:
        if connection is not None:
            connection.driver_connection.is_brief = False

    return engine


def open_reader(url: sa.URL) -> sa.Connection:
    """A connection that has no thread. It opens no transaction, so each statement sees the latest commit."""
    options = {"timeout": LOCK_TIMEOUT_S}
    engine = sa.create_engine(
        url.set(drivername="sqlite"), connect_args=options, poolclass=sa.NullPool, hide_parameters=True
    )
    reader = engine.connect()
    reader.exec_driver_sql("PRAGMA query_only=ON")
    reader.exec_driver_sql(f"PRAGMA {_SMALL_CACHE}")
    return reader


def keep_on_the_loop(connection: AsyncConnection) -> None:
    """Until the connection is given back. Waiting for the write lock and for the disk still happens on its thread."""
    if driver := _driver_of(connection):
        driver.is_brief = True


@contextmanager
def off_the_loop(connection: AsyncConnection) -> Iterator[None]:
    """Around the long part of a transaction that is otherwise brief."""
    driver = _driver_of(connection)
    if driver is None or not driver.is_brief:
        yield
        return
    driver.is_brief = False
    yield
    driver.is_brief = True  # Not after an error, when the thread may still be at work.


class _Connection(aiosqlite.Connection):
    is_brief = False

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        may_wait = fn.__name__ == "commit" or args[:1] == (BEGIN_WRITING,)
        if self.is_brief and not may_wait:
            return fn(*args, **kwargs)
        try:
            return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        except BaseException:
            self.is_brief = False  # If this was cancelled, the thread is still at it, and the cleanup must queue.
            raise


def _connect(*args: Any, **kwargs: Any) -> _Connection:
    connection = _Connection(partial(sqlite3.connect, *args, **kwargs), _ROWS_PER_FETCH)
    # As SQLAlchemy would: one that is left open must not keep the process alive.
    connection._thread.daemon = True
    return connection


def _driver_of(connection: AsyncConnection) -> _Connection | None:
    """None on PostgreSQL."""
    assert connection.sync_connection is not None
    driver = connection.sync_connection.connection.driver_connection
    return driver if isinstance(driver, _Connection) else None
