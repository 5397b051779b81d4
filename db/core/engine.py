"""Connections and transactions, the same for SQLite and PostgreSQL."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import cast
from zlib import crc32

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.errors import Conflict, StorageError
from db.core.postgres import explain, postgres_engine, skip_the_transaction
from db.core.prepared import Parameters, Prepared, Rows
from db.core.sqlite import BEGIN_WRITING, KeptConnections, driver_of, sqlite_engine
from db.core.urls import parse_url, without_secrets

_DEADLOCK = "40P01"
_CLOSING_PATIENCE_S, _BETWEEN_LOOKS_S = 2, 0.02


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.engine = sqlite_engine(self.url) if self.file else postgres_engine(self.url)
        self._kept = KeptConnections(self.engine) if self.file else None
        # SQLite has one writer: queueing here is fair, where its own busy handler sleeps and polls.
        self._writer: AbstractAsyncContextManager[None] = asyncio.Lock() if self.file else nullcontext()
        self.hears_others = False  # While it does, no process needs to ask what the others have changed.
        self._reporters = asyncio.Semaphore(2)

    def __str__(self) -> str:
        return str(self.file or without_secrets(self.url))

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """For statements that each stand alone."""
        with self.plain_errors():
            async with self.engine.connect() as connection:
                yield connection

    async def fetch(self, query: Prepared | sa.Executable, parameters: Parameters) -> Rows:
        if isinstance(query, Prepared):
            async with self._briefly() as connection:
                await skip_the_transaction(connection)
                return await query.fetch(connection, parameters)
        async with self.read() as connection:
            await skip_the_transaction(connection)
            return (await connection.execute(query, parameters)).all()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """For several reads that must see the same instant."""
        async with self.read() as connection:
            if self.file:
                await driver_of(connection).execute_fetchall("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @asynccontextmanager
    async def report(self) -> AsyncIterator[AsyncConnection]:
        """A snapshot for reads that can be long. They queue among themselves, and leave connections for moves."""
        async with self._reporters, self.snapshot() as connection:
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, durable when the block ends and rolled back if it raises."""
        async with self._writer, self._briefly() as connection:
            if self.file:
                await driver_of(connection).execute_fetchall(BEGIN_WRITING)
            yield connection
            if self.file and not connection.in_transaction():  # SQLAlchemy has seen none of its statements.
                await driver_of(connection).commit()
            else:
                await connection.commit()

    @asynccontextmanager
    async def _briefly(self) -> AsyncIterator[AsyncConnection]:
        """Like `read`, for a block that leaves no transaction open unless it raises."""
        if self._kept is None:
            async with self.read() as connection:
                yield connection
            return
        with self.plain_errors():
            connection, is_clean = await self._kept.take(), False
            try:
                yield connection
                is_clean = True
            finally:
                await self._kept.give_back(connection, is_clean=is_clean)

    @asynccontextmanager
    async def exclusively(self, job: str) -> AsyncIterator[None]:
        """Lets one process at a time do `job` on PostgreSQL. A SQLite file serves a single process."""
        async with self.read() as connection:
            await wait_for_turn(connection, job)
            yield

    async def aclose(self) -> None:
        if self._kept:
            await self._kept.aclose()
        await self._wait_for_connections()
        await self.engine.dispose()

    async def _wait_for_connections(self) -> None:
        """A batch goes on when its callers are cancelled. The closing loop would cut it short, and log an error."""
        pool, give_up_at = cast(sa.QueuePool, self.engine.pool), time.monotonic() + _CLOSING_PATIENCE_S
        # By the clock, since on Windows a short sleep can end at once.
        while pool.checkedout() and time.monotonic() < give_up_at:  # noqa: ASYNC110 (the pool has no event for it)
            await asyncio.sleep(_BETWEEN_LOOKS_S)

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Conflict(str(error.orig)) from error
        except sqlite3.IntegrityError as error:
            raise Conflict(str(error)) from error
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if getattr(cause, "sqlstate", None) == _DEADLOCK:
                raise Conflict(str(cause)) from error
            # asyncpg's own errors come through unwrapped while it connects.
            is_from_a_driver = isinstance(error, sqlite3.Error) or type(error).__module__.startswith("asyncpg")
            if is_from_a_driver or isinstance(error, DBAPIError | OSError | PoolTimeout):
                complaint = explain(self.url, str(cause) or "no answer")
                raise StorageError(f"The database at {self} cannot be used: {complaint}") from error
            raise


async def wait_for_turn(connection: AsyncConnection, job: str) -> None:
    """On PostgreSQL, holds a lock named `job` until the connection's transaction ends."""
    if connection.dialect.name == "postgresql":
        await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(crc32(job.encode()))))


def upsert(dialect: str, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def replacing(dialect: str, table: sa.Table) -> sa.Insert:
    """Inserts a whole row, in place of any with the same primary key."""
    insert = upsert(dialect, table)
    values = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=values)
