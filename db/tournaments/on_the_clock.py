"""Finds the tournaments that time will change, by way of their jobs, so that past ones cost nothing."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.records import WaysIn
from db.jobs.queue import reached_by
from db.jobs.tables import jobs
from db.tournaments.tables import tournaments


async def tournaments_with_job(connection: AsyncConnection, kind: str, ways: WaysIn) -> Sequence[sa.RowMapping]:
    ids = sa.select(sa.cast(jobs.c.key, sa.BigInteger)).where(jobs.c.kind == kind, reached_by(ways))
    query = tournaments.select().where(tournaments.c.id.in_(ids)).order_by(tournaments.c.id)
    return (await connection.execute(query)).mappings().all()
