"""A database on which everything happens in one transaction that is rolled back."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.admin.migrate import migrating
from db.core.engine import Database


class DryRun(Database):
    """For one task at a time. What would be a transaction is a savepoint."""

    def __init__(self, url: str, connection: AsyncConnection) -> None:
        super().__init__(url)
        self._connection = connection
        self._kept = None  # Another connection would not see this one's transaction.

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with self.plain_errors():
            yield self._connection

    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:  # type: ignore[override]
        return self.read()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        async with self.read() as connection, connection.begin_nested():
            yield connection


@asynccontextmanager
async def dry_run(database: Database) -> AsyncIterator[Database]:
    """Even the migration, if one is due, is undone."""
    async with migrating(database) as connection:
        sa.event.listen(connection.sync_connection, "commit", _refuse_to_commit)
        yield DryRun(database.url.render_as_string(hide_password=False), connection)


def _refuse_to_commit(_: sa.Connection) -> None:
    raise RuntimeError("A dry run must not commit.")
