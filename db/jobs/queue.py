"""The table of work that is due now or later."""

from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from itertools import groupby

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import Database, replacing
from db.core.prepared import Prepared
from db.core.records import PAGES, Job, WaysIn
from db.jobs.tables import jobs

_IS_THE_JOB = [jobs.c[name] == sa.bindparam(f"job_{name}") for name in ("kind", "key", "serial")]
_UPDATE = Prepared(jobs.update().where(*_IS_THE_JOB))
_DELETE = Prepared(jobs.delete().where(*_IS_THE_JOB))
_CLAIM = Prepared(jobs.update().where(*_IS_THE_JOB, jobs.c.attempts == sa.bindparam("tried")).returning(jobs.c.serial))
_REPLACE = Prepared(partial(replacing, table=jobs))
_CANCEL = Prepared(jobs.delete().where(jobs.c.kind == sa.bindparam("job_kind"), jobs.c.key == sa.bindparam("job_key")))


def reached_by(ways: WaysIn) -> sa.ColumnElement[bool]:
    is_for_pages = jobs.c.guild_id == PAGES
    on_a_shard = ~is_for_pages
    if len(ways.shards) < ways.total:
        on_a_shard &= (jobs.c.guild_id // (1 << 22) % ways.total).in_(ways.shards)
    return on_a_shard | is_for_pages if ways.pages else on_a_shard


async def store_jobs(connection: AsyncConnection, new: Sequence[Job]) -> None:
    latest = {_name(job): job for job in new}  # PostgreSQL lets one statement change a row only once.
    await _REPLACE.run(connection, [_row(latest[name]) for name in sorted(latest)])


async def cancel_job(connection: AsyncConnection, kind: str, key: str) -> None:
    await _CANCEL.run(connection, [{"job_kind": kind, "job_key": key}])


async def bring_jobs_forward(connection: AsyncConnection, due_after: int, now: int) -> None:
    await connection.execute(jobs.update().where(jobs.c.due_at > due_after).values(due_at=now))


async def earliest_jobs(
    database: Database, kinds: Collection[str], ways: WaysIn, limit: int, host_kinds: Collection[str] = ()
) -> list[Job]:
    """Those of `kinds` that `ways` reach, and all those of `host_kinds`."""
    rows = await database.fetch(_earliest(ways), {"kinds": list(kinds), "host_kinds": list(host_kinds), "most": limit})
    return [Job(**row._asdict())._replace(guild_id=row.guild_id or None) for row in rows]


@lru_cache(maxsize=8)
def _earliest(ways: WaysIn) -> Prepared:
    # Wrapping the column keeps the planner on the index by time, rather than sorting all jobs of these kinds.
    kind = jobs.c.kind + ""
    is_reached = kind.in_(sa.bindparam("kinds", expanding=True)) & reached_by(ways)
    is_the_hosts = kind.in_(sa.bindparam("host_kinds", expanding=True))
    most = sa.bindparam("most", type_=sa.Integer)
    return Prepared(sa.select(jobs).where(is_reached | is_the_hosts).order_by(jobs.c.due_at).limit(most))


async def claim_jobs(database: Database, wanted: Sequence[tuple[Job, int]]) -> list[Job | None]:
    """Puts each job off to the time given with it, in case this attempt fails. None for one that another has taken."""
    claimed: list[Job | None] = [None] * len(wanted)
    async with database.write() as connection:
        for place, (job, retry_at) in sorted(enumerate(wanted), key=lambda each: _name(each[1][0])):
            claim = _naming(job) | {"tried": job.attempts, "due_at": retry_at, "attempts": job.attempts + 1}
            if await _CLAIM.fetch(connection, claim):
                claimed[place] = job._replace(attempts=job.attempts + 1)
    return claimed


async def finish_jobs(database: Database, finished: Sequence[tuple[Job, int | None]]) -> list[None]:
    """Each is deleted, or due again at the time given with it. A job that replaced one while it ran is left alone."""
    async with database.write() as connection:
        # Neighbours with the same fate share a statement, and the order of locking holds.
        in_order = sorted(finished, key=lambda each: _name(each[0]))
        for is_done, alike in groupby(in_order, key=lambda each: each[1] is None):
            if is_done:
                await _DELETE.run(connection, [_naming(job) for job, _ in alike])
            else:
                await _UPDATE.run(connection, [_naming(job) | {"due_at": at, "attempts": 0} for job, at in alike])
    return [None] * len(finished)


async def delete_job(connection: AsyncConnection, job: Job) -> None:
    await _DELETE.run(connection, [_naming(job)])


def _name(job: Job) -> tuple[str, str]:
    """Every transaction takes its jobs in this order, so that two cannot wait for each other."""
    return job.kind, job.key


def _naming(job: Job) -> dict[str, object]:
    return {"job_kind": job.kind, "job_key": job.key, "job_serial": job.serial}


def _row(job: Job) -> dict[str, object]:
    return job._asdict() | {"guild_id": job.guild_id or 0, "payload": dict(job.payload), "attempts": 0}
