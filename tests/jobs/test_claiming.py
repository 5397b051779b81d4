import asyncio

import pytest

from db.core.records import Job, WaysIn
from db.jobs.queue import cancel_job, claim_jobs, earliest_jobs, store_jobs

FIRST, SECOND = Job("chore", "1", 0, serial=11), Job("chore", "2", 0, serial=22)


@pytest.fixture
async def database(service):
    async with service.store.database.write() as connection:
        await store_jobs(connection, [FIRST, SECOND])
    return service.store.database


async def test_each_job_is_given_once_and_a_replaced_one_never(database):
    replaced = SECOND._replace(serial=33)
    claimed = await claim_jobs(database, [(FIRST, 10), (FIRST, 10), (replaced, 10)])
    assert claimed == [FIRST._replace(attempts=1), None, None]
    assert await claim_jobs(database, [(FIRST, 20)]) == [None]
    stored = await earliest_jobs(database, ["chore"], WaysIn(), 5)
    assert {job.key: job.due_at for job in stored} == {"1": 10, "2": 0}


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_claim_does_not_wait_for_a_move_that_holds_one_of_its_jobs(database):
    async with database.write() as move, asyncio.timeout(20):
        await cancel_job(move, FIRST.kind, FIRST.key)
        assert await claim_jobs(database, [(FIRST, 10), (SECOND, 10)]) == [None, SECOND._replace(attempts=1)]
