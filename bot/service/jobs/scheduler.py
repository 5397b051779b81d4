"""Runs the table of jobs. It sleeps until the next is due, and asks the database nothing meanwhile."""

import asyncio
import logging
import math
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from weakref import WeakValueDictionary

from bot.game.errors import Refusal
from bot.service.core.errors import Busy
from bot.service.core.log_errors import log_errors
from db.core.batching import Batcher
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.records import Job, WaysIn
from db.jobs.queue import claim_jobs, earliest_jobs, finish_jobs

TICK_S = 5
JOBS_AT_ONCE, JOBS_AT_ONCE_IN_A_CROWD = 32, 8
BETWEEN_BATCHES_S = 0.2  # Jobs that start together share their trips to the database.
LONGEST_STAY_S = 1  # A job that speaks then gives up its place, since it may be asleep in one channel's rate limit.
FIRST_RETRY_S, USUAL_RETRY_S, LATE_RETRY_S = 10, 60, 600
PROMPT_ATTEMPTS, MOST_ATTEMPTS = 60, 200  # About an hour, and about a day.
REPLY_GRACE_S = 5

Handler = Callable[[Job], Awaitable[int | None]]
"""Returns None when the job is done, or else when to run it again. It may run twice, so it must be safe to repeat."""

_held: ContextVar[list[Job] | None] = ContextVar("jobs held for after the reply", default=None)
log = logging.getLogger(__name__)


class GiveUp(Exception):
    """Another attempt would fail the same way."""


def retry_after_s(attempts: int) -> int:
    """From the start of that attempt, counted from 1."""
    return min(FIRST_RETRY_S << max(0, attempts - 1), USUAL_RETRY_S) if attempts <= PROMPT_ATTEMPTS else LATE_RETRY_S


class Scheduler:
    def __init__(self, database: Database, clock: Callable[[], float], is_crowded: Callable[[], bool]) -> None:
        self._database, self._clock, self._is_crowded = database, clock, is_crowded
        self._claim_one = Batcher(partial(claim_jobs, database))
        self._finish = Batcher(partial(finish_jobs, database))
        self._handlers: dict[str, Handler] = {}
        self._host_kinds: set[str] = set()
        self._kinds_after_reply: set[str] = set()
        self._one_at_a_time: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._running: set[asyncio.Task[None]] = set()
        self._in_places: set[asyncio.Task[None]] = set()
        self._next_due = -math.inf
        self._wake = asyncio.Event()
        self.on_tick: list[Callable[[WaysIn], Awaitable[object]]] = []
        """Called for the ways in that are up, before any of their jobs run, and at least every TICK_S."""
        self.on_failure_to_store: list[Callable[[int], None]] = []
        """Is given the time at which a move, or anything else that can store jobs, began to fail."""

    def handle(self, kind: str, handler: Handler, *, needs_way_in: bool = False, after_reply: bool = False) -> None:
        """A job that `needs_way_in` runs only where its shard, or the pages, are being served. Any other is the host's.

        `after_reply` is for a job that speaks, and must not speak before the request that caused it is answered.
        """
        self._handlers[kind] = handler
        if not needs_way_in:
            self._host_kinds.add(kind)
        if after_reply:
            self._kinds_after_reply.add(kind)
        self.look_again()

    def look_again(self) -> None:
        """For jobs that were stored without `storing`."""
        self.expect(-math.inf)

    @contextmanager
    def storing(self, jobs: Sequence[Job]) -> Iterator[list[Job]]:
        """Gives the jobs as they are to be stored. The block must commit them."""
        ready, held, request, now = [], [], _held.get(), int(self._clock())
        for job in jobs:
            ready.append(job._replace(serial=secrets.randbits(62)))
            if request is not None and job.kind in self._kinds_after_reply and job.due_at <= now:
                # Stored as due a little later, so that it still runs if this process dies first.
                ready[-1] = ready[-1]._replace(due_at=now + REPLY_GRACE_S)
                held.append(ready[-1])
        try:
            yield ready
        except StorageError:
            for hook in self.on_failure_to_store:
                hook(now)
            raise
        if request is not None:
            request += held
        self.expect(min((job.due_at for job in ready), default=math.inf))

    @asynccontextmanager
    async def replying(self) -> AsyncIterator[None]:
        """Around a request and its reply. The `after_reply` jobs that it makes due run as the block ends."""
        held: list[Job] = []
        outside = _held.set(held)
        try:
            yield
        finally:
            _held.reset(outside)
        if held:
            with log_errors("The jobs that follow a reply"):
                latest = {(job.kind, job.key): job for job in held}
                for job in await self._claim(list(latest.values())):
                    await asyncio.wait([self._start(job)], timeout=LONGEST_STAY_S)

    async def run(self, ways_in: Callable[[], WaysIn] = WaysIn, *, alone: bool = True) -> None:
        """Until cancelled. Unless it is `alone`, it also looks every TICK_S for jobs that other processes wrote."""
        served = None
        try:
            while True:
                self._wake.clear()
                wait_s: float = TICK_S
                with log_errors("The scheduler"):
                    ways = ways_in()
                    if ways != served or not alone:
                        served, self._next_due = ways, -math.inf
                    wait_s = await self._tick(ways)
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait_s):
                        await self._wake.wait()
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def start_due_jobs(self, ways: WaysIn) -> list[asyncio.Task[None]]:
        """As many as there is room for."""
        if self._room() <= 0 or self._next_due > self._clock():
            return []
        return [self._start_in_a_place(job) for job in await self._claim_due(ways, self._room())]

    def _start(self, job: Job) -> asyncio.Task[None]:
        task = asyncio.create_task(self._run(job))
        self._running.add(task)
        task.add_done_callback(self._running.remove)
        return task

    def _start_in_a_place(self, job: Job) -> asyncio.Task[None]:
        task = self._start(job)
        self._in_places.add(task)
        task.add_done_callback(self._make_room)
        if job.kind in self._kinds_after_reply:
            stay = asyncio.get_running_loop().call_later(LONGEST_STAY_S, self._make_room, task)
            task.add_done_callback(lambda _: stay.cancel())
        return task

    async def _tick(self, ways: WaysIn) -> float:
        """Returns how long to sleep. A job that ends, or an earlier one that is stored, cuts that short."""
        for hook in self.on_tick:
            await hook(ways)
        if await self.start_due_jobs(ways):
            await asyncio.sleep(min(BETWEEN_BATCHES_S, TICK_S))
        return TICK_S if self._room() <= 0 else max(0, min(TICK_S, self._next_due - self._clock()))

    def _room(self) -> int:
        return (JOBS_AT_ONCE_IN_A_CROWD if self._is_crowded() else JOBS_AT_ONCE) - len(self._in_places)

    async def _claim_due(self, ways: WaysIn, most: int) -> list[Job]:
        self._next_due = math.inf  # Set first, so that a job stored during the query can lower it.
        try:
            earliest = await earliest_jobs(self._database, list(self._handlers), ways, most + 1, self._host_kinds)
            due = [job for job in earliest[:most] if job.due_at <= self._clock()]
            self._next_due = min([self._next_due, *(job.due_at for job in earliest[len(due) :])])
            return await self._claim(due)
        except Exception:
            self._next_due = -math.inf
            raise

    async def _claim(self, jobs: Sequence[Job]) -> list[Job]:
        now = int(self._clock())
        wanted = [(job, now + retry_after_s(job.attempts + 1)) for job in jobs]
        claimed = await asyncio.gather(*map(self._claim_one, wanted))
        self.expect(min((retry_at for _, retry_at in wanted), default=math.inf))
        return [job for job in claimed if job]

    async def _run(self, job: Job) -> None:
        lock = self._one_at_a_time.setdefault((job.kind, job.key), asyncio.Lock())
        if lock.locked() and job.attempts > 1:
            return  # The first attempt is slow, not lost.
        async with lock:
            with log_errors(f"The job '{job.kind}'"):
                again_at = await self._attempt(job)
                await self._finish((job, again_at))
                self.expect(math.inf if again_at is None else again_at)

    async def _attempt(self, job: Job) -> int | None:
        try:
            if job.attempts > MOST_ATTEMPTS:
                raise GiveUp(f"it failed {MOST_ATTEMPTS} times")
            return await self._handlers[job.kind](job)
        except Busy:
            raise
        except (GiveUp, Refusal) as refusal:
            log.info("Gave up on the job '%s': %s", job.kind, refusal)
            return None

    def expect(self, due_at: float) -> None:
        if due_at < self._next_due:
            self._next_due = due_at
            self._wake.set()

    def _make_room(self, task: asyncio.Task[None]) -> None:
        self._in_places.discard(task)
        if self._next_due <= self._clock():
            self._wake.set()
