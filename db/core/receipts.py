"""A receipt shows that an interaction was applied, so that a second delivery is not."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database
from db.core.prepared import Prepared
from db.jobs.tables import receipts

_RECEIPT = Prepared(sa.select(1).where(receipts.c.interaction_id == sa.bindparam("id")))


async def has_receipt(database: Database, interaction_id: int) -> bool:
    return bool(await database.fetch(_RECEIPT, {"id": interaction_id}))


@asynccontextmanager
async def write_once(database: Database, interaction_id: int | None, at: int) -> AsyncIterator[AsyncConnection]:
    """A transaction that raises Conflict if this interaction has had one before."""
    async with database.write() as connection:
        if interaction_id:
            await connection.execute(receipts.insert().values(interaction_id=interaction_id, created_at=at))
        yield connection
