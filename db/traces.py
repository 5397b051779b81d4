"""Counts of things that happened, under keyed hashes that expire."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.engine import Database, upsert
from db.schema.standings import traces


async def times_traced(connection: AsyncConnection, digest: str) -> int:
    return await connection.scalar(sa.select(traces.c.times).where(traces.c.digest == digest)) or 0


async def add_trace(connection: AsyncConnection, digest: str, expires_at: int) -> None:
    insert = upsert(connection.dialect.name, traces).values(digest=digest, times=1, expires_at=expires_at)
    once_more = {"times": traces.c.times + 1}
    await connection.execute(insert.on_conflict_do_update(index_elements=["digest"], set_=once_more))


async def delete_expired_traces(database: Database, now: int) -> None:
    async with database.write() as connection:
        await connection.execute(traces.delete().where(traces.c.expires_at <= now))
