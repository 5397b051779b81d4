import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from bot.game.board.rules import Opponent
from bot.service.core.log_errors import TryLater
from bot.service.jobs import scheduler
from bot.service.jobs.scheduler import GiveUp
from db.core.records import Job, WaysIn
from db.jobs.queue import earliest_jobs, finish_jobs
from tests.support.games import ANN, SMALL, query, run_due, start_duel


@pytest.fixture
def runs(service, second_service):
    """The keys of the jobs of kind "test" that have run. A payload can ask for a failure or a repeat."""
    keys = []

    async def handle(job):
        keys.append(job.key)
        if failure := job.payload.get("fails"):
            raise {"for now": TryLater, "for good": GiveUp}[failure]
        return job.payload.get("again_at")

    for each in (service, second_service):
        each.scheduler.handle("test", handle, needs_way_in=True, after_reply=True)
    return keys


@asynccontextmanager
async def looping(service):
    loop = asyncio.create_task(service.scheduler.run())
    yield
    loop.cancel()
    with suppress(asyncio.CancelledError):
        await loop


async def test_jobs_that_end_together_are_each_deleted_or_put_off(service):
    now = service.store.now()
    await service.store.schedule(*(Job("test", key, now) for key in "abcd"))
    stored = await earliest_jobs(service.store.database, ["test"], WaysIn(), 4)
    fates = {"a": None, "b": now + 5, "c": now + 9, "d": None}
    await finish_jobs(service.store.database, [(job, fates[job.key]) for job in stored])
    left = await earliest_jobs(service.store.database, ["test"], WaysIn(), 4)
    assert [(job.key, job.due_at) for job in left] == [("b", now + 5), ("c", now + 9)]


async def test_a_job_runs_once_when_due_and_a_new_one_replaces_the_old(service, second_service, clock, runs):
    now = service.store.now()
    await service.store.schedule(Job("test", "a", now), Job("test", "b", now))
    await service.store.schedule(Job("test", "b", now + 10))
    for expected in (["a"], ["a", "b"], ["a", "b"]):
        await asyncio.gather(run_due(service), run_due(second_service))
        assert runs == expected
        clock.advance(10)


async def test_a_failure_is_retried_ever_more_slowly_and_a_refusal_is_not(service, clock, runs):
    started = service.store.now()
    jobs = [Job("test", cause, started, payload={"fails": cause}) for cause in ("for now", "for good")]
    await service.store.schedule(*jobs)
    tried_at = []
    for _ in range(16):
        await run_due(service)
        tried_at += [service.store.now() - started] * (runs.count("for now") - len(tried_at))
        clock.advance(10)
    assert tried_at == [0, 10, 30, 70, 130]
    assert runs.count("for good") == 1


async def test_a_job_that_is_replaced_while_it_runs_is_not_lost(service):
    async def replace(job):
        await service.store.schedule(job._replace(due_at=job.due_at + 99))

    service.scheduler.handle("test", replace)
    await service.store.schedule(Job("test", "a", service.store.now()))
    await run_due(service)
    assert await query(service, "SELECT due_at FROM jobs WHERE kind = 'test'") == [(service.store.now() + 99,)]


async def test_each_shard_runs_its_own_jobs(service, runs):
    await service.store.schedule(Job("test", "dm", 0), Job("test", "one", 0, 1 << 22), Job("test", "two", 0, 2 << 22))
    await run_due(service, WaysIn((1,), 2))
    assert runs == ["one"]


async def test_the_hosts_own_jobs_run_with_no_shard_connected(service, runs):
    async def tidy(job):
        runs.append(job.key)

    service.scheduler.handle("tidy", tidy)
    await service.store.schedule(Job("test", "speaks", 0), Job("tidy", "silent", 0, 1 << 22))
    await run_due(service, WaysIn(shards=()))
    assert runs == ["silent"]


async def test_a_job_waits_for_the_reply_that_it_follows(service, second_service, runs):
    async with service.scheduler.replying():
        await service.store.schedule(Job("test", "a", service.store.now()))
        await run_due(second_service)
        assert runs == []
    assert runs == ["a"]


async def test_an_idle_loop_asks_nothing_until_a_job_is_due(service, clock, runs, monkeypatch, statements):
    async def settle():
        """Until several ticks have passed without a statement."""
        seen = -1
        while seen != len(statements):
            seen, ticks[:] = len(statements), []
            while len(ticks) < 5:  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def count_tick(_):
        ticks.append(1)

    monkeypatch.setattr(scheduler, "TICK_S", 0.01)
    ticks = []
    service.scheduler.on_tick.append(count_tick)
    await start_duel(service, turn_s=86_400)
    await service.store.schedule(Job("test", "a", service.store.now() + 70))
    async with looping(service):
        await settle()
        clock.advance(10)  # After a start, the bot looks once more at how soon its deadlines are.
        await settle()
        statements.clear()
        for _ in range(5):
            clock.advance(10)
            await settle()
        assert statements == []
        assert runs == []
        clock.advance(10)
        await settle()
    assert runs == ["a"]


async def test_a_shot_at_the_computer_writes_no_job(service):
    await service.games.start(ANN, SMALL, Opponent.EASY)
    await service.games.fire(ANN, "1,1")
    assert await query(service, "SELECT * FROM jobs") == []
