"""Connections and transactions, the same for SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.errors import Conflict, StorageError
from db.core.postgres import explain, postgres_engine, skip_the_transaction
from db.core.sqlite import BEGIN_WRITING, sqlite_engine
from db.core.urls import parse_url, without_secrets

Rows = Sequence[sa.Row[*tuple[Any, ...]]]

_DEADLOCK = "40P01"


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.engine = sqlite_engine(self.url) if self.file else postgres_engine(self.url)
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

    async def fetch(self, query: sa.Executable, parameters: Mapping[str, Any]) -> Rows:
        async with self.read() as connection:
            await skip_the_transaction(connection)
            return (await connection.execute(query, parameters)).all()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """For several reads that must see the same instant."""
        async with self.read() as connection:
            if self.file:
                await connection.exec_driver_sql("BEGIN")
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
        async with self._writer, self.read() as connection:
            if self.file:
                await connection.exec_driver_sql(BEGIN_WRITING)
            yield connection
            await connection.commit()

    @asynccontextmanager
    async def exclusively(self, job: str) -> AsyncIterator[None]:
        """Lets one process at a time do `job` on PostgreSQL. A SQLite file serves a single process."""
        async with self.read() as connection:
            await wait_for_turn(connection, job)
            yield

    async def aclose(self) -> None:
        await self.engine.dispose()

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise Conflict(str(error.orig)) from error
        except Exception as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if getattr(cause, "sqlstate", None) == _DEADLOCK:
                raise Conflict(str(cause)) from error
            # asyncpg's own errors come through unwrapped while it connects.
            if isinstance(error, DBAPIError | OSError | PoolTimeout) or type(error).__module__.startswith("asyncpg"):
                complaint = explain(self.url, str(cause) or "no answer")
                raise StorageError(f"The database at {self} cannot be used: {complaint}") from error
            raise


async def wait_for_turn(connection: AsyncConnection, job: str) -> None:
    """On PostgreSQL, holds a lock named `job` until the connection's transaction ends."""
    if connection.dialect.name == "postgresql":
        await connection.execute(sa.select(sa.func.pg_advisory_xact_lock(crc32(job.encode()))))


def upsert(dialect: str, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
