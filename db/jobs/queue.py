"""The table of work that is due now or later."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, upsert
from db.core.records import PAGES, Job, WaysIn
from db.jobs.tables import jobs

_IS_THE_JOB = [jobs.c[name] == sa.bindparam(f"job_{name}") for name in ("kind", "key", "serial")]
_UPDATE, _DELETE = jobs.update().where(*_IS_THE_JOB), jobs.delete().where(*_IS_THE_JOB)
_CLAIM = _UPDATE.where(jobs.c.attempts == sa.bindparam("tried"))


def reached_by(ways: WaysIn) -> sa.ColumnElement[bool]:
    is_for_pages = jobs.c.guild_id == PAGES
    on_a_shard = ~is_for_pages
    if len(ways.shards) < ways.total:
        on_a_shard &= (jobs.c.guild_id // (1 << 22) % ways.total).in_(ways.shards)
    return on_a_shard | is_for_pages if ways.pages else on_a_shard


async def store_jobs(connection: AsyncConnection, new: Sequence[Job]) -> None:
    latest = {_name(job): job for job in new}  # PostgreSQL lets one statement change a row only once.
    if latest:
        await connection.execute(_replace(connection.dialect.name), [_row(latest[name]) for name in sorted(latest)])


async def cancel_job(connection: AsyncConnection, kind: str, key: str) -> None:
    await connection.execute(jobs.delete().where(jobs.c.kind == kind, jobs.c.key == key))


async def bring_jobs_forward(connection: AsyncConnection, due_after: int, now: int) -> None:
    await connection.execute(jobs.update().where(jobs.c.due_at > due_after).values(due_at=now))


async def earliest_jobs(
    database: Database, kinds: Collection[str], ways: WaysIn, limit: int, host_kinds: Collection[str] = ()
) -> list[Job]:
    """Those of `kinds` that `ways` reach, and all those of `host_kinds`."""
    # Wrapping the column keeps the planner on the index by time, rather than sorting all jobs of these kinds.
    kind = jobs.c.kind + ""
    is_ours = (kind.in_(kinds) & reached_by(ways)) | kind.in_(host_kinds)
    query = sa.select(jobs).where(is_ours).order_by(jobs.c.due_at).limit(limit)
    async with database.read() as connection:
        rows = await connection.execute(query)
        return [Job(**row._asdict())._replace(guild_id=row.guild_id or None) for row in rows]


async def claim_jobs(database: Database, wanted: Sequence[tuple[Job, int]]) -> list[Job | None]:
    """Puts each job off to the time given with it, in case this attempt fails. None for one that another has taken."""
    claimed: list[Job | None] = [None] * len(wanted)
    async with database.write() as connection:
        for place, (job, retry_at) in sorted(enumerate(wanted), key=lambda each: _name(each[1][0])):
            claim = _naming(job) | {"tried": job.attempts, "due_at": retry_at, "attempts": job.attempts + 1}
            if (await connection.execute(_CLAIM, claim)).rowcount:
                claimed[place] = job._replace(attempts=job.attempts + 1)
    return claimed


async def finish_jobs(database: Database, finished: Sequence[tuple[Job, int | None]]) -> list[None]:
    """Each is deleted, or due again at the time given with it. A job that replaced one while it ran is left alone."""
    async with database.write() as connection:
        # Neighbours with the same fate share a statement, and the order of locking holds.
        in_order = sorted(finished, key=lambda each: _name(each[0]))
        for is_done, alike in groupby(in_order, key=lambda each: each[1] is None):
            if is_done:
                await connection.execute(_DELETE, [_naming(job) for job, _ in alike])
            else:
                await connection.execute(_UPDATE, [_naming(job) | {"due_at": at, "attempts": 0} for job, at in alike])
    return [None] * len(finished)


async def delete_job(connection: AsyncConnection, job: Job) -> None:
    await connection.execute(_DELETE, _naming(job))


def _name(job: Job) -> tuple[str, str]:
    """Every transaction takes its jobs in this order, so that two cannot wait for each other."""
    return job.kind, job.key


def _naming(job: Job) -> dict[str, object]:
    return {"job_kind": job.kind, "job_key": job.key, "job_serial": job.serial}


def _row(job: Job) -> dict[str, object]:
    return job._asdict() | {"guild_id": job.guild_id or 0, "payload": dict(job.payload), "attempts": 0}


@cache
def _replace(dialect: str) -> sa.Executable:
    insert = upsert(dialect, jobs)
    values = {column.name: insert.excluded[column.name] for column in jobs.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=jobs.primary_key.columns, set_=values)
