"""Counts of things that happened, under keyed hashes that expire."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.standings.tables import usage_marks


async def times_marked(connection: AsyncConnection, digest: str) -> int:
    return await connection.scalar(sa.select(usage_marks.c.times).where(usage_marks.c.digest == digest)) or 0


async def read_usage_mark(connection: AsyncConnection, digest: str) -> tuple[int, int]:
    """How many times, and when it expires."""
    query = sa.select(usage_marks.c.times, usage_marks.c.expires_at).where(usage_marks.c.digest == digest)
    row = (await connection.execute(query)).first()
    return (row.times, row.expires_at) if row else (0, 0)


async def add_usage_mark(connection: AsyncConnection, digest: str, expires_at: int) -> None:
    insert = upsert(connection.dialect.name, usage_marks).values(digest=digest, times=1, expires_at=expires_at)
    once_more = {"times": usage_marks.c.times + 1, "expires_at": expires_at}
    await connection.execute(insert.on_conflict_do_update(index_elements=["digest"], set_=once_more))


async def delete_expired_marks(database: Database, now: int) -> None:
    async with database.write() as connection:
        await connection.execute(usage_marks.delete().where(usage_marks.c.expires_at <= now))
