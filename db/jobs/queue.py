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
_wanted = jobs.alias()
# It never waits for a lock, so it may take its rows in any order. A locked job is being replaced, or claimed.
_FREE_KEYS = (
    sa.select(_wanted.c.key)
    .where(
        _wanted.c.kind == sa.bindparam("job_kind"),
        _wanted.c.key.in_(sa.bindparam("job_keys", expanding=True)),
        _wanted.c.serial.in_(sa.bindparam("job_serials", expanding=True)),
        _wanted.c.attempts == sa.bindparam("tried"),
    )
    .with_for_update(skip_locked=True)
)
_CLAIM = Prepared(
    jobs.update()
    .where(jobs.c.kind == sa.bindparam("job_kind"), jobs.c.key.in_(_FREE_KEYS))
    .returning(jobs.c.kind, jobs.c.key, jobs.c.serial)
)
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
    """Puts each job off to the time given with it, in case this attempt fails. None for one that another has taken.

    Alike jobs share a statement, since a move that replaces one of them has to wait for the whole transaction.
    """
    groups: dict[tuple[str, int, int], list[Job]] = {}
    for job, retry_at in wanted:
        groups.setdefault((job.kind, job.attempts, retry_at), []).append(job)
    taken: set[tuple[str, str, int, int]] = set()
    async with database.write() as connection:
        for (kind, tried, retry_at), alike in groups.items():
            which = {"job_keys": [job.key for job in alike], "job_serials": [job.serial for job in alike]}
            claim = {"job_kind": kind, "tried": tried, **which, "due_at": retry_at, "attempts": tried + 1}
            taken.update((kind, row.key, row.serial, tried) for row in await _CLAIM.fetch(connection, claim))
    claimed: list[Job | None] = []
    for job, _ in wanted:
        identity = job.kind, job.key, job.serial, job.attempts
        claimed.append(job._replace(attempts=job.attempts + 1) if identity in taken else None)
        taken.discard(identity)  # One that is wanted twice is given once.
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
